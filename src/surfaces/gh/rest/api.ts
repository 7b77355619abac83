import {
  type Answer,
  asAxiError,
  AxiError,
  type ErrorCode,
  type Hint,
  hint,
  invalid,
  isList,
  LIMITS,
  note,
  type Outcome,
  PAGE_SIZE,
  quoted,
  type Repo,
  retype,
  slot,
  texts,
  toggle,
  type Verbatim,
  wholeNumber,
  word,
} from "../../../core/mod.ts";
import { belowApi, endpointOf, routed, withPageSize } from "../../../domain/api/endpoint.ts";
import { type ApiCall, methodOf, requestOf } from "../../../domain/api/method.ts";
import { withoutPaging } from "../../../domain/api/paginate.ts";
import { replyJson } from "../../../domain/api/reply.ts";
import { aboutRepo, type Ending, type Middleware } from "../adapt.ts";
import type { Habits } from "../habits/mod.ts";
import { NO_STEPS, showsSteps } from "../json/runs.ts";
import { absentKeys } from "./absent_keys.ts";
import { ACTION_ROUTES } from "./actions.ts";
import { GIT_ROUTES } from "./git.ts";
import { failedReply, linkHeader, pagesAround, withStatus } from "./include.ts";
import { ITEM_READS } from "./item_reads.ts";
import { ITEM_WRITES } from "./item_writes.ts";
import { PROTECTION_ROUTES } from "./protection.ts";
import { PULL_ROUTES } from "./pulls.ts";
import { REPO_ROUTES } from "./repos.ts";
import { reshaped } from "./reshape.ts";
import { REVIEW_ROUTES } from "./reviews.ts";
import { asDocument, matchRoute, type RestCall, type Routes, type Wire } from "./route.ts";

/** Of two that fit a call, the earlier serves it. */
export const ROUTES: Routes = {
  ...{ ...ITEM_READS, ...ITEM_WRITES, ...PULL_ROUTES, ...REVIEW_ROUTES },
  ...{ ...ACTION_ROUTES, ...PROTECTION_ROUTES, ...GIT_ROUTES, ...REPO_ROUTES },
};

const routeFor = (method: string, path: string): string | undefined =>
  Object.keys(ROUTES).find((route) => matchRoute(route, method, path));

const isGraphQl = (endpoint: unknown): boolean => /^\/?graphql$/.test(String(endpoint));

const PAGING = ["page", "per_page"];

/** GitHub sends 30 rows unless it is asked for more, and never over 100. */
function pageOf({ page = "1", per_page = "30" }: RestCall["query"]): [from: number, to: number] {
  const size = Math.min(wholeNumber(per_page, "per_page"), 100);
  const to = wholeNumber(page, "page") * size;
  return [to - size, to];
}

/** Whether a route heeds all of these keys. One that leaves no others to Gitea refuses them. */
function heeds(route: string, keys: readonly string[]): boolean {
  const [method, , ...takes] = route.split(" ");
  const stray = keys.find((key) => ![...takes, ...PAGING].includes(key));
  if (stray === undefined || takes.includes("…")) return stray === undefined;
  const known = takes.length ? [note(`It takes: ${takes.join(", ")}`)] : [];
  const message = `On this server, ${method} there cannot apply ${quoted(stray)}`;
  throw new AxiError("NOT_SUPPORTED", message, known);
}

/** Gitea takes these for routes of its own, and then finds nothing. */
const MISREAD =
  /^(pulls\/(\d+\/)?(comments|requested_reviewers)|labels\/\D|branches\/.+\/protection|commits$)/;

/** The help for Gitea's 404 or 405 at a route of GitHub's. `argv` is the call to repeat. */
export function helpForRoute(
  code: ErrorCode,
  endpoint: string,
  isRead: boolean,
  argv: readonly string[],
): Hint[] {
  const path = `/${belowApi(endpoint).split("?")[0]}`.replace(/^\/repos\/[^/]+\/[^/]+\/?/, "");
  if (code !== "NOT_SUPPORTED" && !(code === "NOT_FOUND" && MISREAD.test(path))) return [];
  const again = retype(["gh", ...argv]);
  if (path === "/graphql") {
    return [again, hint(["pr", "view", slot("number"), "--unresolved"], "for review threads")];
  }
  const methods = isRead ? ["GET"] : ["POST", "PUT", "PATCH", "DELETE"];
  const route = methods.map((method) => routeFor(method, path)).find(Boolean);
  const serve = route && ROUTES[route];
  if (typeof serve !== "function") return serve ? [note(serve)] : [];
  const number = /^pulls\/(\d+)\/comments/.exec(path)?.[1];
  return [again, ...number ? [hint(["pr", "review-comment", number], "for the threads")] : []];
}

