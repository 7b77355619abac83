import { follow } from "../../src/cli/dispatch.ts";
import { GH_VERSION } from "../../src/surfaces/gh/face.ts";
import { must } from "./shell.ts";

/** One flag in gh's own help. */
export interface GhFlag {
  name: string;
  short: string | undefined;
  takesValue: boolean;
}

function gh(...args: string[]): Promise<string> {
  return must([Deno.env.get("TEA_AXI_TEST_GH") ?? "gh", ...args], {
    env: { GH_TELEMETRY: "false", GH_NO_UPDATE_NOTIFIER: "1" },
  });
}

function flagsIn(help: string): GhFlag[] {
  return [...help.matchAll(/^ +(?:-(\w), )?--([\w-]+)( \S+)? {2}/gm)]
    .map(([, short, name, value]) => ({ name, short, takesValue: Boolean(value) }))
    .filter(({ name }) => name !== "help");
}

/** For each of our verbs that the real gh has too, the flags that its help lists. */
export async function ghVerbs(): Promise<Map<string, GhFlag[]>> {
  const version = (await gh("--version")).split(/\s/)[2];
  if (version !== GH_VERSION) throw new Error(`This is gh ${version}, not ${GH_VERSION}`);
  const verbs = new Map<string, GhFlag[]>();
  const names = (await gh("help", "reference")).matchAll(/^#+ gh ([a-z-]+( [a-z][a-z-]*)*)/gm);
  // The reference leaves out most inherited flags, so each verb's own help is read.
  for (const [, name] of names) {
    const found = await follow(name.replace("set-default", "default").split(" ")).catch(() => {});
    if (!found || !("command" in found) || !found.command || found.rest.length) continue;
    verbs.set(found.words.join(" "), flagsIn(await gh(...name.split(" "), "--help")));
  }
  return verbs;
}

/** `src/surfaces/gh/flags.json`. */
export async function ghFlagTable(): Promise<string> {
  const spelt = ({ name, short }: GhFlag): string => `${short ? `-${short}/` : ""}--${name}`;
  const rows = [...await ghVerbs()].map(([name, flags]) => [name, flags.map(spelt).join(" ")]);
  return `${JSON.stringify(Object.fromEntries(rows), null, 2)}\n`;
}
