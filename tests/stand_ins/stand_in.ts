import assert from "node:assert/strict";
import { startProxy } from "../../scripts/lib/proxy.ts";
import { must } from "../../scripts/lib/shell.ts";
import { hostFor, type Options } from "../support/axi.ts";
import { runInProcess } from "../support/in_process.ts";
import { words } from "../support/outcome.ts";
import { admin, maintainer, server } from "../support/server.ts";
import { publishedSwagger } from "../support/swagger.ts";

// A stand-in is a proxy before the real Gitea that speaks another server's API.

/** What a route answers: `json`, or else `bytes`. */
export interface Answer {
  status: number;
  headers?: Record<string, string>;
  json?: unknown;
  bytes?: Uint8Array | string;
}

/** How a server differs from the real Gitea. */
export interface Dialect {
  version: { text: string };
  /** The file of its swagger. */
  spec: string | undefined;
  /** What the real Gitea or another dialect has and this lacks, such as `PUT issues/:n/lock`. */
  lacks: string[];
  /** By method and path, which is below the repository unless it starts with a slash. */
  routes: Record<string, (call: Call, ...captured: string[]) => Answer | Promise<Answer>>;
  /** Changes one object of a reply in place, at any depth. */
  reshape(object, call: Call): unknown;
  /** Query keys that are sent before a reply has told the server, and that it ignores. */
  guesses?: Record<string, string[]>;
}

export const answer = (status, json = undefined): Answer => ({ status, json });
export const refusal = (status, message): Answer => answer(status, { message, url: "" });
export const plainText = (status, bytes): Answer => (
  { status, bytes, headers: { "content-type": "text/plain; charset=utf-8" } }
);

const NO_ROUTE = plainText(404, "404 page not found\n");

/** One request of the API. A route may change `query` and `body` before it forwards it. */
export class Call {
  /** `owner/name`, where the request is about a repository. */
  repo;
  /** Its method and path, as the keys of `Dialect.routes` spell them. */
  line;

  constructor(
    readonly method: string,
    readonly path: string,
    readonly query: URLSearchParams,
    public body,
    readonly headers,
  ) {
    const [, repo, below] = /^\/repos\/(?!issues\/search)([^/]+\/[^/]+)\/?(.*)$/.exec(path) ?? [];
    this.repo = repo?.toLowerCase();
    this.line = `${method} ${repo ? below || "." : path}`;
  }

  /** Asks the real Gitea. A path is below the repository unless it starts with a slash. */
  async ask(method, path, body = undefined, headers = {}): Promise<Answer> {
    const whole = path.startsWith("/") ? path : `/repos/${this.repo}${path && `/${path}`}`;
    const reply = await fetch(`${server.url}/api/v1${whole}`, {
      method,
      headers: {
        authorization: this.headers.authorization ?? "",
        "content-type": "application/json",
        ...headers,
      },
      // Gitea 1.25 can damage raw UTF-8 in a long body.
      body: body instanceof Uint8Array ? body : JSON.stringify(body)?.replace(
        /[\u0080-\uffff]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
      ),
      redirect: "manual",
    });
    const bytes = await reply.bytes();
    const isJson = bytes.length && reply.headers.get("content-type")?.includes("json") &&
      !/\/(raw|media)\//.test(whole);
    const kept = [...reply.headers].filter(([name]) =>
      !/^(content-(length|encoding)|transfer-encoding|connection)$/.test(name)
    );
    const content = isJson ? { json: JSON.parse(new TextDecoder().decode(bytes)) } : { bytes };
    return { status: reply.status, headers: Object.fromEntries(kept), ...content };
  }

  forward(): Promise<Answer> {
    const { "content-type": type = "application/json", accept = "*/*" } = this.headers;
    const path = this.query.size ? `${this.path}?${this.query}` : this.path;
    return this.ask(this.method, path, this.body, { "content-type": type, accept });
  }

  /** Forwards, and changes the JSON of a success. */
  async mapped(change): Promise<Answer> {
    const reply = await this.forward();
    return reply.status < 300 && reply.json ? { ...reply, json: await change(reply.json) } : reply;
  }

  /** Every run of the repository, newest first. The real Gitea shows them only to an owner. */
  async allRuns(query = "") {
    const all = [];
    for (let page = 1;; page++) {
      const endpoint = `repos/${this.repo}/actions/runs?limit=50&page=${page}&${query}`;
      const { workflow_runs } = await admin.rest("GET", endpoint);
      all.push(...workflow_runs ?? []);
      if ((workflow_runs?.length ?? 0) < 50) return all;
    }
  }