const run: Middleware = async (input, context, next) => {
  const call = input as unknown as ApiCall & { header?: Record<string, string>; ending: Ending };
  if (input.find || input.describe) return await next(input);
  const typed = call.path ?? call.endpoint!;
  // GraphQL is paged by its own cursors, so --paginate does not make it a GET.
  const method = isGraphQl(typed) ? "POST" : methodOf(call);
  const { target, body: sent } = requestOf(call, method, context);
  const body = (isList(sent) ? { labels: sent } : sent ?? {}) as Wire;
  if (target === "graphql") {
    const { graphql } = await import("./graphql.ts");
    return await graphql(body, { context, input, query: undefined });
  }
  const [client, endpoint] = routed(target, context);
  const [path, search] = endpoint.split("?");
  const place = client === context.api ? `/${path}` : path;
  if (client !== context.api) {
    call.ending.home = `${context.api.login.url}/api/v1/repos/${(client as Repo).fullName}`;
  }
  const query = Object.fromEntries(new URLSearchParams(search));
  const fitting = routeFor(method, place);
  const refusal = fitting && ROUTES[fitting];
  if (typeof refusal === "string") throw new AxiError("NOT_SUPPORTED", refusal);
  const route = fitting && heeds(fitting, Object.keys({ ...query, ...body })) && fitting;
  const serve = route && refusal;

  const headers = Object.entries(call.header ?? {});
  const accept = headers.find(([name]) => /^accept$/i.test(name))?.[1] ?? "";
  const others = headers.filter(([name]) => !/^(accept|x-github-.*)$/i.test(name));
  const asItIs = { ...input, header: others.length ? Object.fromEntries(others) : undefined };
  const [from, to] = call.paginate ? [0, LIMITS.rows] : pageOf(query);
  if (call.output && serve && Object.keys(query).some((key) => !PAGING.includes(key))) {
    throw new AxiError("NOT_SUPPORTED", "--output is for a GET that can go to the server as it is");
  }
  if (method !== "GET" && (call.output || input.include)) {
    throw new AxiError("NOT_SUPPORTED", "--include and --output are for a GET");
  }
  function withLinks(reply: unknown, links: Record<string, number>): Answer {
    if (links.next && !links.last) context.api.warn("The list is too long to name its last page");
    const url = `${context.api.login.url}/api/v1/${belowApi(target)}`;
    return withStatus(200, linkHeader(url, links), reply);
  }
  if (!route || (serve && call.output)) {
    call.ending.isPassedOn = true;
    context.api.warn(
      "This went to the server's own route, whose parameters and reply may differ from GitHub's",
    );
  } else if (serve) {
    const [passedOver] = method === "GET" ? [] : Object.keys(query);
    if (passedOver) {
      throw invalid(
        `This ${method} takes ${quoted(passedOver)} in its body, not in the query`,
        note("Give it with -f, or in the JSON of --input"),
      );
    }
    const [repo, parts] = [client as Repo, matchRoute(route, method, place)!];
    let links: Record<string, number> = {};
    const upTo = (limit: number): unknown =>
      serve({
        ...{ repo, parts, number: Number(parts[0]), query, body, accept, limit },
        program: String(input.jq ?? ""),
        isWhole: method === "GET" && (input.jq ?? ".") === "." &&
          /(\/\d+|commits\/[^/]+)$/.test(place),
        context: client === context.api ? context : aboutRepo(context, repo),
        async paged(rows, total): Promise<never[]> {
          const all = await rows;
          links = pagesAround(from, to, all.length, all.length === limit ? total : all.length);
          return all.slice(from, to) as never[];
        },
        current: () => client.get(endpoint),
        all: async <T>(other = path) => (await client.list<T>(endpointOf(other, context))).items,
        send: async (other = {}) =>
          await next({
            ...asItIs,
            method: other.method ?? method,
            endpoint: other.path ? `repos/${repo.fullName}/${other.path}` : typed,
            path: undefined,
            ...other.body && { input: other.body, rawField: [], field: [] },
          }),
      });
    if (method !== "GET") return await upTo(to) as Outcome;
    if (!input.include) return asDocument(await upTo(to));
    // One row more tells whether there is a next page. Without a total, only all rows tell the last.
    let served = await upTo(to + 1);
    if (links.next && !links.last) served = await upTo(Math.max(LIMITS.rows, to + 1));
    return withLinks(served, links);
  }
  if (method !== "GET" || call.paginate || call.output) return await next(asItIs);
  const reply = await client.raw(withPageSize(endpoint), { headers: asItIs.header });
  const json = replyJson(reply);
  if (input.include && route && isList(json)) {
    // Gitea sends no `Link` with many of its lists.
    const isCounted = reply.headers.has("x-total-count");
    const limit = isCounted ? to + 1 : LIMITS.rows;
    const { items, total } = await client.list(withoutPaging(endpoint), { limit });
    const all = items.length < limit ? items.length : total;
    return withLinks(items.slice(from, to), pagesAround(from, to, items.length, all));
  }
  if (input.include) return withStatus(reply.status, reply.headers, json ?? reply.body);
  if (json === undefined) return asDocument(reply.body);
  // A list of the server's own stays whole unless a page of it is asked for.
  if (!isList(json) || (!route && !PAGING.some((key) => key in query))) return asDocument(json);
  // Gitea caps a page at 50 rows, and sends some lists whole, whichever page is asked for.
  const mayBeWhole = route && from > 0 && json.length > 0 && !reply.headers.has("link");
  if (to - from <= PAGE_SIZE && json.length <= to - from && !mayBeWhole) return asDocument(json);
  const { items } = await client.list(withoutPaging(endpoint), { limit: to });
  return asDocument(items.slice(from, to));
};

