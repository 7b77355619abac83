import type { Place } from "./flags/param.ts";
import { textOf } from "./text/bytes.ts";
import { baseName, parentPath, resolvePath } from "./text/path.ts";

/** One run of the `tea` program. */
export interface TeaCall {
  args: readonly string[];
  stdin?: string;
  /** Where tea runs. By default that is outside any checkout. */
  cwd?: string;
  /** Added to tea's environment. */
  env?: Readonly<Record<string, string>>;
  /** Ends tea. The call then resolves with a non-zero code. */
  signal: AbortSignal;
  onStdout(chunk: Uint8Array): void;
}

export interface FileInfo {
  kind: "file" | "folder" | "other";
  size: number;
  /** Whether the path itself is a symbolic link. A dangling one has the kind `other`. */
  link: boolean;
  mode: number;
  modified: number;
  changed: number;
  inode: number;
}

/** Read-only access to the disk. */
export interface Files {
  /** The bytes of a file or a pipe, as they come. */
  open(path: string): ReadableStream<Uint8Array>;
  /** A small file's content, or undefined where it cannot be read. */
  read(path: string): Uint8Array | undefined;
  info(path: string): FileInfo | undefined;
  list(folder: string): string[];
  readLink(path: string): string | undefined;
  /** The path without links or `..`, or undefined where nothing is there. */
  realPath(path: string): string | undefined;
}

/** What the MCP server, the hook or a program sets for its calls. Each holds where a verb takes it. */
export interface CallOptions {
  /** The repository of a call that names none, in place of the checkout's. So is `remote`. */
  repo?: Place;
  remote?: string;
  /** The login of a call that names none. So is `hostname`. */
  login?: string;
  hostname?: string;
  timeout?: number;
  /** No call can lift this, or `readOnly`. */
  dryRun?: boolean;
  readOnly?: boolean;
  /** Confines files to these folders, the working folder and the temporary one. */
  roots?: readonly string[];
}

/** All that tea-axi uses of the machine. */
export interface Host {
  tea(call: TeaCall): Promise<{ code: number; stderr: string }>;
  files: Files;
  env(name: string): string | undefined;
  cwd: string;
  options?: CallOptions;
  os: string;
  /** The path of the running program. */
  bin: string;
  /** Undefined where stdin is a terminal, or is not this call's to read. */
  stdin(): ReadableStream<Uint8Array> | undefined;
  /** Writes to stdout at once, for a verb that holds a conversation there. */
  print(text: string): void;
  now(): number;
  /** Resolves after `ms`, or as soon as `signal` is aborted. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  /** Shows one line that the next replaces, where a person is watching. "" clears it. */
  progress(line: string): void;
  /** Aborted when the caller gives up. */
  signal: AbortSignal;
}

/** A small file's text, or undefined where it cannot be read. */
export function readText(files: Files, path: string): string | undefined {
  const bytes = files.read(path);
  return bytes && textOf(bytes);
}

/** Where a path leads, although its end may not exist yet. Undefined where that cannot be told. */
export function destinationOf(files: Files, path: string): string | undefined {
  const real = files.realPath(path);
  if (real) return real;
  const [parent, name] = [parentPath(path), baseName(path)];
  // What is there and has no real path is a dangling link, which a write would follow.
  if (files.info(path) || parent === path || name === "..") return undefined;
  const folder = destinationOf(files, parent);
  return folder && resolvePath(folder, name);
}

/** Whether `TEA_AXI_READ_ONLY` or the host's options forbid all but reads. */
export function isReadOnly(host: Pick<Host, "env" | "options">): boolean {
  return Boolean(host.options?.readOnly) ||
    !/^(0|false|no|off)?$/i.test(host.env("TEA_AXI_READ_ONLY")?.trim() ?? "");
}

/** The user's home folder, or "" where there is none. */
export function homeOf({ env, os }: Pick<Host, "env" | "os">): string {
  return (os === "windows" ? env("USERPROFILE") : env("HOME")) ?? "";
}

/** A path with the home folder as `~`. */
export function fromHome(host: Pick<Host, "env" | "os">, path: string): string {
  const home = homeOf(host).replace(/[/\\]$/, "");
  return home && path.startsWith(home) && /[/\\]/.test(path[home.length])
    ? `~${path.slice(home.length)}`
    : path;
}
