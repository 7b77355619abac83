import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url)).replace(/[/\\]$/, "");

export interface Ran {
  code: number;
  stdout: string;
  stderr: string;
}

export type ShellOptions = Omit<Deno.CommandOptions, "args" | "stdin"> & {
  input?: string | Uint8Array;
};

/** Runs a program to its end. */
export async function spawn(
  [program, ...args]: readonly string[],
  { input, ...options }: ShellOptions = {},
): Promise<Ran> {
  const stdin = input === undefined ? "null" : "piped";
  const child = new Deno.Command(program, {
    args,
    stdin,
    stdout: "piped",
    stderr: "piped",
    ...options,
  }).spawn();
  if (input !== undefined) {
    new Response(input as BodyInit).body?.pipeTo(child.stdin).catch(() => {});
  }
  const { code, stdout, stderr } = await child.output();
  return {
    code,
    stdout: new TextDecoder().decode(stdout),
    stderr: new TextDecoder().decode(stderr),
  };
}

/** Runs a program that must succeed, for what it prints. */
export async function must(command: readonly string[], options?: ShellOptions): Promise<string> {
  const { code, stdout, stderr } = await spawn(command, options);
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}
