import {
  type AxiError,
  fold,
  invalid,
  note,
  type Param,
  parsePlace,
  quoted,
  type Reference,
  sameName,
  texts,
  UnknownQualifier,
} from "../../../core/mod.ts";
import type { ItemQuery } from "./query.ts";
import { termsOf } from "./words.ts";

// Gitea would look for GitHub's qualifiers and operators as text, and find nothing.

/** Any other `a:b` is text. */
const QUALIFIER =
  /^-?(is|in|no|has|state|type|labels?|milestones?|authors?|assignees?|mentions?|title|body|since|until|commenter|involves|repo|org|user|owner|language|topic|archived|fork|stars|forks|size|license|pushed|created|updated|closed|merged|comments|draft|head|base|([a-z]+-)?review(ed)?(-[a-z]+)?|status|linked|blocked-by|blocking|parent-issue|team|reactions|interactions|project|reason|sort|hash|committer|author-date|committer-date)$/;
/** Text in double quotes. The inch mark of `27"` opens none. */
const PHRASE = /(?<!\d)"[^"]*"/g;
/** The spaces of `2027-01-31 09:00 +0100`, which do not end a qualifier's value. */
const IN_TIME = /(?<=\d{4}[-/.]\d\d?[-/.]\d\d?) (?=\d\d?:\d\d)|(?<=\d:\d\d) (?=[+-]\d\d|UTC\b)/;
/**
 * A phrase, a qualifier whose value may be a list with quoted parts, or an operator. It is only a
 * text until there is a search, since building it looks up Unicode's tables.
 */
const TOKEN = [
  PHRASE.source,
  String.raw`(?<!\S)(\(*[A-Za-z-]+):((?![:\s])(?:${PHRASE.source}|${IN_TIME.source}|\S)+)`,
  String.raw`(?<!\S)(?:OR|NOT|AND|-${PHRASE.source})(?!\S)`,
  String.raw`(?<!\S)(?:-\p{L}[\p{Ll}\p{Lo}\p{M}]{2,}|[\p{sc=Latin}\p{M}\w]+\*)(?!\S)`,
].join("|");
/** GitHub's limit too. Each side is a search of its own. */
const MOST_ORS = 5;
const SYNONYMS: Readonly<Record<string, string>> = { org: "owner", user: "owner" };

export interface Qualifier {
  typed: string;
  key: string;
  value: string;
}

/** What was typed to search for, with GitHub's qualifiers taken out. `repo:` gives its place. */
export interface SearchText extends Reference {
  terms: string[];
  qualifiers: Qualifier[];
  /** A qualifier's key that a space parts from its value, and that is therefore a term. */
  looseKey?: string;
  /** What a caller has made of qualifiers that `readQuery` does not know. */
  test?: ItemQuery["test"];
  /** What follows each `OR`. */
  or?: SearchText[];
}

/** The error for a qualifier or an operator that cannot be applied. */
export function cannotApply(typed: string, known: readonly string[]): AxiError {
  return new UnknownQualifier(
    quoted(typed),
    note(
      `Qualifiers: ${known.filter((key) => key !== "OR").join(", ")}. In double quotes it is text`,
    ),
  );
}

/** These say where to look, so they hold on both sides of an `OR`. */
function isForAllSides({ key }: Qualifier): boolean {
  return /^(repo|owner|-?is|type|state|in|sort)$/.test(key);
}