export default {
  api: {
    flags: {
      cache: word(""),
      preview: texts("", { short: "p" }),
      slurp: toggle(""),
      allowEscapeSequences: toggle(""),
    },
    isRead: ({ endpoint, rawField, field, input }) =>
      isGraphQl(endpoint)
        ? !/mutation/.test(JSON.stringify([rawField, field, input]))
        : /^\/?repos\/[^/?#]+\/[^/?#]+\/releases\/generate-notes$/.test(String(endpoint)),
    heeds: "method rawField field input header paginate include output clobber silent find describe"
      .split(" "),
    async run(input, context, next): Promise<Outcome> {
      try {
        return await run({ ...input, silent: false }, context, next);
      } catch (thrown) {
        if (!input.include) throw thrown;
        return failedReply(asAxiError(thrown), (input.ending as Ending).notes);
      }
    },
    print(answer, { input, ending, query }): string | Answer {
      if (input.silent) {
        return input.include ? (answer as Verbatim).verbatim.replace(/(?<=\r\n\r\n).*/s, "") : "";
      }
      if (!("json" in answer)) {
        if (!query || !("verbatim" in answer) || !answer.verbatim) return answer;
        // gh gives jq a raw file too, whatever type the server calls it.
        try {
          return { json: JSON.parse(answer.verbatim), brief: {}, asGh: true };
        } catch {
          throw invalid("--jq needs a reply that is JSON");
        }
      }
      if (answer.json === null) return "";
      // A write's reply that is not JSON has been read as one text.
      if (typeof answer.json === "string" && "body" in answer.brief && !query) return answer.json;
      const json = reshaped(input.slurp ? [answer.json] : answer.json, ending.home);
      const { absent, note } = absentKeys(query ?? "", json);
      ending.absent = absent;
      if (note) ending.notes.push(`warning: ${note}`);
      if (
        showsSteps(query) && JSON.stringify(answer.json).includes('"steps":null')
      ) {
        ending.notes.push(`warning: ${NO_STEPS}`);
      }
      const statuses = (answer.json as Wire).statuses ?? answer.json;
      if (isList(statuses) && JSON.stringify(statuses, ["target_url"]).includes("/actions/runs/")) {
        ending.notes.push(
          "warning: Jobs of Actions are among these statuses. GitHub has them apart",
        );
      }
      return query ? { ...answer, json, asGh: true } : JSON.stringify(json);
    },
    differs:
      "See the routes below. With `--paginate`, all pages are one document. Most `*_url` keys are absent, and a `node_id` is the `id` of `--json`. `--include` is for a GET without `--jq`",
  },
} satisfies Habits;
