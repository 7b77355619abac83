import { type Body, invalid, type Method, quoted } from "../../core/mod.ts";
import type { RequestField } from "./body.ts";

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

export function methodOf(call: ApiCall): Method {
  return namedMethod(call) ?? (sendsBody(call) && !call.paginate ? "POST" : "GET");
}