  /** The page of a list that the query names. */
  page(all) {
    const size = Math.min(Number(this.query.get("limit")) || 30, 50);
    const start = ((Number(this.query.get("page")) || 1) - 1) * size;
    return all.slice(start, start + size);
  }

  /** Runs git in the server's own copy of the repository. */
  git(...args) {
    return must(["git", ...args], {
      cwd: `${server.dir}/data/gitea-repositories/${this.repo}.git`,
    });
  }
}

/** `:name` is one segment, and `*` the rest. */
function match(route, line) {
  const source = route.replace(/[.]/g, "\\.").replace(/:\w+/g, "([^/]+)").replace("*", "(.+)");
  return new RegExp(`^${source}$`).exec(line)?.slice(1).map(decodeURIComponent);
}

async function reshaped(value, dialect, call) {
  if (!value || typeof value !== "object") return;
  if (!Array.isArray(value)) await dialect.reshape(value, call);
  for (const inner of Object.values(value)) await reshaped(inner, dialect, call);
}

async function answerOf(dialect, call): Promise<Answer> {
  if (call.line === "GET /version") return answer(200, { version: dialect.version.text });
  if (dialect.lacks.some((route) => match(route, call.line))) return NO_ROUTE;
  // Both servers send the first page of a list where none is named.
  if (call.method === "GET" && !call.query.has("page")) call.query.set("page", "1");
  const route = Object.keys(dialect.routes).find((one) => match(one, call.line));
  const reply =
    await (route ? dialect.routes[route](call, ...match(route, call.line)) : call.forward());
  if (reply.status < 300) await reshaped(reply.json, dialect, call);
  return reply;
}

/** Starts a stand-in. Without its swagger in `TEA_AXI_TEST_SPECS`, nothing is held to it. */
export async function startStandIn(dialect: Dialect) {
  const swagger = publishedSwagger(dialect.spec, dialect.guesses);
  const faults = [];
  const proxy = await startProxy(server.url, async ({ seen, response, forward }) => {
    const url = new URL(seen.url, server.url);
    const { headers } = response.req;
    const type = headers["content-type"] ?? "";
    if (!url.pathname.startsWith("/api/v1/") || type.includes("multipart")) {
      const passed = await forward();
      return response.writeHead(passed.status, passed.headers).end(passed.body);
    }
    try {
      const path = url.pathname.slice("/api/v1".length);
      const body = seen.body ? JSON.parse(seen.body) : undefined;
      // A write in the query goes by Go's field names, which no swagger has.
      const isForm = type.includes("urlencoded");
      const query = new URLSearchParams(isForm ? "" : url.search);
      const request = { method: seen.method, path, query, body: structuredClone(body), isForm };
      const call = new Call(seen.method, path, url.searchParams, body, headers);
      const reply = await answerOf(dialect, call);
      seen.status = reply.status;
      faults.push(...swagger?.exchangeFaults(request, reply, reply === NO_ROUTE) ?? []);
      const isJson = reply.json !== undefined;
      response.writeHead(reply.status, {
        ...isJson && { "content-type": "application/json" },
        ...reply.headers,
      }).end(isJson ? JSON.stringify(reply.json) : reply.bytes);
    } catch (thrown) {
      faults.push(`The stand-in failed at ${seen.method} ${seen.url}: ${thrown.stack}`);
      throw thrown;
    }
  });

  /** Runs the CLI in this process. Its login has Gitea's address, and tea's the stand-in's. */
  async function axi(line, given: Options = {}) {
    const options = { tea: "current", ...given };
    const logins = (options.logins ?? [(options.as ?? maintainer).login()])
      .map((login) => ({ ...login, url: login.url.replace(server.url, proxy.url) }));
    const [host, { tea }] = [hostFor(options), hostFor({ ...options, logins })];
    const diverted = (call) =>
      // tea's own commands match a login with the checkout's remote, and so go to Gitea itself.
      call.args[0] !== "api"
        ? host.tea(call)
        : tea({ ...call, args: call.args.map((word) => word.replace(server.url, proxy.url)) });
    const outcome = await runInProcess(line, { ...host, tea: diverted }, options);
    const found = [...new Set(faults.splice(0))];
    // The requests of `api` are the caller's own.
    if (words(line)[0] !== "api") assert.deepEqual(found, [], `against ${dialect.spec}`);
    return outcome;
  }

  return {
    version: dialect.version,
    proxy,
    axi,
    /** Like `project.axi`, through this stand-in. */
    in: (project) => (line, options: Options = {}) =>
      axi(line, { as: project.owner, cwd: project.dir, here: project.fullName, ...options }),
    [Symbol.asyncDispose]: () => proxy[Symbol.asyncDispose](),
  };
}
