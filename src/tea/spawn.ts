import {
  AxiError,
  baseName,
  chunksOf,
  type Host,
  parentPath,
  type TeaCall,
  unlessThrown,
} from "../core/mod.ts";
import { INSTALL_TEA } from "./install.ts";

/** tea makes a login of these, or lets them override its own. */
const TOKEN_VARIABLES = [
  "GITEA_TOKEN",
  "GITEA_AUTH_TOKEN",
  "GITEA_ACCESS_TOKEN",
  "GITEA_SERVER_TOKEN",
  "GITEA_INSTANCE_URL",
  "GH_TOKEN",
  "GITHUB_TOKEN",
];

/** A current tea runs Git, which like ssh would ask on the terminal, and whose words it reads. */
const FOR_GIT = {
  GIT_TERMINAL_PROMPT: "0",
  GCM_INTERACTIVE: "never",
  SSH_ASKPASS: "false",
  SSH_ASKPASS_REQUIRE: "force",
  LANGUAGE: "en",
};

function childEnvironment(): Record<string, string> {
  const env: Record<string, string> = Object.fromEntries(TOKEN_VARIABLES.map((name) => [name, ""]));
  // Most of a spawn is Go's start-up, and a fifth of that is collecting garbage.
  env.GOGC = "400";
  const configDir = Deno.env.get("TEA_AXI_TEA_CONFIG_DIR");
  if (configDir && baseName(configDir) === "tea") env.XDG_CONFIG_HOME = parentPath(configDir);
  return env;
}

function spawn(call: TeaCall, env: Record<string, string>): Deno.ChildProcess {
  try {
    return new Deno.Command("tea", {
      args: [...call.args],
      cwd: call.cwd ?? "/",
      env,
      stdin: call.stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  } catch (thrown) {
    const { name, message } = thrown as Error;
    // Deno refuses a spawn while a loader variable is set. Only its message can say which, since
    // listing the environment needs a permission for all of it.
    const loaders = message.match(/\b(?:DY)?LD_\w+/g)?.filter((key) => env[key] !== "") ?? [];
    for (const key of loaders) env[key] = "";
    if (loaders.length) return spawn(call, env);
    if (!/NotFound|NotCapable|PermissionDenied/.test(name)) throw thrown;
    const said = "tea is not installed, or not on the PATH";
    throw new AxiError("TEA_NOT_INSTALLED", said, INSTALL_TEA);
  }
}

async function feed(child: Deno.ChildProcess, text: string): Promise<void> {
  const writer = child.stdin.getWriter();
  await writer.write(new TextEncoder().encode(text));
  await writer.close();
}

async function drain(
  stream: ReadableStream<Uint8Array>,
  push: (chunk: Uint8Array) => void,
  signal: AbortSignal,
): Promise<void> {
  // A wrapper script's own children may hold the pipe open after the script is killed.
  for await (const chunk of chunksOf(stream, signal)) push(chunk);
}

async function tea(call: TeaCall, env: Record<string, string>): ReturnType<Host["tea"]> {
  const child = spawn(call, env);
  // It may have ended by itself.
  call.signal.addEventListener("abort", () => unlessThrown(() => child.kill("SIGKILL")));
  // tea may exit before it reads, as when it rejects a flag. Its exit code tells that story.
  if (call.stdin !== undefined) feed(child, call.stdin).catch(() => {});
  const decoder = new TextDecoder();
  let stderr = "";
  const [{ code }] = await Promise.all([
    child.status,
    drain(child.stdout, call.onStdout, call.signal),
    drain(child.stderr, (chunk) => stderr += decoder.decode(chunk, { stream: true }), call.signal),
  ]);
  return { code: call.signal.aborted ? code || 1 : code, stderr };
}

/** Runs the real tea. `childEnv` is added to its environment. */
export function teaSpawner(childEnv: Record<string, string>): Host["tea"] {
  const env = { ...FOR_GIT, ...childEnvironment(), ...childEnv };
  return (call) => tea(call, { ...env, ...call.env });
}
