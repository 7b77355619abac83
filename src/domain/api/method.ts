import { type Body, invalid, type Method, quoted } from "../../core/mod.ts";
import type { RequestField } from "./body.ts";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

export interface ApiCall {
  endpoint: string;
  path: string | undefined;
  method: Method | undefined;
  rawField: RequestField[];
  field: RequestField[];
  input: Body | undefined;
  paginate: boolean;
  output: string | undefined;
}

export function methodOf(
  { endpoint, path, method, rawField, field, input, paginate }: ApiCall,
): Method {
  const leading = METHODS.find((one) => one === endpoint.toUpperCase());
  if (path === undefined) {
    if (leading) throw invalid(`The endpoint is missing after ${leading}`);
    const hasBody = input !== undefined || rawField.length + field.length > 0;
    return method ?? (hasBody && !paginate ? "POST" : "GET");
  }
  if (!leading) throw invalid(`${quoted(endpoint)} must be one of: ${METHODS.join(", ")}`);
  if (method && method !== leading) throw invalid(`${leading} and -X ${method} disagree`);
  return leading;
}
