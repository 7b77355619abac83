import { run } from "../../src/cli/mod.ts";
import { Outcome, words } from "./outcome.ts";
import { isHelpProbe } from "./tea_kinds.ts";

/** `GET issues/7` below the repository `here`, `GET /user` elsewhere, or `tea clone`. */
export function describeCall({ args }, here) {
  if (args[0] !== "api") {
    return [
      "tea",
      ...args.slice(0, args.findIndex((word) => word.startsWith("--login="))),
    ].join(" ");
  }
  const endpoint = args.at(-1).replace(/^(\w+:\/\/-no-token@[^/]+)?\/api\/v1/, "");
  const short = endpoint.replace(new RegExp(`^/repos/${here}(/|$)`), "");
  return `${args[args.indexOf("-X") + 1]} ${short || "."}`;
}

/**
 * Runs the CLI in this process. `requests` has what reached the server, in the order of sending.
 * `spawns` has every run of tea, with `waited` set where it began after another had ended.
 */
export async function runInProcess(line, host, { here, stdin }) {
  const spawns = [];
  const recorded = async (call) => {
    const spawn = { args: call.args, stdin: call.stdin, waited: spawns.some(({ exit }) => exit) };
    spawns.push(spawn);
    return spawn.exit = await host.tea(call);
  };
  const input = stdin === undefined ? undefined : new Blob([stdin]).stream();
  const { code, stdout, stderr } = await run(words(line), {
    ...host,
    tea: recorded,
    stdin: () => input,
  });
  const requests = spawns
    .filter((spawn) => !isHelpProbe(spawn) && spawn.args[0] !== "--version")
    .filter(({ exit }) => !exit?.stderr.includes("flag provided but not defined: -d"))
    .map((spawn) => describeCall(spawn, here));
  return new Outcome(code, stdout, requests, spawns, stderr);
}
