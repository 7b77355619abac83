import { AxiError, invalid, quoted } from "../error.ts";
import { fix, note } from "../hint.ts";
import { LIMITS } from "../limits.ts";
import { splitNames } from "../text/names.ts";
import { type Param, type Reference, referring, required, wholeNumber } from "./param.ts";
import { parsePlace, placeOf, webUrl } from "../place.ts";

type Kind = "issue" | "PR";

/** The branch that a PR is from. Without an owner it is the repository's own. */
export interface Head {
  owner: string | undefined;
  branch: string;
}

/** An issue or a PR by its number. `comment` is the one that its URL points at. */
export interface ItemReference extends Reference {
  number: number;
  comment?: number;
}

/** A PR by its head branch. */
export interface HeadReference extends Reference {
  head: Head;
}

/** A PR as the caller named it. Undefined means that of the checkout. */
export type PullTarget = ItemReference | HeadReference | undefined;

/** An argument that is wrong, with the one that was meant. The parser suggests the whole call. */
export class Misspelt extends AxiError {
  constructor(message: string, readonly given: string, readonly meant: string) {
    super("VALIDATION_ERROR", message);
  }
}

/** Reads `branch` or `owner:branch`. Git allows no colon in a branch's name. */
export function parseHead(text: string): Head {
  const [, owner, branch] = /^(?:([^:]+):)?(?:refs\/heads\/)?(.*)$/s.exec(text.trim())!;
  return { owner, branch };
}

export function spellHead({ owner, branch }: Head): string {
  return owner ? `${owner}:${branch}` : branch;
}

/** A reference to an item of the call's own repository. */
export function byNumber(number: number): ItemReference {
  return { place: undefined, label: number, number };
}

/** Reads `12`, `#12`, `owner/name#12` or an item's URL. Anything else gives undefined. */
export function parseItem(value: string, name: string): ItemReference | undefined {
  const url = webUrl(value);
  if (url) {
    const parts = placeOf(url, "/(issues|pulls?)/(\\d+)(?:\\.diff|\\.patch|/.*)?");
    if (!parts) throw invalid(`${quoted(url.href)} is not the URL of an issue or a PR`);
    const [kind, digits] = parts.found;
    if (kind === "pull") {
      const meant = url.href.replace(`/pull/${digits}`, `/pulls/${digits}`);
      throw new Misspelt("The server's PR URLs have /pulls/, not /pull/", value, meant);
    }
    const comment = Number(/^#issuecomment-(\d+)(:~:|$)/.exec(url.hash)?.[1]) || undefined;
    return { ...byNumber(wholeNumber(digits, name)), place: parts.place, comment };
  }
  const [, repo, digits] = /^(?:([\w.-]+\/[\w.-]+)?[#!])?(\d+)$/.exec(value.trim()) ?? [];
  if (digits === undefined) return undefined;
  const place = repo ? parsePlace(repo, name) : undefined;
  return { ...byNumber(wholeNumber(digits, name)), place };
}

function strictItem(kind: Kind, value: string, name: string): ItemReference {
  const found = parseItem(value, name);
  if (found) return found;
  const noun = kind === "PR" ? "pr" : "issue";
  throw invalid(`Invalid ${kind} number: ${quoted(value)}`, fix([noun, "list"]));
}

/** A branch may be called `1e1` or `1.5`, but a caller who types that has mistyped a number. */
function itemOrHead(value: string, name: string): ItemReference | HeadReference {
  return /^\s*([#+-]|\d+(e\d+|\.\d+)\s*$|0x\d+\s*$)/i.test(value)
    ? strictItem("PR", value, name)
    : parseItem(value, name) ?? { place: undefined, label: value.trim(), head: parseHead(value) };
}

function several<T extends Reference>(
  help: string,
  parse: (value: string, name: string) => T,
): Param<readonly T[]> {
  return {
    help,
    label: "number",
    refers: true,
    schema: { type: "array", items: { type: ["integer", "string"] } },
    read(values, { name }): T[] {
      const words = values.flatMap((value) =>
        /^[\s#\d,]+$/.test(value) ? splitNames(value.split(/\s+/)) : value
      );
      if (words.length > LIMITS.targets) {
        throw invalid(`${words.length} targets are too many: the limit is ${LIMITS.targets}`);
      }
      if (values.length && !words.length) throw invalid(`${name} needs a number`);
      return words.map((value) => parse(value, name));
    },
  };
}

/** An issue or a PR: `12`, `#12` or its URL, which then also names the repository. */
export function item(kind: Kind, help = `The ${kind}'s number or URL`): Param<ItemReference> {
  const base = referring(help, "number", (value, name) => strictItem(kind, value, name));
  return required(base, `Missing ${kind} number`);
}

/** One `item` or more, for `each`. */
export function items(kind: Kind, help = "Numbers or URLs"): Param<readonly ItemReference[]> {
  const base = several(help, (value, name) => strictItem(kind, value, name));
  return { ...base, required: `Missing ${kind} number` };
}

/** A PR by number or URL, or by the name of its head branch. */
export function pullTarget(): Param<PullTarget> {
  return referring(
    "Number, URL or head branch; by default the current branch",
    "number",
    itemOrHead,
  );
}

/** The same for a verb that the current branch would not suit. */
export function namedPull(): Param<NonNullable<PullTarget>> {
  return required({ ...pullTarget(), help: "Number, URL or head branch" }, "Missing PR number");
}

/** Any number of `pullTarget`s, for `each`. */
export function pullTargets(): Param<readonly NonNullable<PullTarget>[]> {
  return several("Numbers, URLs or head branches", itemOrHead);
}

/** The targets of a write. Beside a number, a word is more likely the rest of an unquoted value. */
export function pullsToChange(): Param<readonly NonNullable<PullTarget>[]> {
  const base = pullTargets();
  return {
    ...base,
    help: "Numbers or URLs, or else head branches",
    async read(values, source): Promise<readonly NonNullable<PullTarget>[]> {
      const targets = await base.read(values, source);
      const heads = targets.filter((target) => "head" in target);
      if (!heads.length || heads.length === targets.length) return targets;
      throw invalid(
        `Unexpected argument ${quoted(String(heads[0].label))}: give numbers or branches, not both`,
        note("Quote a value that has spaces, and join names with commas"),
      );
    },
  };
}
