import { invalid, quoted } from "./error.ts";
import type { Hint } from "./hint.ts";
import type { ServerVersion } from "./server_version.ts";

/** An encoded path with its query. It is below `/api/v1/`, or below the site if it starts with `/`. */
export type Endpoint = string & { readonly encoded: unique symbol };

/** What goes with a read or a write of an endpoint. */
export interface RequestOptions {
  /** The message of `NOT_FOUND`, where the repository exists and this thing does not. */
  missing?: string;
  /** The help that goes with `missing`, or with a route that the server lacks. */
  help?: readonly Hint[];
  /** For a route that only some servers have: whether this one is known to lack it, and how to say so. */
  lacking?(server: ServerVersion): { isKnown: boolean; message: string };
  headers?: Readonly<Record<string, string>>;
}

type QueryValue = string | number | boolean | undefined;

export type Query = Record<string, QueryValue | readonly QueryValue[]>;

function encode(text: string | number | boolean): string {
  return encodeURIComponent(String(text).toWellFormed());
}

function segment(text: string | number): string {
  if (/^\.{0,2}$/.test(String(text))) throw invalid(`${quoted(String(text))} is not a valid name`);
  return encode(text);
}

/** Builds an endpoint: ``at`issues/${number}` ``. A value is one segment, and an array several. */
export function at(
  fixed: TemplateStringsArray,
  ...values: (string | number | readonly string[])[]
): Endpoint {
  const encoded = values.map((value) =>
    typeof value === "object" ? value.map(segment).join("/") : segment(value)
  );
  return String.raw({ raw: fixed }, ...encoded) as Endpoint;
}

/** Adds a query. `undefined` is left out, and an array repeats its key. */
export function withQuery(endpoint: Endpoint, query: Query): Endpoint {
  const pairs = Object.entries(query).flatMap(([key, values]) =>
    [values].flat().flatMap((value) => value === undefined ? [] : `${encode(key)}=${encode(value)}`)
  );
  if (pairs.length === 0) return endpoint;
  return `${endpoint}${endpoint.includes("?") ? "&" : "?"}${pairs.join("&")}` as Endpoint;
}
