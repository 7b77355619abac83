import {
  type Api,
  type Client,
  type Endpoint,
  type ListOptions,
  type Page,
  prefetch,
  type Reply,
  type Repo,
  type RepoName,
  type RequestOptions,
  type Sink,
  withQuery,
} from "../core/mod.ts";
import type { DataSupport } from "./compat/data_support.ts";
import { fitsOldTea } from "./compat/old_tea.ts";
import { lacksRoute } from "./failure.ts";
import { itemsOf, paged } from "./paging.ts";
import { succeeded } from "./reader.ts";
import { below, type Server } from "./server.ts";
import { installedTea } from "./tea_program.ts";

function client(server: Server, repo?: RepoName): Client {
  const { reader } = server;

  async function checked(
    endpoint: Endpoint,
    reply: Reply,
    options: RequestOptions,
  ): Promise<Reply> {
    if (!succeeded(reply)) throw await server.explain(repo, endpoint, reply, options);
    return reply;
  }

  async function raw(endpoint: Endpoint, options: RequestOptions = {}): Promise<Reply> {
    const reply = await reader.read(below(repo, endpoint), options.headers);
    return await checked(endpoint, reply, options);
  }

  async function get<T>(endpoint: Endpoint, options?: RequestOptions): Promise<T> {
    return server.json(repo, await raw(endpoint, options)) as T;
  }

  function list<T>(endpoint: Endpoint, options: ListOptions<T> = {}): Promise<Page<T>> {
    return paged(async (page, limit, fresh) => {
      const asked = options.tryWhole && page === 1 ? undefined : page;
      const one = below(repo, withQuery(endpoint, { limit, page: asked }));
      const sent = fresh ? reader.fresh(one, options.headers) : reader.read(one, options.headers);
      const cap = async (): Promise<number> =>
        Number((await sent).headers.get("x-perpage")) || await server.pageCap();
      if (await server.meansNone(repo, endpoint, await sent)) return { json: [], total: "0", cap };
      const reply = await checked(endpoint, await sent, options);
      return { json: server.json(repo, reply), total: reply.headers.get("x-total-count"), cap };
    }, options);
  }

  return {
    raw,
    get,
    async find<T>(endpoint: Endpoint, options: RequestOptions = {}): Promise<T | undefined> {
      const reply = await reader.read(below(repo, endpoint), options.headers);
      if (reply.status !== 404 || lacksRoute(reply)) return await get<T>(endpoint, options);
      if (repo) await server.confirm(repo);
      return undefined;
    },
    list,
    async whole<T>(endpoint: Endpoint, options?: RequestOptions): Promise<T[]> {
      const reply = await raw(endpoint, options);
      const items = itemsOf<T>(server.json(repo, reply));
      const isCut = Number(reply.headers.get("x-total-count")) > items.length;
      return isCut ? (await list<T>(endpoint, options)).items : items;
    },
    async stream<S extends Sink>(
      endpoint: Endpoint,
      sink: () => S,
      options: RequestOptions = {},
    ): Promise<S> {
      const sinks: S[] = [];
      const next = (): S => sinks[0] = sink();
      const reply = await reader.fresh(below(repo, endpoint), options.headers, next);
      await checked(endpoint, reply, options);
      return sinks[0];
    },
    write: (method, endpoint, body, options) => ({ ...options, method, endpoint, body, repo }),
  };
}

/** What verbs are given of a server. */
export function createApi(server: Server, data: DataSupport): Api {
  const api: Api = {
    ...client(server),
    login: server.reader.login,
    repo: (owner, name): Repo => ({
      ...client(server, { owner, name }),
      api,
      owner,
      name,
      fullName: `${owner}/${name}`,
      confirmName: () => server.currentName({ owner, name }),
      currentOwner: () => server.knownName({ owner, name })?.owner ?? owner,
    }),
    expectList: () => prefetch(data.ask(server.reader.runner)),
    canSend: async (write) => fitsOldTea(write) || await data.ask(server.reader.runner),
    now: () => server.reader.now(),
    requestCount: () => server.reader.sent,
    warn: (text) => server.warnings.add(text),
    version: () => server.version(),
    tea: installedTea(server.reader.runner, data),
  };
  return api;
}
