import {
  AxiError,
  type Data,
  type Entity,
  hint,
  isList,
  joined,
  type Method,
  quoted,
  sameName,
  slot,
} from "../../core/mod.ts";
import {
  type ApiDescription,
  type ApiRoute,
  bodySchema,
  resolveSchema,
  type RouteParameter,
  routesAt,
  type Schema,
} from "../../gitea/swagger.ts";

const WIDEST_NOTE = 120;

/** How deep a body's objects are spelt out. Some definitions contain themselves. */
const DEEPEST = 2;

function typeName(described: ApiDescription, given: Schema): string {
  const { type = "object", format, items, enum: choices } = resolveSchema(described, given);
  if (items) {
    const item = typeName(described, items);
    return item.includes("|") ? `(${item})[]` : `${item}[]`;
  }
  return choices?.join("|") ?? (format === "date-time" ? format : type);
}

/** `integer, required: the page`. A description that only repeats the name is left out. */
function explain(
  described: ApiDescription,
  name: string,
  schema: Schema,
  required: boolean,
): string {
  const text = (schema.description ?? "").replace(/\s+/g, " ").trim();
  const about = sameName(text, name.replaceAll("_", " ")) ? "" : text;
  const short = about.length > WIDEST_NOTE
    ? `${about.slice(0, WIDEST_NOTE).replace(/ \S*$/, "")}...`
    : about;
  return `${typeName(described, schema)}${required ? " (required)" : ""}${short && ` - ${short}`}`;
}

/** A body's fields by the keys that `-f` takes for them: `files[][path]`. */
function bodyFields(
  described: ApiDescription,
  { properties = {}, required }: Schema,
  prefix = "",
  depth = 1,
): [string, string][] {
  return Object.entries(properties).flatMap(([name, given]): [string, string][] => {
    const key = prefix ? `${prefix}[${name}]` : name;
    const schema = resolveSchema(described, given);
    const inner = resolveSchema(described, schema.items ?? schema);
    const isRequired = isList(required) && required.includes(name);
    const about = explain(described, name, { ...schema, ...given }, isRequired);
    if (!inner.properties || depth >= DEEPEST) return [[key, about]];
    const nested = bodyFields(described, inner, schema.items ? `${key}[]` : key, depth + 1);
    return isRequired ? [[key, about], ...nested] : nested;
  });
}

function description(described: ApiDescription, route: ApiRoute): Data {
  const group = (entries: [string, string][]): Data | undefined =>
    entries.length ? Object.fromEntries(entries) : undefined;
  const among = (place: RouteParameter["in"]): Data | undefined =>
    group(
      route.parameters.filter((one) => one.in === place)
        .filter(({ name }) => place !== "path" || !["owner", "repo"].includes(name))
        .map((
          one,
        ) => [one.name, explain(described, one.name, one, place !== "path" && !!one.required)]),
    );
  const body = bodySchema(described, route);
  return {
    route: `${route.method} ${route.path}`,
    summary: route.summary,
    deprecated: route.deprecated,
    path: among("path"),
    query: among("query"),
    form: among("formData"),
    body: group(bodyFields(described, body)) ?? (body.type && typeName(described, body)),
  };
}

/** The answer of `api --describe`. Without a method it is the path's GET, or else its first. */
export function describeRoute(
  described: ApiDescription,
  path: string,
  method: Method | undefined,
): Entity {
  const all = routesAt(described, path);
  const route = all.find((one) => one.method === (method ?? "GET")) ??
    (method ? undefined : all[0]);
  const others = all.filter((one) => one !== route).map((one) => one.method);
  const other_methods = others.length ? joined(others) : undefined;
  if (route) return { data: { ...description(described, route), other_methods } };
  if (all.length) {
    throw new AxiError("NOT_FOUND", `${all[0].path} takes ${others.join(", ")}, not ${method}`);
  }
  const word = path.split("/").findLast((one) => /^[a-z][\w-]*$/i.test(one)) ?? slot("words");
  throw new AxiError("NOT_FOUND", `This server has no route ${quoted(path)}`, [
    hint(["api", "--find", word], "to look for it"),
  ]);
}
