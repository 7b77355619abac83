import type { ActionClass } from "./action.ts";
import type { Api, Login, Repo } from "./api.ts";
import { type AxiError, invalid } from "./error.ts";
import type { Host } from "./host.ts";

/** A remote of the checkout. */
export interface Remote {
  name: string;
  /** The host, with its port for http. Never the credentials of the remote's URL. */
  host: string;
  /** Plain http. */
  insecure?: true;
  owner: string;
  repo: string;
  /** The logins of its server. */
  logins: readonly Login[];
}

/** The Git checkout around the working folder. */
export interface Checkout {
  /** The top of the work tree. Undefined in a bare repository, and inside a Git folder. */
  root: string | undefined;
  /** This worktree's own Git folder, and the one that all worktrees share. */
  gitDir: string;
  commonDir: string;
  /** The branch that HEAD is on now. Undefined on a detached HEAD. */
  readonly branch: string | undefined;
  remotes: readonly Remote[];
  /** The repositories that a push to this remote, or to this URL, reaches. */
  pushTargets(remote: string): Remote[];
  /** The last value of a key of Git's config, such as `branch.fix/x.merge`. */
  config(key: string): string | undefined;
  /** All of a key's values, in order. */
  configAll(key: string): string[];
  /** The commit of `HEAD` or of a full name such as `refs/heads/main`, as it is now. */
  commit(ref: string): string | undefined;
}

/** Where a call's login and repository came from. */
export interface Origin {
  login: "flag" | "url" | "variable" | "remote" | "default";
  repo: "flag" | "url" | "variable" | "gh-resolved" | "remote" | "default" | undefined;
  /** Nothing named the remote: it is `origin`, or the only one that fits. */
  isAssumed?: boolean;
  /** The remote that is this repository. Undefined where the checkout is of another. */
  remote: Remote | undefined;
}

/** What one look of `poll` found. `pauseMs` takes the place of the usual back-off. */
export type Look<T> = { done: T } | { waiting: string; pauseMs?: number };

/** What a verb asks, before its first write, of the paths that it will hand to tea. */
export interface FileChecks {
  /** Throws where a tool call's path leads out of the folders that tools may use. */
  checkPath(path: string): void;
  /** Throws where the file holds a token from tea's config. */
  checkUpload(path: string): Promise<void>;
}

/** What a verb is given. `api`, `repo` and `origin` throw when they cannot be resolved. */
export interface Context {
  readonly api: Api;
  readonly repo: Repo;
  readonly origin: Origin;
  /** The repository, for a verb that can do without one. */
  findRepo(): Repo | undefined;
  /** The repository that `-r`, `--remote` or an argument names, for a verb that spans the server. */
  readonly namedRepo: Repo | undefined;
  readonly logins: readonly Login[];
  readonly configPath: string;
  readonly checkout: Checkout | undefined;
  /** Whether the repository is only the default of the MCP server or the program that calls. */
  readonly inheritsRepo: boolean;
  host: Omit<Host, "tea" | "sleep" | "signal"> & FileChecks;
  full: boolean;
  /** No text will be cut (`--full`, `--json` or `-q`), so a verb that streams must keep all of it. */
  uncut: boolean;
  dryRun: boolean;
  /** The class of this call. */
  action: ActionClass;
  /** Lets the call end well only if it has nothing to write. Its first write fails with `reason`. */
  forbidWrites(reason: AxiError): void;
  /** A filter's unknown label or user matches nothing, with a warning, and is no error. */
  takesAnyName?: boolean;
  /** Whether `--json` itself was typed. */
  json: boolean;
  /** The text of a file, or of stdin for `-`. */
  readText(path: string): Promise<string>;
  /** The same as bytes, whatever they are. */
  readBytes(path: string): Promise<Uint8Array>;
  /** The fields that will be rendered of a row with these picks, for starting reads with `prefetch`. */
  showing(picks: readonly string[]): ReadonlySet<string>;
  /**
   * Calls `look` with back-off, and with fresh reads, until it returns `{ done }`. Its `waiting`
   * names what is awaited, for the progress line and for `TIMEOUT`. It is told how long the pauses
   * have been in all, so that it can give up sooner. The first pause is 1 s unless it is given.
   */
  poll<T>(look: (pausedMs: number) => Promise<Look<T>>, firstPauseMs?: number): Promise<T>;
  /** Waits, and then forgets what was read. */
  pause(ms: number): Promise<void>;
}

/** Refuses to go beyond one repository in a call that names one. A host's default gives way. */
export function checkNoRepo(context: Context, flags: string): void {
  if (context.inheritsRepo || !context.namedRepo) return;
  throw invalid(`Give a repository, or ${flags}, not both`);
}
