import {
  type Body,
  type Context,
  type Endpoint,
  invalid,
  type Method,
  quoted,
  withQuery,
} from "../../core/mod.ts";
import { bodyOf, fieldsAsQuery, type RequestField } from "./body.ts";
import { endpointOf, filled } from "./endpoint.ts";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

export interface ApiCall {
  endpoint: string | undefined;
  path: string | undefined;
  method: Method | undefined;
  rawField: RequestField[];
  field: RequestField[];
  input: Body | undefined;
  paginate: boolean;
  output: string | undefined;
}

/** The method that the call names, if any. */
export function namedMethod({ endpoint = "", path, method }: ApiCall): Method | undefined {
  const leading = METHODS.find((one) => one === endpoint.toUpperCase());
  if (path === undefined) {
    if (leading) throw invalid(`The endpoint is missing after ${leading}`);
    return method;
  }
  if (!leading) throw invalid(`${quoted(endpoint)} must be one of: ${METHODS.join(", ")}`);
  if (method && method !== leading) throw invalid(`${leading} and -X ${method} disagree`);
  return leading;
}

export function sendsBody({ input, rawField, field }: ApiCall): boolean {
  return input !== undefined || rawField.length + field.length > 0;
}

/** A call's endpoint with its query, and its body. The fields go to whichever has room for them. */
export function requestOf(
  call: ApiCall,
  method: Method,
  context: Context,
): { target: Endpoint; body?: Body } {
  const pairs = [...call.rawField, ...call.field].map(({ key, value, fills }) => (
    { key, value: fills ? filled(String(value), context) : value }
  ));
  const typed = endpointOf(call.path ?? call.endpoint!, context);
  if (method !== "GET" && call.input === undefined) return { target: typed, body: bodyOf(pairs) };
  const target = withQuery(typed, fieldsAsQuery(pairs));
  return { target, body: method === "GET" ? undefined : call.input };
}

export function methodOf(call: ApiCall): Method {
  return namedMethod(call) ?? (sendsBody(call) && !call.paginate ? "POST" : "GET");
}
