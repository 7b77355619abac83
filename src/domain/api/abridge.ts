import { clipped, CUT, isList, isRecord, numberedText, Shown, type Value } from "../../core/mod.ts";
import { fromBase64 } from "../../gitea/git/base64.ts";
import { plainText } from "../../gitea/git/content.ts";

// How a reply is shortened for reading. `--json` and `-q` see it whole.

type Members = Record<string, unknown>;

/** The keys that say which thing an object is. */
const IDENTITY = ["id", "number", "login", "full_name", "name", "title", "path", "ref", "sha"];

/** False for a big integer too, which stands in an object. */
function hasMembers(value: unknown): value is Members {
  return isRecord(value) && !(value instanceof Shown);
}

function base64Text(content: unknown): string | undefined {
  try {
    return typeof content === "string" ? plainText(fromBase64(content)) : undefined;
  } catch {
    return undefined;
  }
}

/** Puts the text of each Base64 content in its place. With `asLines`, the outermost is a block. */
export function withTexts(value: unknown, asLines: boolean): unknown {
  if (isList(value)) return value.map((item) => withTexts(item, false));
  if (!hasMembers(value)) return value;
  const key = value.encoding === "base64" ? "content" : "content_base64";
  const text = base64Text(value[key]);
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, inner]) => {
      if (text === undefined) return [[name, withTexts(inner, false)]];
      if (name === key) return [["content", asLines ? numberedText("content", text) : text]];
      return name === "encoding" ? [] : [[name, inner]];
    }),
  );
}

/** Gitea repeats a whole user or repository wherever one is meant, which is most of a reply. */
export function abridged(value: unknown, nested = false): Value {
  if (typeof value === "string") return clipped(value, CUT.value);
  if (isList(value)) return value.map((item) => abridged(item, nested));
  if (!hasMembers(value)) return value as Value;
  if (nested && "avatar_url" in value) {
    const name = "clone_url" in value ? value.full_name : value.login;
    if (typeof name === "string") return name;
  }
  // A list is the payload of a wrapper such as a search's, so its items stay whole.
  const isWrapper = !nested && ("ok" in value || "total_count" in value);
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, abridged(inner, !isWrapper)]),
  );
}

function identityOf(value: unknown): unknown {
  if (isList(value)) return value.map(identityOf);
  if (!hasMembers(value)) return value;
  if ("avatar_url" in value) return abridged(value, true);
  const keys = IDENTITY.filter((key) => value[key]);
  return keys.length
    ? Object.fromEntries(keys.map((key) => [key, value[key]]))
    : briefly(value, []);
}

/**
 * The reply to a write, without what is empty, its times and all links but one. What was `sent`
 * stays, to be checked. So does any other text, since a new token is given only once.
 */
export function briefly(value: unknown, sent: readonly string[]): unknown {
  if (isList(value)) return value.map((item) => briefly(item, sent));
  if (!hasMembers(value)) return value;
  const link = value.html_url ? "html_url" : "url";
  const says = ([key, inner]: [string, unknown]): boolean =>
    Boolean(isList(inner) ? inner.length : inner) &&
    (key === link || !/(^|_)(url|links|at)$/.test(key));
  const kept = Object.entries(value).filter((entry) => sent.includes(entry[0]) || says(entry));
  if (!kept.length) return value;
  return Object.fromEntries(kept.map(([key, inner]) => [
    key,
    sent.includes(key) && typeof inner === "string" ? clipped(inner, CUT.body) : identityOf(inner),
  ]));
}
