import {
  at,
  AxiError,
  type Endpoint,
  type Failure,
  fullNameOf,
  hasStatus,
  hint,
  isList,
  isRecord,
  note,
  parseServerVersion,
  quoted,
  type Reply,
  type RepoName,
  type RequestOptions,
  serverName,
  type ServerVersion,
  unlessForbidden,
} from "../core/mod.ts";
import { lacksRoute, statusError } from "./failure.ts";
import { itemsOf } from "./paging.ts";
import { jsonOf, type Reader, succeeded } from "./reader.ts";
import { listOf, unitError } from "./units.ts";

/** The endpoint as the server knows it. */
export function below(repo: RepoName | undefined, endpoint: Endpoint): Endpoint {
  if (!repo || endpoint.startsWith("/")) return endpoint;
  const glue = /^($|\?)/.test(endpoint) ? "" : "/";
  return `${at`repos/${repo.owner}/${repo.name}`}${glue}${endpoint}` as Endpoint;
}

const keyOf = (repo: RepoName): string => fullNameOf(repo).toLowerCase();

/** What one call finds out about a server: why a request failed, and what a repository is called. */
export class Server {
  /** The current name of each repository that has been seen, by the name that was asked for. */
  readonly #names = new Map<string, RepoName>();

  /** What verbs could not see. */
  readonly warnings = new Set<string>();

  #version: Promise<ServerVersion> | undefined;
  #pageCap: Promise<number> | undefined;

  constructor(readonly reader: Reader) {}

  /** Unlike other reads, it is kept across writes and pauses. */
  version(): Promise<ServerVersion> {
    return this.#version ??= this.#readVersion();
  }

