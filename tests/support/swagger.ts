import assert from "node:assert/strict";
import { server } from "./server.ts";

const REPO = "/repos/{owner}/{repo}";

/** Routes that the swagger of Gitea 1.25 lacks. Their verbs answer NOT_SUPPORTED there. */
const LATER_ROUTES = [
  // Gitea 1.27 has these.
  /^GET .*\/actions\/runs\/\d+\/attempts\/\d+(\/jobs)?$/,
  /^POST .*\/pulls\/comments\/\d+\/resolve$/,
  /^POST .*\/actions\/runs\/\d+\/(rerun|rerun-failed-jobs|jobs\/\d+\/rerun)$/,
  // Later than 1.27.1.
  /^POST .*\/actions\/runs\/\d+\/cancel$/,
];

/** Keys that a route's swagger leaves out, with why they are sent all the same. */
const UNDOCUMENTED = {
  // Its handler reads them, as those of the other lists of commits do.
  [`GET ${REPO}/compare/{basehead}`]: ["files", "verification"],
  // Every paged read sends these. A route that ignores one only has pages of its own size.
  [`GET ${REPO}/actions/runs/{run}/artifacts`]: ["limit", "page"],
  [`GET ${REPO}/actions/artifacts`]: ["limit", "page"],
  [`GET ${REPO}/git/trees/{sha}`]: ["limit"],
  // Gitea knows the first name of this filter and Forgejo the second, so both are sent.
  [`GET ${REPO}/pulls`]: ["base_branch", "base"],
  // Later versions spell them in snake case and still take these, which alone 1.25 and Forgejo know.
  [`POST ${REPO}/pulls/{index}/merge`]: ["Do", "MergeTitleField", "MergeMessageField"],
};

/** What the servers' source answers, and their swagger leaves out. */
const UNDOCUMENTED_IN_REPLIES = [
  // A user's name is sent under its old key too.
  /\.username$/,
  // A folder is a list.
  /contents\/\{filepath\}: .* is no object$/,
  /^(POST .*\/(diffpatch|tags)|DELETE .*\/dependencies): no status 201$/,
];

const JSON_TYPES = { integer: "number", array: "object" };

/** The parameters whose value may hold slashes. */
const SPANNING = ["filepath", "branch", "basehead", "tag", "ref", "archive"];

function routesOf({ paths }) {
  return Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, { parameters = [], responses }]) => {
      const source = path.replaceAll(".", "\\.").replace(/\{([\w-]+)\}(.?)/g, (_, name, next) => {
        if (name === "diffType") return `(diff|patch)${next}`;
        const isNumber = parameters.some((one) => one.name === name && one.type === "integer");
        return (isNumber ? "\\d+" : !next && SPANNING.includes(name) ? ".+" : "[^/]+") + next;
      });
      return {
        name: `${method.toUpperCase()} ${path}`,
        pattern: new RegExp(`^${method.toUpperCase()} ${source}$`),
        fixed: path.replace(/\{[\w-]+\}/g, "").length,
        parameters,
        responses,
      };
    })
  ).sort((a, b) => b.fixed - a.fixed);
}

/** A server's own account of its API. */
export class Swagger {
  #routes;

  /** `excused` has more keys like those of `UNDOCUMENTED`. */
  constructor(readonly document, readonly excused = {}) {}

