import {
  type Api,
  at,
  AxiError,
  hasStatus,
  isRecord,
  type Method,
  note,
  textOf,
  unlessThrown,
} from "../core/mod.ts";

// The server's own description of its API, in Swagger 2.

/** The shape of a value. A parameter outside the body is one too. */
export interface Schema {
  $ref?: string;
  type?: string;
  format?: string;
  description?: string;
  enum?: (string | number)[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: unknown;
  required?: boolean | string[];
}

export interface RouteParameter extends Schema {
  name: string;
  in: "path" | "query" | "body" | "formData";
  schema?: Schema;
}

export interface ApiRoute {
  method: Method;
  /** Below `/api/v1/`, with its parameters in braces. */
  path: string;
  summary: string;
  tags?: string[];
  deprecated?: boolean;
  parameters: RouteParameter[];
}

export interface ApiDescription {
  routes: ApiRoute[];
  definitions: Record<string, Schema>;
}

interface SwaggerDocument {
  paths: Record<string, Record<string, Partial<ApiRoute>>>;
  definitions?: Record<string, Schema>;
}

/** The parameters whose value may hold slashes, where they end a path. */
const SPANNING = ["filepath", "branch", "basehead", "tag", "ref", "archive"];

function swaggerIn(bytes: Uint8Array): SwaggerDocument | undefined {
  const json = unlessThrown(() => JSON.parse(textOf(bytes)));
  return isRecord(json?.paths) ? json : undefined;
}

/** Throws `NOT_SUPPORTED` where the server has it turned off, or a gateway hides it. */
export async function readSwagger(api: Api): Promise<ApiDescription> {
  const reply = await api.raw(at`/swagger.v1.json`).catch((thrown: AxiError) => {
    if (thrown.code === "AUTH_REQUIRED" || hasStatus(thrown, 403, 404)) return undefined;
    throw thrown;
  });
  const document = reply && swaggerIn(reply.body);
  if (!document) {
    throw new AxiError(
      "NOT_SUPPORTED",
      `${api.login.url} does not serve /swagger.v1.json, which describes its routes`,
      [note("An admin turns it on with ENABLE_SWAGGER in [api]. Requests work without it")],
    );
  }
  const routes = Object.entries(document.paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, { summary = "", parameters = [], ...rest }]) => (
      { ...rest, method: method.toUpperCase() as Method, path: path.slice(1), summary, parameters }
    ))
  );
  return { routes, definitions: document.definitions ?? {} };
}

/** What a reference stands for. */
export function resolveSchema({ definitions }: ApiDescription, schema: Schema = {}): Schema {
  return schema.$ref ? definitions[schema.$ref.replace(/.*\//, "")] ?? {} : schema;
}

export function bodySchema(described: ApiDescription, { parameters }: ApiRoute): Schema {
  return resolveSchema(described, parameters.find((one) => one.in === "body")?.schema);
}

function patternOf({ path }: ApiRoute): RegExp {
  const source = path.replace(/\{([\w-]+)\}(?=(.?))|[^\w/]/g, (char, name, next) => {
    if (!name) return `\\${char}`;
    return !next && SPANNING.includes(name) ? ".+" : "[^/]+";
  });
  return new RegExp(`^${source}$`);
}

/** The routes that serve a path, one for each method. A fixed word wins over a parameter. */
export function routesAt({ routes }: ApiDescription, path: string): ApiRoute[] {
  const fixed = (route: ApiRoute): number => route.path.replace(/\{[\w-]+\}/g, "").length;
  const fitting = routes.filter((route) => patternOf(route).test(path));
  const most = Math.max(...fitting.map(fixed));
  return fitting.filter((route) => fixed(route) === most);
}