  /** A gateway may hide the version. Any other failure must not pass for an unknown server. */
  async #readVersion(): Promise<ServerVersion> {
    const reply = await this.reader.read(at`version`);
    if ([403, 404].includes(reply.status)) return parseServerVersion("");
    if (!succeeded(reply)) throw statusError(reply, this.reader.login);
    const json = jsonOf(reply);
    return parseServerVersion(isRecord(json) ? String(json.version ?? "") : "");
  }

  /** The most items of a page, or 0 where the server does not tell. It is kept as the version is. */
  pageCap(): Promise<number> {
    return this.#pageCap ??= this.reader.read(at`settings/api`).then(jsonOf)
      .then((json) => isRecord(json) && Number(json.max_response_items) || 0, () => 0);
  }

  /** A reply's JSON. Its links show for free that the repository has not been renamed. */
  json(repo: RepoName | undefined, reply: Reply): unknown {
    const json = jsonOf(reply);
    const first = isList(json) ? json[0] : json;
    if (repo && isRecord(first) && !this.#names.has(keyOf(repo))) {
      const site = new URL(this.reader.login.url).pathname.replace(/\/$/, "").toLowerCase();
      const starts = [`${site}/${keyOf(repo)}/`, `${site}/api/v1/repos/${keyOf(repo)}/`];
      const paths = [first.html_url, first.url]
        .map((link) => `${link}/`.toLowerCase().replace(/^https?:\/\/[^/]+/, ""));
      if (paths.some((path) => starts.some((start) => path.startsWith(start)))) {
        this.#names.set(keyOf(repo), repo);
      }
    }
    return json;
  }

  async #describe(repo: RepoName): Promise<Record<string, unknown>> {
    const reply = await this.reader.read(below(repo, at``));
    if (reply.status === 404 && !lacksRoute(reply)) {
      const { name, url } = this.reader.login;
      throw new AxiError(
        "REPO_NOT_FOUND",
        `Repository ${quoted(fullNameOf(repo))} not found`,
        [
          note(`It is not on ${new URL(url).host}, or the login ${name} may not see it`),
          hint(["search", "repos", repo.name], "to look for it"),
        ],
        { status: 404, said: "" },
      );
    }
    if (!succeeded(reply)) throw await this.explain(undefined, at``, reply, {});
    return jsonOf(reply) as Record<string, unknown>;
  }

  /** The name as far as it is known without asking. */
  knownName(repo: RepoName): RepoName | undefined {
    return this.#names.get(keyOf(repo));
  }

  /** A token that may read only issues finds the name in the link of one, or of a label. */
  async #fullName(repo: RepoName): Promise<string> {
    try {
      return String((await this.#describe(repo)).full_name);
    } catch (thrown) {
      if (!hasStatus(thrown, 403)) throw thrown;
      for (const list of [at`issues?state=all&limit=1`, at`labels?page=1&limit=1`]) {
        const reply = await this.reader.read(below(repo, list));
        const [first] = succeeded(reply) ? itemsOf<{ url: string }>(jsonOf(reply)) : [];
        const name = /([^/]+\/[^/]+)\/(?:issues|pulls|labels)\/\d+$/.exec(first?.url ?? "")?.[1];
        if (name) return name;
      }
      throw thrown;
    }
  }

  /** The repository's current name, which differs after a rename or a transfer. */
  async currentName(repo: RepoName): Promise<RepoName> {
    const known = this.knownName(repo);
    if (known) return known;
    const [owner, name] = (await this.#fullName(repo)).split("/");
    const current = keyOf({ owner, name }) === keyOf(repo) ? repo : { owner, name };
    this.#names.set(keyOf(repo), current);
    return current;
  }

  /** The error for a write that an archived repository answered with a bare 500, as some routes do. */
  async archived(repo: RepoName): Promise<AxiError | undefined> {
    const about = await this.#describe(repo).catch(() => undefined);
    if (!about?.archived) return undefined;
    const said = `${about.full_name} is archived`;
    return new AxiError("FORBIDDEN", said, [], { status: 423, said });
  }

  /** A line for each repository that was found under a new name. */
  renames(): string[] {
    return [...this.#names].filter(([asked, now]) => asked !== keyOf(now))
      .map(([asked, now]) => `${asked} is now ${fullNameOf(now)}`);
  }

  /** Throws `REPO_NOT_FOUND` unless the repository exists. Other reads may show that for free. */
  async confirm(repo: RepoName): Promise<void> {
    if (!this.knownName(repo) && !await this.reader.anyBelow(below(repo, at``))) {
      await this.#describe(repo);
    }
  }

  /** Whether a 404 stands for an empty list: a repository without commits, or a mirror, has no PRs. */
  async meansNone(repo: RepoName | undefined, endpoint: Endpoint, reply: Reply): Promise<boolean> {
    if (!repo || reply.status !== 404 || lacksRoute(reply) || !/^pulls(\?|$)/.test(endpoint)) {
      return false;
    }
    const { empty, mirror, has_pull_requests } = await this.#describe(repo);
    return Boolean(has_pull_requests && (empty || mirror));
  }

  async #noRoute(endpoint: Endpoint, reply: Reply, options: RequestOptions): Promise<AxiError> {
    const { login } = this.reader;
    const failure = { status: reply.status, said: "" };
    const server = await this.version();
    if (!server.text && (await this.reader.read(at`version`)).status === 404) {
      return new AxiError("NETWORK_ERROR", `There is no Gitea API at ${login.url}`, [
        note(`Check the URL of the login ${login.name}`),
      ], failure);
    }
    const lacks = reply.status === 405 ? "does not take this method at" : "has no route";
    const message = options.lacking?.(server).message ??
      `${serverName(server)} ${lacks} ${endpoint.replace(/\?.*/, "")}`;
    return new AxiError("NOT_SUPPORTED", message, options.help, failure);
  }

  /** An item of a unit that the caller cannot use looks like one that is missing. Its list tells. */
  async #unavailable(
    repo: RepoName,
    about: Record<string, unknown>,
    endpoint: Endpoint,
    failure: Failure,
  ): Promise<AxiError | undefined> {
    const known = unitError(about, endpoint, failure);
    const list = listOf(endpoint);
    if (known || !list) return known;
    const { status } = await this.reader.read(below(repo, list));
    return status === 404 ? unitError(about, list, failure) : undefined;
  }

  /** The error for a reply that is no success. Gitea has one 404 for many causes. */
  async explain(
    repo: RepoName | undefined,
    endpoint: Endpoint,
    reply: Reply,
    options: RequestOptions,
  ): Promise<AxiError> {
    const isApi = !endpoint.startsWith("/");
    if (isApi && lacksRoute(reply)) return await this.#noRoute(endpoint, reply, options);
    const error = statusError(reply, this.reader.login);
    const mayBeOff = reply.status === 403 && /specific read permission/.test(error.message);
    if (reply.status !== 404 && !mayBeOff) return error;
    const { missing, help = [] } = options;
    const about = repo && await unlessForbidden(this.#describe(repo), null);
    const unavailable = about && await this.#unavailable(repo, about, endpoint, error.failure!);
    if (unavailable) return unavailable;
    if (mayBeOff) return error;
    const why = about?.empty ? ` (${about.full_name} has no commits yet)` : "";
    const fallback = `Not found: ${endpoint.replace(/\?.*/, "")}${why}`;
    const doubt = about === null
      ? [note("Or the repository is missing, or has that turned off: this token may not look")]
      : [];
    return new AxiError("NOT_FOUND", missing ?? fallback, [...doubt, ...help], error.failure);
  }
}
