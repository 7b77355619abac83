import type { Json, Method, Outcome, Repo, VerbContext } from "../../../core/mod.ts";

/** A reply's JSON, or a request's. */
export type Wire = Record<string, Json | undefined>;

/** One call of `gh api` that a route serves. */
export interface RestCall {
  context: VerbContext;
  /** The repository of the path. */
  repo: Repo;
  /** What the route's pattern captured, decoded. */
  parts: string[];
  query: Readonly<Record<string, string | undefined>>;
  body: Wire;
  accept: string;
  /** How many rows of a list reach to the end of the page that is wanted. */
  limit: number;
  /** That page of a list. */
  paged<T>(rows: readonly T[]): T[];
  /** Sends the call to Gitea, as it is or as another request below the repository. */
  send(other?: { method?: Method; path?: string; body?: Wire }): Promise<Outcome>;
}

/** JSON to give in GitHub's shape, bytes to give as they are, or writes to send. */
export type Served = { json: unknown } | Uint8Array | Outcome;

export interface RestRoute {
  /** `GET pulls/{n}/files`. Below `repos/{owner}/{repo}/`, unless the path starts with a slash. */
  route: string;
  /** The keys of the query or the body that it heeds. Any other is refused. */
  takes?: string;
  /** Without it, Gitea's route of the same path does the same. */
  serve?(call: RestCall): Served | Promise<Served>;
  /** Why it is refused. */
  refusal?: [why: string, instead: string];
}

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
