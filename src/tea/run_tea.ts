import { concat, type TeaCommand, textOf } from "../core/mod.ts";
import { withoutColours } from "./failure.ts";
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
