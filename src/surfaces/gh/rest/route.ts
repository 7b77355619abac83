import {
  type Answer,
  AxiError,
  ifVisible,
  type Json,
  type Method,
  type Outcome,
  parseDate,
  type Repo,
  textOf,
  type VerbContext,
} from "../../../core/mod.ts";
import type { User } from "../../../gitea/user.ts";
import { association } from "../json/shape.ts";

/** A reply's JSON, or a request's. */
export type Wire = Record<string, Json | undefined>;

/** One call of `gh api` that a route serves. */
export interface RestCall {
  /** It is about the repository of the path, and has no checkout. */
  context: VerbContext;
  repo: Repo;
  /** What the route's pattern captured, decoded. */
  parts: string[];
  /** The first of them, as a number. */
  number: number;
  query: Readonly<Record<string, string | undefined>>;
  body: Wire;
  accept: string;
  /** The text of `--jq`, by which a list knows whether a costly key is wanted. */
  program: string;
  /** It reads one thing without `--jq`, so that whatever reads the reply may want any key. */
  isWhole: boolean;
  /** How many rows of a list reach to the end of the page that is wanted. */
  limit: number;
  /** That page of a list, whose `total` is given where only `limit` rows of it were read. */
  paged<T>(rows: readonly T[] | Promise<readonly T[]>, total?: number): Promise<T[]>;
  /** What Gitea has at the call's path. */
  current<T>(): Promise<T>;
  /** The whole list that it has there without the query, or at another path. */
  all<T>(path?: string): Promise<T[]>;
  /** Sends the call to Gitea, as it is or as another request below the repository. */
  send(other?: { method?: Method; path?: string; body?: Wire }): Promise<Outcome>;
}

/** Gitea's route of the same path does the same. */
export const AS_IT_IS = null;

export function asDocument(reply: unknown): Answer {
  if (reply instanceof Uint8Array) return { verbatim: textOf(reply), bytes: reply };
  return { json: reply as Json, brief: {} };
}

/**
 * Routes, as in `GET pulls/{n}/comments sort since`: the methods, the path, and then the keys of the
 * query or the body that are heeded. With `…`, a call with any other goes to Gitea. The path is below
 * `repos/{owner}/{repo}/`, unless it starts with a slash. A read gives JSON or bytes, and a write
 * its plan. A text says why it is refused.
 */
export type Routes = Readonly<
  Record<string, ((call: RestCall) => unknown) | typeof AS_IT_IS | string>
>;

/** `{n}` is a number, `{path}` the rest, and any other name one segment. `(a|b)` and `(/x)?` are as in a pattern. */
export function matchRoute(route: string, method: string, path: string): string[] | undefined {
  const [methods, pattern] = route.split(" ");
  if (!methods.split("|").includes(method) && methods !== "*") return undefined;
  const source = pattern.replaceAll("(", "(?:").replace(
    /\{(\w+)\}/g,
    (_, name) => name === "n" ? "(\\d+)" : name === "path" ? "(.+)" : "([^/]+)",
  );
  return new RegExp(`^${source}$`).exec(path)?.slice(1).map((part) =>
    decodeURIComponent(part ?? "")
  );
}

/** What was looked for, or else GitHub's 404. */
export function orNotFound<T>(found: T | undefined, message: string): T {
  if (found === undefined) throw new AxiError("NOT_FOUND", message);
  return found;
}

/** A time of the query. */
export function timeIn({ repo, query }: RestCall, key: string): Date | undefined {
  return query[key] ? parseDate(query[key], key, repo.api.now(), "past") : undefined;
}

/** Comments, in the order and from the time that the query asks for. */
export function ordered<T extends { created_at: string; updated_at?: string }>(
  rows: readonly T[],
  call: RestCall,
): T[] {
  const { sort = "created", direction } = call.query;
  const timeOf = (row: T, key: string): number =>
    Date.parse(key.startsWith("updated") && row.updated_at || row.created_at);
  const from = timeIn(call, "since")?.getTime() ?? 0;
  const kept = rows.filter((row) => timeOf(row, "updated") >= from)
    .sort((a, b) => timeOf(a, sort) - timeOf(b, sort));
  return direction === "desc" ? kept.reverse() : kept;
}

export function associated<T extends { user: User | null }>(
  repo: Repo,
  rows: readonly T[],
): Promise<T[]> {
  return Promise.all(
    rows.map(async (one) => ({ ...one, author_association: await association(repo, one.user) })),
  );
}

/** Keys that take a request of their own. A reply has those that `--jq` names, or all if it is whole. */
export async function named(
  { program, isWhole, repo }: RestCall,
  keys: Readonly<Record<string, () => unknown>>,
): Promise<Wire> {
  const values = Object.entries(keys).map(async ([key, get]) => {
    if (new RegExp(`\\b${key}\\b`).test(program)) return [[key, await get()]];
    return isWhole ? [[key, await ifVisible(repo.api, key, Promise.resolve(get()))]] : [];
  });
  return Object.fromEntries((await Promise.all(values)).flat());
}

const REACTION_NAMES = ["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"];

/** Issues or comments, each with the counts of its reactions where those are wanted. */
export function withReactions<T extends { id: number; number?: number }>(
  call: RestCall,
  rows: readonly T[],
): Promise<T[]> {
  async function counted({ id, number }: T): Promise<Wire> {
    const all = await call.all<Wire>(`issues/${number ?? `comments/${id}`}/reactions`);
    const count = (name: string): number => all.filter(({ content }) => content === name).length;
    const counts = REACTION_NAMES.map((name) => [name, count(name)]);
    return { total_count: all.length, ...Object.fromEntries(counts) };
  }
  return Promise.all(
    rows.map(async (one) => ({ ...one, ...await named(call, { reactions: () => counted(one) }) })),
  );
}

/** A list that GitHub has under a key, beside its length. */
export async function wrapped(
  call: RestCall,
  key: string,
  rows: readonly unknown[],
): Promise<unknown> {
  return { total_count: rows.length, [key]: await call.paged(rows) };
}
