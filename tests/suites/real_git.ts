import { spawn } from "../../scripts/lib/shell.ts";

const ISOLATED = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_TERMINAL_PROMPT: "0",
  GIT_AUTHOR_NAME: "t",
  GIT_COMMITTER_NAME: "t",
  EMAIL: "t@example.com",
};

/** What a Git that knows reftables prints, or undefined where it fails. */
export async function askGit(cwd, args, env = {}) {
  const program = Deno.env.get("TEA_AXI_TEST_GIT") ?? "git";
  const { code, stdout } = await spawn([program, ...args], { cwd, env: { ...ISOLATED, ...env } });
  return code ? undefined : stdout.trim();
}

/** Runs that Git, which must succeed. */
export async function runGit(cwd, ...args) {
  const said = await askGit(cwd, args);
  if (said === undefined) throw new Error(`git ${args.join(" ")} failed`);
  return said;
}
