import {
  type Api,
  asAxiError,
  type Body,
  counted,
  type Endpoint,
  findByName,
  isList,
  isRecord,
  type Method,
  nearest,
  quoted,
} from "../../core/mod.ts";
import {
  type ApiDescription,
  bodySchema,
  readSwagger,
  resolveSchema,
  type RouteParameter,
  routesAt,
  type Schema,
} from "../../gitea/swagger.ts";

/** Gitea reads these on many routes whose swagger leaves them out. */
const COMMON_KEYS = ["page", "limit", "per_page", "sudo"];

const MOST_NAMED = 10;

/** A key that was sent, with the keys that the server knows in its place. */
type Stranger = [name: string, key: string, known: readonly string[]];

/** Gitea takes a body's keys in any letter case. */
function strangersIn(
  described: ApiDescription,
  value: unknown,
  given: Schema,
  prefix = "",
): Stranger[] {
  const schema = resolveSchema(described, given);
  if (isList(value)) {
    return value.flatMap((one) => strangersIn(described, one, schema.items ?? {}, prefix));
  }
  const { properties } = schema;
  if (!isRecord(value) || !properties || schema.additionalProperties) return [];
  const known = Object.keys(properties);
  return Object.entries(value).flatMap(([key, inner]): Stranger[] => {
    const proper = findByName(key, known, String);
    if (proper) return strangersIn(described, inner, properties[proper], `${prefix}${key}.`);
    return [[`body key ${quoted(prefix + key)}`, key, known]];
  });
}

/**
 * Warnings for the keys of a request that the server does not know, since Gitea drops them in
 * silence. It reads the swagger only where there are keys, and never rejects.
 */
export async function unknownKeys(
  api: Api,
  method: Method,
  endpoint: Endpoint,
  body?: Body,
): Promise<string[]> {
  const [, path, search] = /^([^?]*)(.*)$/s.exec(endpoint)!;
  const sent = [...new URLSearchParams(search).keys()];
  const inQuery = sent.filter((key) => !COMMON_KEYS.includes(key));
  const hasKeys = [body ?? []].flat().some((one) => isRecord(one) && Object.keys(one).length);
  if (!inQuery.length && !hasKeys) return [];
  const described = await readSwagger(api).catch(asAxiError);
  if (described instanceof Error) return [`The keys were not checked: ${described.message}`];
  const route = routesAt(described, path).find((one) => one.method === method);
  if (!route) return [];
  const namesIn = (place: RouteParameter["in"]): string[] =>
    route.parameters.filter((one) => one.in === place).map(({ name }) => name);
  const known = namesIn("query");
  const schema = namesIn("body").length ? bodySchema(described, route) : { properties: {} };
  const strangers = [
    ...inQuery.filter((key) => !known.includes(key))
      .map((key): Stranger => [`query key ${quoted(key)}`, key, known]),
    ...strangersIn(described, body, schema),
  ];
  const distinct = [...new Map(strangers.map((one) => [one[0], one])).values()];
  const lines = distinct.slice(0, MOST_NAMED).map(([name, key, known]) => {
    const [near] = nearest(key, known, 1);
    const guess = near ? `. Did you mean ${near}?` : "";
    return `This server lists no ${name} here, and ignores what it does not know${guess}`;
  });
  const more = distinct.length - lines.length;
  return more ? [...lines, `It does not list ${counted(more, "other key")} either`] : lines;
}
