import type { Endpoint, RequestOptions } from "./endpoint.ts";
import type { Hint } from "./hint.ts";
import type { ServerVersion } from "./server_version.ts";
import type { Body, Method, RequestWrite, WriteOptions } from "./writes/write.ts";

/** A login of tea's config, without its secrets. */
export interface Login {
  name: string;
  /** The server's address, without a final slash. */
  url: string;
  user: string | undefined;
  sshHost: string | undefined;
  isDefault: boolean;
  /** It has no token and signs with an ssh key, which `tea api` cannot do. */
  signsWithSsh?: true;
  /** It was made with OAuth, so that tea keeps its token in the keyring. */
  usesKeyring?: true;
  /** The host as tea's config spells it, where that has capitals or the default port. */
  savedHost?: string;
}

/** The server's address as tea must be given it, since it compares hosts byte for byte. */
export function savedUrl({ url, savedHost }: Login): string {
  return savedHost ? url.replace(/\/\/[^/]+/, () => `//${savedHost}`) : url;
}

/** `data` is `api -d`, which sends any body. `git` is running Git, in place of a library. */
export type TeaFeature = "data" | "git";

/** The installed tea. */
export interface Tea {
  /** What `tea --version` says. */
  version(): Promise<string>;
  has(feature: TeaFeature): Promise<boolean>;
  /** The first version with every feature, and the command that installs one on this machine. */
  fullFrom: string;
  install: Extract<Hint, { kind: "command" }>;
}

export interface Reply {
  status: number;
  /** By lower-case name. */
  headers: ReadonlyMap<string, string>;
  body: Uint8Array;
}

export interface ListOptions<T> extends RequestOptions {
  /** The rows wanted; all by default. With 0, only the total is found. */
  limit?: number;
  /** A filter that the server cannot apply. The total is known only if every page was read. */
  keep?(item: T): boolean | Promise<boolean>;
  /** True for the first item past the end, where the server's order allows stopping there. */
  until?(item: T): boolean;
  /** The key of the array, where the reply is an object. */
  within?: string;
  /**
   * For an endpoint whose total is missing or wrong: the page that ends the list. Where Gitea
   * drops many items from a page after cutting it, only an empty one does.
   */
  endsAt?: "short page" | "empty page";
  /** The first request names no page, which makes some endpoints of Gitea 1.25 send everything. */
  tryWhole?: boolean;
  /** With `endsAt`: whether the items read so far show that no more are needed. */
  isComplete?(items: readonly T[]): boolean;
  /** Finds one page of a sorted list: 0 for that page, and above 0 for one that comes before it. */
  seek?(items: readonly T[]): number;
}

export interface Page<T> {
  items: T[];
  /** Undefined where more may exist and their number is not known. */
  total: number | undefined;
}

/** The first items of a list that was read whole. */
export function firstPage<T>(all: readonly T[], limit: number): Page<T> {
  return { items: all.slice(0, limit), total: all.length };
}

/** Takes a reply's bytes as they arrive. */
export interface Sink {
  push(chunk: Uint8Array): void;
}

/** Reads below one base path, and describes writes there. Equal reads of one call share a spawn. */
export interface Client {
  get<T>(endpoint: Endpoint, options?: RequestOptions): Promise<T>;
  /** Like `get`, with undefined for `NOT_FOUND`. A missing repository or route still throws. */
  find<T>(endpoint: Endpoint, options?: RequestOptions): Promise<T | undefined>;
  /** A paged list, with its pages fetched side by side. */
  list<T>(endpoint: Endpoint, options?: ListOptions<T>): Promise<Page<T>>;
  /**
   * A list that Gitea 1.25 sends whole when no page is named: labels, reviews, comments. Where a
   * later Gitea or Forgejo sends a page of it, the total says so and the rest is read.
   */
  whole<T>(endpoint: Endpoint, options?: RequestOptions): Promise<T[]>;
  /** A successful reply as it came, for what is not JSON. */
  raw(endpoint: Endpoint, options?: RequestOptions): Promise<Reply>;
  /** Streams a reply of any size. Each attempt gets a new sink; the one that got it all returns. */
  stream<S extends Sink>(endpoint: Endpoint, sink: () => S, options?: RequestOptions): Promise<S>;
  /** Describes a write, for a plan. Nothing is sent. */
  write<T>(
    method: Method,
    endpoint: Endpoint,
    body: Body | undefined,
    options: WriteOptions<NoInfer<T>>,
  ): RequestWrite<T>;
}

/** One server, as one login. */
export interface Api extends Client {
  login: Login;
  repo(owner: string, name: string): Repo;
  /** Says that a write with a list will follow, so that how tea sends one is learnt beside the reads. */
  expectList(): void;
  /** Whether the installed tea can carry this write, for a verb that has other ways. */
  canSend(write: RequestWrite<unknown>): Promise<boolean>;
  /** The time on the server's clock, going by its latest reply. Before any, it is our own. */
  now(): number;
  /** How many reads this call has sent so far, retries included. */
  requestCount(): number;
  /** Adds a warning to this call's answer, once. */
  warn(text: string): void;
  /** The server's kind and version, read once in a call. Verbs ask `gitea/capabilities.ts`. */
  version(): Promise<ServerVersion>;
  tea: Tea;
}

/** One repository. Its endpoints are below `repos/{owner}/{name}/`; the empty one is itself. */
export interface Repo extends Client {
  api: Api;
  owner: string;
  name: string;
  fullName: string;
  /** Finds out whether it was renamed or transferred. An earlier reply's links often save the request. */
  confirmName(): Promise<unknown>;
  /** Its owner as far as that has been found out, which after a transfer is not `owner`. */
  currentOwner(): string;
}

/** Starts a read that a field will ask for later, so that it runs beside the verb's own. */
export function prefetch(read: Promise<unknown>): void {
  read.catch(() => {});
}
