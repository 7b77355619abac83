import { concat, type Tea, type TeaCommand, textOf } from "../core/mod.ts";
import type { DataSupport } from "./compat/data_support.ts";
import { withoutColours } from "./failure.ts";
import { FULL_TEA, INSTALL_TEA } from "./install.ts";
import type { Exit, Runner } from "./runner.ts";

/** Runs tea for what it prints. */
export async function runTea(
  runner: Runner,
  args: readonly string[],
  seconds: number,
  { cwd, env }: Pick<TeaCommand, "cwd" | "env"> = {},
): Promise<{ exit: Exit; stdout: string }> {
  const chunks: Uint8Array[] = [];
  const exit = await runner.run({ args, cwd, env, onStdout: (chunk) => chunks.push(chunk) }, {
    seconds,
  });
  return { exit, stdout: withoutColours(textOf(concat(chunks))) };
}

/** What tea calls itself. A distribution's build may say `development`. */
async function teaVersion(runner: Runner): Promise<string> {
  const { stdout } = await runTea(runner, ["--version"], 10);
  return /version:?\s+(\S+)/i.exec(stdout)?.[1] ?? "unknown";
}

/** Nothing but the version shows this. A tea without one counts as old, which is the safe side. */
function runsGit(version: string): boolean {
  const [number] = /^\d+\.\d+/.exec(version.replace(/^v/, "")) ?? [];
  return number !== undefined && number.localeCompare(FULL_TEA, "en", { numeric: true }) >= 0;
}

/** What verbs may ask about the installed tea. */
export function installedTea(runner: Runner, data: DataSupport): Tea {
  let asked: Promise<string> | undefined;
  const version = (): Promise<string> => asked ??= teaVersion(runner);
  return {
    version,
    has: (feature) => feature === "data" ? data.ask(runner) : version().then(runsGit),
    fullFrom: FULL_TEA,
    install: INSTALL_TEA[0] as Tea["install"],
  };
}
