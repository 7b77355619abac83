import { nouns } from "../../src/surfaces/registry.ts";
import type { Options } from "./axi.ts";
import type { Outcome } from "./outcome.ts";
import type { Project } from "./project.ts";

/** A request as `Outcome.requests` spells it, with its body if it has one, or tea's own command. */
export type Need = string | [request: string, body: object] | { tea: string[] };

/** One everyday call of a verb, ready to run. */
export interface Case {
  argv: string | (string | number)[];
  options?: Pick<Options, "as" | "cwd" | "stdin">;
  /** The error that the call must give, for a verb that Gitea cannot serve. */
  fails?: string;
  /** The part of the output that differs between two equal calls. */
  varies?: RegExp;
  /** The most requests that tea-axi may make. */
  requests: number;
  /** The fewest bare requests that the same answer needs, in rounds that go side by side. */
  needs: Need[][];
  /** The arguments of tea's own command for the job, where it has one. */
  tea?: (string | number)[];
  /** Checks the output, and reads a write back. `standIn` is the server that was played, if any. */
  check(outcome: Outcome, standIn?: { kind: string; text: string }): unknown;
}

/** By verb (`issue close`). Each seeds a new project. The sweeps and the benchmark run them all. */
export type Scenarios = Record<string, (project: Project) => Case | Promise<Case>>;

/** Every verb of the program, with its declaration. The dashboard's name is empty. */
export async function allVerbs() {
  const verbs = [];
  for (const [noun, loadNoun] of Object.entries(nouns)) {
    for (const [verb, load] of Object.entries((await loadNoun()).default.verbs)) {
      verbs.push({ name: `${noun} ${verb}`.trim(), command: (await load()).default });
    }
  }
  return verbs;
}

/** The scenarios of every file in `tests/scenarios`. */
export async function allScenarios(): Promise<Scenarios> {
  const folder = new URL("../scenarios/", import.meta.url);
  const files = Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();
  const modules = await Promise.all(files.map((name) => import(new URL(name, folder).href)));
  return Object.assign({}, ...modules.map((module) => module.default));
}