/** The text between each `OR`. */
function sidesOf(text: string, known: readonly string[]): string[] {
  const bare = text.replace(PHRASE, (phrase) => "_".repeat(phrase.length));
  const ors = known.includes("OR") ? [...bare.matchAll(/(?<!\S)OR(?!\S)/g)] : [];
  const cuts = ors.map(({ index }) => index!);
  if (cuts.length && /(?<!\S)\(/.test(bare)) {
    throw invalid(
      'The search cannot apply "OR" together with parentheses',
      note("Write each alternative in full, as in `a c OR b c`. In double quotes they are text"),
    );
  }
  if (cuts.length > MOST_ORS) throw invalid(`A search takes OR at most ${MOST_ORS} times`);
  return [-2, ...cuts].map((from, at) => text.slice(from + 2, cuts[at]));
}

/** Whether a match of `TOKEN` only looks like a qualifier, as `std:io` does. */
function isText(key: string | undefined): boolean {
  return Boolean(key) && !QUALIFIER.test(fold(key!).replace(/^\(+/, ""));
}

function readSide(
  text: string,
  known: readonly string[],
): Pick<SearchText, "terms" | "qualifiers"> {
  const qualifiers: Qualifier[] = [];
  const rest = text &&
    text.replace(new RegExp(TOKEN, "gu"), (typed, given: string = "", value: string = "") => {
      if (typed[0] === '"' || isText(given)) return typed;
      if (typed === "AND" && text.trim() !== typed) return "";
      const key = SYNONYMS[fold(given)] ?? fold(given);
      if (!known.includes(key)) throw cannotApply(typed, known);
      if (!/[^\s",]/.test(value)) throw invalid(`${given}: must not be empty`);
      qualifiers.push({ typed, key, value: value.replaceAll('"', "") });
      return "";
    });
  return { terms: termsOf(rest), qualifiers };
}

/** Reads a search's text. Of the qualifiers, `known` are kept and the others refused. */
export function searchParam(base: Param<unknown>, known: readonly string[]): Param<SearchText> {
  return {
    ...base,
    refers: true,
    read(values, { name }): SearchText {
      const label = values.join(" ");
      if (label && !termsOf(label).length) throw invalid(`${name} must not be empty`);
      const straight = label.replace(/“([^"”]*)”/g, '"$1"');
      const sides = sidesOf(straight, known).map((side) => readSide(side, known));
      const shared = sides.flatMap(({ qualifiers }) => qualifiers.filter(isForAllSides));
      const repo = oneName("repository", ...valuesOf({ qualifiers: shared }, "repo"));
      const place = repo === undefined ? undefined : parsePlace(repo, "repo:");
      const looseKey = straight.replace(PHRASE, "").match(/\S+(?=:\s)/g)?.find((key) =>
        known.includes(fold(key))
      );
      const [first, ...or] = sides.map(({ terms, qualifiers }) => {
        const own = qualifiers.filter((one) => !isForAllSides(one));
        if (sides.length > 1 && !terms.length && !own.length) {
          throw invalid(
            'The search cannot apply "OR" to a side without words or a filter of its own',
            note("is:, state:, type:, in:, sort:, repo: and owner: apply to all sides"),
          );
        }
        return { place, label, terms, looseKey, qualifiers: [...shared, ...own] };
      });
      return or.length ? { ...first, or } : first;
    },
  };
}

/** Gives `"stack trace"` and `label:"help wanted"` back the quotes that a shell took. */
function requoted(word: string): string {
  const isPhrase = /\S\s+\S/.test(word) && !/["“”]/.test(word) &&
    [...word.matchAll(new RegExp(TOKEN, "gu"))].every(([, key]) => isText(key));
  if (isPhrase) return `"${word}"`;
  const [, key, names] = /^(-?label:|milestone:)([^"]+)$/i.exec(word) ?? [];
  // A name may have a colon, as `type: bug` does, but no further qualifier.
  if (!key || /\s[a-z-]+:\S/i.test(names)) return word;
  return key + names.replace(/[^,]+/g, (name) => /\s/.test(name) ? `"${name}"` : name);
}

/** The positional words of a `search` verb. A lone argument is a whole query, as a `--search` is. */
export function queryArg(known: readonly string[]): Param<SearchText> {
  const param = searchParam(
    texts('Words that must all occur; "a phrase"', { label: "query" }),
    known,
  );
  return {
    ...param,
    read: (words, source) => param.read(words.length > 1 ? words.map(requoted) : words, source),
  };
}

export function valuesOf({ qualifiers }: Pick<SearchText, "qualifiers">, key: string): string[] {
  return qualifiers.flatMap((one) => one.key === key ? one.value : []);
}

/** The names of each such qualifier. A comma separates them, unless it is in quotes. */
export function listsOf({ qualifiers }: SearchText, key: string): string[][] {
  return qualifiers.filter((one) => one.key === key).map(({ typed }) =>
    typed.slice(key.length + 1).match(new RegExp(`(?:${PHRASE.source}|[^,])+`, "g"))!
      .map((name) => name.replaceAll('"', "")).filter((name) => name.trim())
  );
}

/** `oneOf`, for names in which letter case does not count. */
export function oneName(name: string, ...values: (string | undefined)[]): string | undefined {
  const given = values.filter((value) => value !== undefined);
  return oneOf(name, ...given.map((value) => given.find((one) => sameName(one, value))));
}

/** The one value that a flag and its qualifiers give between them. */
export function oneOf<T>(name: string, ...values: (T | undefined)[]): T | undefined {
  const given = [...new Set(values)].filter((value) => value !== undefined);
  if (given.length < 2) return given[0];
  throw invalid(`The ${name} is both ${given.map((one) => quoted(String(one))).join(" and ")}`);
}
