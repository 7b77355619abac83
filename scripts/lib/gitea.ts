import { resolve } from "node:path";
import { must, ROOT } from "./shell.ts";

/** A running Gitea, as another process can be told of it. */
export interface Server {
  url: string;
  /** Holds all of its data, and any scratch folder. It is deleted with the server. */
  dir: string;
  adminToken: string;
  /** What its Git hooks show it. It is given only where the tests may take short cuts to seed. */
  internalToken?: string;
}

/** The Gitea or Forgejo to test on, in place of the PATH's `gitea`: its program, or its address. */
const GIVEN = Deno.env.get("TEA_AXI_TEST_SERVER") || "gitea";

/** The address of a server that is running already, if that is what was given. */
export const GIVEN_URL: string | undefined = /^https?:/.test(GIVEN)
  ? GIVEN.replace(/\/+$/, "")
  : undefined;

/** Servers run in a folder of their own, where a relative path would mean something else. */
const PROGRAM = GIVEN_URL ? "gitea" : /[/\\]/.test(GIVEN) ? resolve(GIVEN) : GIVEN;

const pause = (ms: number): Promise<void> => new Promise((wake) => setTimeout(wake, ms));

/** A new folder, spelt with slashes, which `app.ini` takes on every system. */
export async function serverFolder(): Promise<string> {
  return (await Deno.realPath(await Deno.makeTempDir({ prefix: "tea-axi-" }))).replaceAll(
    "\\",
    "/",
  );
}

export function freePort(): number {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  listener.close();
  return listener.addr.port;
}

/** With this, `git_hook.sh` stands in for the Git hooks of Gitea 1.25. `scripts/test` sets it. */
const HAS_SHORT_HOOKS = Deno.env.get("TEA_AXI_TEST_HOOKS") === "short" && GIVEN === "gitea";

/**
 * Gives the lines of `app.ini` that have Git run `git_hook.sh`, and that let a seeding request name
 * its user in a header, where that is wanted and fits.
 */
async function shortHooks(dir: string): Promise<string> {
  if (!HAS_SHORT_HOOKS) return "";
  if (!/^gitea version 1\.25\./i.test(await must([PROGRAM, "--version"]))) return "";
  await Deno.mkdir(`${dir}/hooks`);
  for (const hook of ["pre-receive", "update", "post-receive", "proc-receive"]) {
    await Deno.symlink(`${ROOT}/scripts/lib/git_hook.sh`, `${dir}/hooks/${hook}`);
  }
  return `[git.config]
core.hooksPath = ${dir}/hooks
[service]
ENABLE_REVERSE_PROXY_AUTHENTICATION = true
ENABLE_REVERSE_PROXY_AUTHENTICATION_API = true
`;
}

// The `channel` queue has no delay, but a race: an item that is taken before it is noted stays
// noted, and is never queued again. So PRs are tested through Gitea's default queue, `level`.
// A batch of one starts at once, so a push is seldom handled after the PR that follows it.
// HS256 spares each start the second that an RSA key takes to make.
function appIni(dir: string, port: number, url: string, token: string, extra: string): string {
  return `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = ${dir}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
DISABLE_SSH = true
OFFLINE_MODE = true
[repository]
ROOT = ${dir}/data/gitea-repositories
[database]
DB_TYPE = sqlite3
PATH = ${dir}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
INTERNAL_TOKEN = ${token}
PASSWORD_HASH_ALGO = pbkdf2_v1
[oauth2]
JWT_SIGNING_ALGORITHM = HS256
[git.config]
core.fsync = none
receive.autogc = false
maintenance.auto = false
init.templateDir = ${dir}/git-template
[queue]
TYPE = channel
[queue.pr_patch_checker]
TYPE = level
BATCH_LENGTH = 1
[queue.push_update]
BATCH_LENGTH = 1
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
[log]
MODE = file
LEVEL = Warn
${extra}
`;
}

/** Starts a throwaway Gitea on loopback. `extra` is added to its `app.ini`. */
export async function startGitea(extra = ""): Promise<Server & { stop(): Promise<void> }> {
  const dir = await serverFolder();
  const port = freePort();
  const url = `http://127.0.0.1:${port}`;
  const token = crypto.randomUUID();
  // Gitea makes a repository for each commit and merge, and none needs Git's sample hooks.
  await Deno.mkdir(`${dir}/git-template`);
  const short = await shortHooks(dir);
  const ini = appIni(dir, port, url, token, `${extra}\n${short}`);
  await Deno.writeTextFile(`${dir}/app.ini`, ini);
  const args = ["--config", `${dir}/app.ini`];
  // Each push starts Gitea again for every hook, and collecting garbage is much of that.
  const env = { HOME: dir, GOGC: "400", HOOK_PORT: String(port), HOOK_TOKEN: token };
  const options = { cwd: dir, env };
  await must([PROGRAM, ...args, "migrate"], options);
  const created = await must([
    ...[PROGRAM, ...args, "admin", "user", "create", "--admin", "--username", "site-admin"],
    ...["--email", "site-admin@example.com", "--random-password", "--must-change-password=false"],
    ...["--access-token", "--access-token-scopes", "all"],
  ], options);
  const web = new Deno.Command(PROGRAM, {
    args: [...args, "web"],
    ...options,
    stdout: "null",
    stderr: "null",
  })
    .spawn();
  let ended = false;
  web.status.then(() => ended = true);
  const stop = async (): Promise<void> => {
    if (!ended) web.kill("SIGKILL");
    await web.status;
    // A hook that Gitea started may still be writing.
    const remove = (): Promise<void> => Deno.remove(dir, { recursive: true });
    await remove().catch((thrown) =>
      thrown instanceof Deno.errors.NotFound ? undefined : pause(1000).then(remove)
    );
  };

  for (const deadline = Date.now() + 60_000;;) {
    const reply = await fetch(`${url}/api/v1/version`).catch(() => undefined);
    await reply?.body?.cancel();
    if (reply?.ok) {
      const adminToken = /\b[0-9a-f]{40}\b/.exec(created)![0];
      return { url, dir, adminToken, internalToken: short ? token : undefined, stop };
    }
    if (ended || Date.now() > deadline) {
      const log = await Deno.readTextFile(`${dir}/log/gitea.log`).catch(() => "");
      await stop();
      throw new Error(`Gitea did not start\n${log}`);
    }
    await pause(50);
  }
}

/** Runs `use` with a Gitea of its own, which is stopped afterwards, or on a signal. */
export async function withGitea<T>(
  use: (server: Server) => Promise<T>,
  extra?: string,
): Promise<T> {
  const { stop, ...server } = await startGitea(extra);
  const interrupted = (): Promise<never> => stop().then(() => Deno.exit(130));
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
  for (const signal of signals) Deno.addSignalListener(signal, interrupted);
  try {
    return await use(server);
  } finally {
    for (const signal of signals) Deno.removeSignalListener(signal, interrupted);
    await stop();
  }
}
