import { invalid, quoted } from "./error.ts";
import { type Param, type Place, type Reference, referring, type RepoName } from "./flags/param.ts";

/** `owner/name`. */
export function fullNameOf({ owner, name }: RepoName): string {
  return `${owner}/${name}`;
}

/** The value as a web address without credentials, or undefined if it is none. */
export function webUrl(value: string): URL | undefined {
  if (!/^https?:\/\//i.test(value.trim())) return undefined;
  if (!URL.canParse(value.trim())) throw invalid("The URL is malformed");
  return Object.assign(new URL(value.trim()), { username: "", password: "" });
}

/** A word of a command line, less the user and the password if it is a web address. */
export function withoutCredentials(word: string): string {
  return word.replace(/^((?:--\w+=)?https?:\/\/)[^/\s]*@/i, "$1");
}

/** The `key=` or `Header:` of a word of `api`, where its value must not be printed. */
export function secretKeyOf(pair: string, line: readonly string[]): string | undefined {
  const [key = ""] = /^[^=:]*[=:]/.exec(pair) ?? [];
  const isSecret = /secret|token|passw|auth(?!or(?!iz))|key(?!word)|cookie/i.test(key) ||
    line.some((word) => /\bsecrets\//.test(word));
  return isSecret && key || undefined;
}

/**
 * Splits a URL's path into the repository and what `rest` captures after it.
 * `rest` is a pattern such as `/(issues|pulls)/(\d+)`.
 */
export function placeOf(url: URL, rest: string): { place: Place; found: string[] } | undefined {
  const match = new RegExp(`^(.*?)/([\\w.-]+)/([\\w.-]+?)(?:\\.git)?${rest}$`).exec(url.pathname);
  if (!match) return undefined;
  const [, prefix, owner, name, ...found] = match;
  return { place: { server: new URL(url.origin + prefix), owner, name }, found };
}

/** Reads `owner/name`, `host/owner/name` or a repository's URL. */
export function parsePlace(value: string, name: string): Place {
  const given = value.trim().replace(/\/$/, "");
  const hosted = /^[\w.-]+(:\d+)?(\/[\w.-]+){2,}$/.test(given);
  const url = webUrl(hosted ? `https://${given}` : given);
  const [, owner, repo] = /^([\w.-]+)\/([\w.-]+?)(?:\.git)?$/.exec(given) ?? [];
  const place = url ? placeOf(url, "")?.place : owner ? { owner, name: repo } : undefined;
  if (!place || [place.owner, place.name].some((part) => /^\.\.?$/.test(part))) {
    throw invalid(`${name} must be owner/name, not ${quoted(url?.href ?? value)}`);
  }
  return place;
}

/** A positional `owner/name` or URL that stands for `--repo`. */
export function repoTarget(help = "owner/name or URL"): Param<Reference | undefined> {
  return referring(
    help,
    "repo",
    (value, name) => ({ place: parsePlace(value, name), label: value }),
  );
}
