import { concat, type TeaCommand, textOf } from "../core/mod.ts";
import { withoutColours } from "./failure.ts";
import type { Exit, Runner } from "./runner.ts";

/** Runs tea for what it prints. */
export async function runTea(
  runner: Runner,
  args: readonly string[],
  seconds: number,
  cwd?: TeaCommand["cwd"],
): Promise<{ exit: Exit; stdout: string }> {
  const chunks: Uint8Array[] = [];
  const exit = await runner.run({ args, cwd, onStdout: (chunk) => chunks.push(chunk) }, {
    seconds,
  });
  return { exit, stdout: withoutColours(textOf(concat(chunks))) };
}

/** What tea calls itself. A distribution's build may say `development`. */
export async function teaVersion(runner: Runner): Promise<string> {
  const { stdout } = await runTea(runner, ["--version"], 10);
  return /version:?\s+(\S+)/i.exec(stdout)?.[1] ?? "unknown";
}