  #route({ method, path }) {
    return (this.#routes ??= routesOf(this.document)).find(({ pattern }) =>
      pattern.test(`${method} ${path}`)
    );
  }

  /** The places at which a reply has a key or a type that its schema lacks. */
  #misfits(value, schema, place) {
    if (schema.$ref) {
      const name = schema.$ref.split("/").pop();
      return this.#misfits(value, this.document.definitions[name], name);
    }
    if (value === null || value === undefined || !schema.type) return [];
    const isRight = typeof value === (JSON_TYPES[schema.type] ?? schema.type) &&
      Array.isArray(value) === (schema.type === "array");
    if (!isRight) return [`${place} is no ${schema.type}`];
    if (schema.items) return value.flatMap((item) => this.#misfits(item, schema.items, place));
    return Object.entries(schema.properties ? value : {}).flatMap(([key, inner]) =>
      schema.properties[key]
        ? this.#misfits(inner, schema.properties[key], `${place}.${key}`)
        : [`${place}.${key}`]
    );
  }

  /** What is wrong with a request to a stand-in, or with its reply. It may say that it has no route. */
  exchangeFaults(request, { status, json }, isRefused) {
    const route = this.#route(request);
    if (isRefused) return route ? [`${route.name}: the stand-in lacks it`] : [];
    if (!route) return [`${request.method} ${request.path}: no such route`];
    const body = route.parameters.find((one) => one.in === "body")?.schema;
    const lacking = (request.isForm ? [] : this.resolve(body)?.required ?? [])
      .filter((key) =>
        !Object.keys(request.body ?? {}).some((one) => one.toLowerCase() === key.toLowerCase())
      );
    const faults = [
      ...this.faults(request),
      ...lacking.map((key) => `${route.name}: needs ${key}`),
    ];
    if (status >= 300) return faults;
    const listed = route.responses[status];
    const { schema } = this.document.responses[listed?.$ref?.split("/").pop()] ?? listed ?? {};
    const inReply = [
      ...listed ? [] : [`no status ${status}`],
      ...schema ? this.#misfits(json, schema, "reply").map((one) => `in the reply, ${one}`) : [],
    ].map((one) => `${route.name}: ${one}`);
    const isKnown = (fault) => UNDOCUMENTED_IN_REPLIES.some((pattern) => pattern.test(fault));
    return [...faults, ...inReply.filter((fault) => !isKnown(fault))];
  }

  /** The schema that a reference stands for, or that of a list's items. */
  resolve(schema) {
    if (schema?.$ref) return this.resolve(this.document.definitions[schema.$ref.split("/").pop()]);
    return schema?.items ? this.resolve(schema.items) : schema;
  }

  #strangeKeys(value, schema, prefix = "") {
    const { properties, additionalProperties } = this.resolve(schema) ?? {};
    if (additionalProperties) return [];
    return [value].flat().filter((item) => item && typeof item === "object").flatMap((item) =>
      Object.entries(item).flatMap(([key, inner]) =>
        properties?.[key]
          ? this.#strangeKeys(inner, properties[key], `${prefix}${key}.`)
          : [prefix + key]
      )
    );
  }

  /** What the swagger does not know of a request. */
  faults({ method, path, query, body }) {
    const line = `${method} ${path}`;
    const route = this.#route({ method, path });
    if (!route) {
      return LATER_ROUTES.some((pattern) => pattern.test(line)) ? [] : [`${line}: no such route`];
    }
    const isExcused = (key) =>
      [UNDOCUMENTED, this.excused].some((keys) => keys[route.name]?.includes(key));
    const inQuery = [...query].flatMap(([key, value]) => {
      if (isExcused(key)) return [];
      const known = route.parameters.find((one) => one.in === "query" && one.name === key);
      if (!known) return [`query key ${key}`];
      return (known.items ?? known).enum?.includes(value) === false ? [`${key}=${value}`] : [];
    });
    const { schema } = route.parameters.find((one) => one.in === "body") ?? {};
    const inBody = this.#strangeKeys(body, schema).filter((key) => !isExcused(key)).map((key) =>
      `body key ${key}`
    );
    return [...inQuery, ...inBody].map((what) => `${route.name}: no ${what}`);
  }
}

/** The folder with the swagger of servers that are not installed. */
export const SPECS = Deno.env.get("TEA_AXI_TEST_SPECS");

const published = new Map();

/** The swagger in this file of that folder, if there is one. */
export function publishedSwagger(file, excused = {}): Swagger | undefined {
  if (!SPECS || !file) return undefined;
  if (!published.has(file)) {
    published.set(
      file,
      new Swagger(JSON.parse(Deno.readTextFileSync(`${SPECS}/${file}`)), excused),
    );
  }
  return published.get(file);
}

let fetched;

export function swagger(): Promise<Swagger> {
  return fetched ??= fetch(`${server.url}/swagger.v1.json`)
    .then(async (reply) => new Swagger(await reply.json()));
}

/** The API request that a run of tea made, if any. */
function requestOf({ args, stdin }) {
  const [, path, search] = /^\/api\/v1(\/[^?]*)\??(.*)$/s.exec(args.at(-1)) ?? [];
  if (args[0] !== "api" || !path) return [];
  const after = (...flags) => args.filter((_, at) => flags.includes(args[at - 1]));
  // A write in the query goes by Gitea's Go field names, which no swagger has.
  const isForm = after("-H").some((header) => header.endsWith("x-www-form-urlencoded"));
  const fields = Object.fromEntries(after("-f", "-F").map((field) => field.split("=", 2)));
  return {
    method: after("-X")[0],
    path,
    query: new URLSearchParams(isForm ? "" : search),
    body: after("-d").length ? JSON.parse(stdin) : fields,
  };
}

/** Holds the route, the method, the query and the body's keys of each request to the swagger. */
export async function checkRequests(spawns) {
  const requests = spawns.flatMap(requestOf);
  if (!requests.length) return;
  const known = await swagger();
  const faults = new Set(requests.flatMap((request) => known.faults(request)));
  assert.deepEqual([...faults], [], "requests that the server's swagger does not know");
}
