import {
  again,
  AxiError,
  type Data,
  type Document,
  isList,
  isRecord,
  type Json,
  numberedText,
  type Reply,
  shown,
  slot,
  textOf,
  type Value,
} from "../../core/mod.ts";
import { plainText } from "../../gitea/git/content.ts";
import { abridged, briefly, withTexts } from "./abridge.ts";

/** The top-level keys that a reader of the output takes for tea-axi's own. */
const OWN_KEYS = ["help", "error", "code", "warning", "dry_run", "truncated"];

/** An integer that a double would round stays digits, which `--json` prints as a number. */
function keepExact(_: string, value: unknown, context?: { source?: string }): unknown {
  const digits = context?.source ?? "";
  if (!/^-?\d+$/.test(digits) || Number.isSafeInteger(value)) return value;
  const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };
  return Object.assign(shown(digits, digits), { toJSON: () => rawJSON(digits) });
}

/** A reply's JSON, or undefined where it is of another type. */
export function replyJson({ headers, body }: Reply): Json | undefined {
  if (!headers.get("content-type")?.includes("json") || !body.length) return undefined;
  const text = textOf(body);
  try {
    return JSON.parse(text, /\d{16}/.test(text) ? keepExact : undefined);
  } catch {
    const said = "The reply is not the JSON that it claims to be";
    throw new AxiError("NETWORK_ERROR", said, [], { said });
  }
}

/** `total` is the server's count, of which `json` may be one page. `sent` are a write's keys. */
export function jsonDocument(
  json: Json,
  full: boolean,
  total?: number,
  sent?: readonly string[],
): Document {
  const readable = withTexts(json, !sent);
  const value = full ? readable as Value : abridged(sent ? briefly(readable, sent) : readable);
  if (isList(json)) {
    const isPart = total !== undefined && total > json.length;
    const count = isPart ? `${json.length} of ${total} total` : json.length;
    const hints = [isPart && again(["--paginate"], "for all")];
    const list = { block: "items", rows: json, total: isPart ? total : json.length };
    return { json, brief: { count, items: json.length ? value : undefined }, list, hints };
  }
  const keys = isRecord(json) ? Object.keys(json) : [];
  const standsAlone = keys.length > 0 && !keys.some((key) => OWN_KEYS.includes(key));
  return { json, brief: standsAlone ? value as Data : { response: value } };
}

/** `sent` are the keys of a write's body, and undefined for a read. */
export function replyDocument(reply: Reply, full: boolean, sent?: readonly string[]): Document {
  const isRead = !sent;
  const { status, headers, body } = reply;
  const json = replyJson(reply);
  const total = isRead ? Number(headers.get("x-total-count")) || undefined : undefined;
  if (json !== undefined) return jsonDocument(json, full, total, sent);
  if (!body.length) return { json: null, brief: { status } };
  const text = plainText(body);
  if (text !== undefined) return { json: text, brief: { body: numberedText("body", text) } };
  const about = { binary: true, content_type: headers.get("content-type"), size: body.length };
  const save = isRead && again(["--output", slot("file")], "to save it");
  return { json: about, brief: about, hints: [save] };
}

/** Adds the status and the headers, for `--include`. */
export function withHead({ status, headers }: Reply, document: Document): Document {
  const head = { status, headers: Object.fromEntries(headers) };
  delete head.headers["set-cookie"];
  return {
    ...document,
    list: undefined,
    json: { ...head, body: document.json },
    brief: { ...head, body: document.json === null ? undefined : document.brief },
  };
}
