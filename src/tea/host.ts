import { baseName, type FileInfo, type Files, type Host, unlessThrown } from "../core/mod.ts";
import { print } from "./process.ts";
import { teaSpawner } from "./spawn.ts";

function info(path: string): FileInfo | undefined {
  const own = unlessThrown(() => Deno.lstatSync(path));
  if (!own) return undefined;
  const target = own.isSymlink ? unlessThrown(() => Deno.statSync(path)) : own;
  const { size, mode, mtime, ctime, ino } = target ?? own;
  return {
    kind: target?.isFile ? "file" : target?.isDirectory ? "folder" : "other",
    link: own.isSymlink,
    size,
    mode: mode ?? 0,
    modified: mtime?.getTime() ?? 0,
    changed: ctime?.getTime() ?? 0,
    inode: ino ?? 0,
  };
}

const files: Files = {
  open: (path) => Deno.openSync(path).readable,
  read: (path) => unlessThrown(() => Deno.readFileSync(path)),
  info,
  list: (folder) =>
    unlessThrown(() => Array.from(Deno.readDirSync(folder), ({ name }) => name)) ?? [],
  readLink: (path) => unlessThrown(() => Deno.readLinkSync(path)),
  realPath: (path) => unlessThrown(() => Deno.realPathSync(path)),
};

function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", wake);
  });
}

function progress(line: string): void {
  if (!Deno.stderr.isTerminal()) return;
  const shown = line.replace(/[\0-\x1f\x7f-\x9f]/gu, " ").slice(0, 79);
  Deno.stderr.writeSync(new TextEncoder().encode(`\r\x1b[K${shown}`));
}

function programPath(): string {
  const isDeno = /^deno(\.exe)?$/.test(baseName(Deno.execPath()));
  if (!isDeno) return Deno.execPath();
  return decodeURIComponent(Deno.mainModule.replace(/^file:\/\/(\/(?=[a-z]:))?/i, ""));
}

/** A variable that `--allow-env` does not grant counts as unset, and Deno must not ask for it. */
function env(variable: string): string | undefined {
  const { state } = Deno.permissions.querySync({ name: "env", variable });
  return state === "granted" && Deno.env.get(variable) || undefined;
}

/** The real machine. `childEnv` is added to tea's environment. */
export function denoHost(signal: AbortSignal, childEnv: Record<string, string> = {}): Host {
  return {
    tea: teaSpawner(childEnv),
    files,
    env,
    cwd: unlessThrown(Deno.cwd) ?? "/",
    os: Deno.build.os,
    bin: programPath(),
    stdin: () => Deno.stdin.isTerminal() ? undefined : Deno.stdin.readable,
    print,
    now: Date.now,
    sleep,
    progress,
    signal,
  };
}
