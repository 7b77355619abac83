import {
  type Body,
  type Endpoint,
  isList,
  isRecord,
  type RequestWrite,
  unicodeEscape,
} from "../core/mod.ts";
import type { Request } from "./exchange.ts";

/** The parts of a request that hold its body. */
export type Carried = Pick<Request, "endpoint" | "headers" | "args" | "stdin">;

/** The parts of a write that a carrier reads. */
export type Payload = Pick<RequestWrite<unknown>, "body" | "secrets" | "headers">;

/** A way in which `tea api` can carry a body. It gives undefined for a body that it cannot carry. */
export type Carrier = (endpoint: Endpoint, payload: Payload) => Carried | undefined;

const NON_ASCII = /[\u0080-\uffff]/g;

/** Gitea 1.25 stores U+FFFD for a raw character across two of its reads, from about 3.6 KB on. */
const RAW_UTF8_BYTES = 2048;
const ARGUMENT_CHARS = 4096;

export function entriesOf(body: Body): [string, unknown][] {
  return Object.entries(body).filter(([, value]) => value !== undefined);
}

export function isScalar(value: unknown): value is string | number | boolean {
  return ["string", "number", "boolean"].includes(typeof value);
}

/** Whether Gitea may damage a character of this body, if it comes as raw UTF-8. */
export function risksDamage(body: Body): boolean {
  const json = JSON.stringify(body);
  if (json.search(NON_ASCII) < 0) return false;
  // Go's encoder spells these three in six bytes each.
  const sent = json.slice(0, RAW_UTF8_BYTES).replace(/[<>&]/g, "\\u0000");
  return new TextEncoder().encode(sent).length >= RAW_UTF8_BYTES;
}

/** A flat body as `-f` and `-F`, which every tea takes, if it is sure to arrive unchanged. */
export function asFields(endpoint: Endpoint, payload: Payload): Carried | undefined {
  return payload.body && risksDamage(payload.body) ? undefined : asRawFields(endpoint, payload);
}

/** A flat body as `-f` and `-F`. tea 0.12 splits an argument at commas, so such a text goes on stdin. */
export function asRawFields(
  endpoint: Endpoint,
  { body, secrets = [], headers }: Payload,
): Carried | undefined {
  if (body === undefined) return { endpoint, headers };
  const entries = entriesOf(body);
  const flat = entries.every(([key, value]) =>
    /^[\w.-]+$/.test(key) && (isScalar(value) || value === null)
  );
  if (isList(body) || !flat) return undefined;
  const piped = entries.filter(([key, value]) =>
    typeof value === "string" &&
    (secrets.includes(key) || value.length > ARGUMENT_CHARS ||
      /[,\0-\x1f\x7f-\x9f]|^\s|\s$/u.test(value))
  );
  if (piped.length > 1) return undefined;
  const args = entries.flatMap(([key, value]) =>
    key === piped[0]?.[0]
      ? ["-F", `${key}=@-`]
      : [typeof value === "string" ? "-f" : "-F", `${key}=${value}`]
  );
  return {
    endpoint,
    headers: entries.length ? headers : { "Content-Type": "application/json", ...headers },
    args,
    // tea takes one newline off.
    stdin: piped.length ? `${piped[0][1]}\n` : undefined,
  };
}

/** Any body as `-d`, which tea has had since after 0.12. */
export function asData(endpoint: Endpoint, { body, headers }: Payload): Carried {
  return {
    endpoint,
    headers,
    args: ["-d", "@-"],
    stdin: JSON.stringify(body).replace(NON_ASCII, unicodeEscape),
  };
}

/** Whether a reply has U+FFFD in a text that was sent without one. */
export function hasDamagedText(body: unknown, reply: unknown): boolean {
  const damaged = (text: unknown): boolean => typeof text === "string" && text.includes("\ufffd");
  return isRecord(body) && isRecord(reply) &&
    Object.entries(body).some(([key, sent]) =>
      sent !== undefined && damaged(reply[key]) && !damaged(sent)
    );
}
