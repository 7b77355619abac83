import { fold, literalPattern } from "../../../core/mod.ts";

// What a word is, for every search. The local match and the server's index get the same spellings.

/** A letter of a script that puts spaces between its words, or a digit. */
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]`;

/** Punctuation before and after a word, but for the signs of `.env`, `#12`, `--force` and `c#`. */
const BEFORE = "(?:[^\\P{P}#@_./\\\\-]|`)";
const AFTER = "(?:[^\\P{P}#_%/]|`)";
/** Only a text until there is a word, since building it looks up Unicode's tables. */
const AROUND = `^[\\p{P}|]+$|^${BEFORE}+|(?<!${AFTER})${AFTER}+$`;

/** What may part the words of a phrase: space, with any punctuation or Markdown around it. */
const GAP = "[\\p{P}`~]*\\s[\\s\\p{P}`~>]*";

/** The letters of a word that takes English endings, as "café" does. */
const LATIN = "a-zß-öø-ɏ";
const LAST_WORD = new RegExp(`^(.*[^${LATIN}]|)([${LATIN}]+)$`, "s");

/** The words of two letters that have a plural. Most others only seem to: "LFS" is no "LF". */
const SHORT = new RegExp(
  `(?:(?<![${LATIN}])(?:pr|mr|id|ip|ui|vm|db|pc|tv|cd|dm|ad)|-(?:do|in|on|op|up))s?$`,
);

/** A text in the form in which words are compared. */
function plain(text: string): string {
  return fold(text).replace(/[‘’]/g, "'");
}

/** A stem may end in the sigma that ends words. The server's index keeps that, so only we drop it. */
function compared(text: string): string {
  return plain(text).replaceAll("ς", "σ");
}

/** Whether a text has a part, even inside a word, and however its lines are wrapped. */
export function hasPart(text: string, part: string): boolean {
  const [whole, wanted] = [text, part].map((one) => compared(one).replace(/\s+/g, " "));
  return whole.includes(wanted);
}

/** Whether this offset of a text lies between two letters of one word. */
export function isInsideWord(text: string, at: number): boolean {
  return at > 0 && new RegExp(`^${LETTER}{2}`, "u").test(text.slice(at - 1));
}

/** The texts of a query, as they were typed. What is in double quotes stays one text. */
export function partsOfQuery(query: string, tidy: (word: string) => string = String): string[] {
  const parts = [...query.matchAll(/\p{Ps}*["“]([^"”]*)["”]|\S+/gu)]
    .map(([word, phrase]) => phrase?.trim() ?? tidy(word));
  return [...new Set(parts)].filter((part) => part !== "");
}

/** The words of a query, without the punctuation around them, unless that is all there is. */
export function termsOf(query: string): string[] {
  const words = partsOfQuery(query, (word) => word.replace(new RegExp(AROUND, "gu"), ""));
  return words.length ? words : partsOfQuery(query);
}

/** An English word with each of its regular endings. */
function inflections(word: string): string[] {
  const stem = word.slice(0, -1);
  if (/[^aeiou]y$/.test(word)) return [word, `${stem}ies`, `${stem}ied`, `${word}ing`];
  if (word.endsWith("e")) {
    // The "e" may always stay, as in "queueing". Without a vowel left it must: "thing" is no "the".
    const dropped = /[aiouy]|e[^e]/.test(stem) ? [`${stem.replace(/i$/, "y")}ing`] : [];
    // "seed" and "feed" are words of their own.
    const past = /^.ee$/.test(word) ? [] : [`${word}d`];
    return [word, `${word}s`, ...past, `${word}ing`, ...dropped];
  }
  // A last consonant may double, as in "commit". In one syllable it must: "hoping" is no "hop".
  const doubles = /([^aeiou]|qu)[aeiou][bdglmnprt]$|[aeiou].*ic$/.test(word);
  const doubled = doubles ? [word + word.at(-1)!.replace("c", "k")] : [];
  const stems = doubled.length && /^[^aeiou]+..$/.test(word) ? doubled : [word, ...doubled];
  const plurals = /([sxzo]|[cs]h)$/.test(word) ? ["s", "es"] : ["s"];
  return [
    word,
    ...plurals.map((end) => word + end),
    ...stems.flatMap((one) => [`${one}ed`, `${one}ing`]),
  ];
}

/** The spellings of a term: its last word with any regular English ending, in place of its own. */
export function formsOf(term: string): string[] {
  const [, lead, word] = LAST_WORD.exec(plain(term)) ?? [, "", ""];
  if (SHORT.test(lead + word)) return ["", "s"].map((end) => lead + word.slice(0, 2) + end);
  if (word.length < 3) return [plain(term)];
  // Without a vowel before it, what looks like an ending is none, as in "thing" and "speed".
  const stem = word.replace(/(?<=[aeiouy].*)(?:(?<!e)ed|ing|es)$|s$/, "");
  const bases = [
    stem,
    `${stem}e`,
    stem.slice(0, -1),
    stem.replace(/i$/, "y"),
    stem.replace(/y$/, "ie"),
  ]
    .filter((base) => base.length > 2 && inflections(base).includes(word));
  // The word may be a base itself, as "class" and "embed" are.
  return [...new Set([word, ...bases].flatMap(inflections))].map((form) => lead + form);
}

/** Whether a text has one of the term's spellings as whole words. Other scripts' endings are free. */
export function matcher(term: string): (text: string) => boolean {
  const forms = formsOf(term).map((form) =>
    literalPattern(compared(form)).replace(/(?:(?<=\w)[,:;])?\s+/g, GAP)
  );
  const before = new RegExp(`^${LETTER}`, "u").test(plain(term)) ? `(?<!${LETTER})` : "";
  const after = new RegExp(String.raw`[\p{sc=Latin}\d]$`, "u").test(plain(term))
    ? `(?!${LETTER})`
    : "";
  const pattern = new RegExp(`${before}(?:${forms.join("|")})${after}`, "u");
  return (text) => pattern.test(compared(text));
}
