import { fold } from "../../../core/mod.ts";

/** A stem of three letters counts only where it takes an ending unchanged, as "fix" and "add" do. */
const STEM = "[a-z]{4}|[a-z][aeiou][wxy]|[aeiou][b-df-hj-np-tv-z]{2}";
const ENDING = new RegExp(`(?<=${STEM})(?:e[sd]?|s|ing)$|(?<=[a-z]{3})s$`);

/** The words of a query. What is in double quotes stays one term. */
export function termsOf(query: string): string[] {
  const terms = [...query.matchAll(/["“]([^"”]*)["”]|\S+/g)]
    .map(([word, phrase]) => (phrase ?? word).trim());
  return [...new Set(terms)].filter((term) => term !== "");
}

/** The endings that a stem may have, going by the one it was typed with: "theme" is no "them". */
function endingsOf(stem: string, typed: string): string {
  const plural = /([sxzo]|[cs]h)$/.test(stem) ? "e?s" : "s";
  if (typed === "e" || (typed === "es" && plural === "s")) return "(?:e[sd]?|ing)";
  if (typed.length > 1) return "(?:e[sd]?|s|ing)?";
  return `(?:${plural}|${stem.endsWith("e") ? "d" : "ed"}|ing)?`;
}

/** Whether a text has the term as whole words, the last of them with any plain English ending. */
export function matcher(term: string): (text: string) => boolean {
  const plain = fold(term);
  const literal = (text: string): string =>
    text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  // What looks like an ending may be none, as in "class".
  const stems = new Set([plain, plain.replace(ENDING, "")]);
  const forms = /[a-z]{3}$/.test(plain)
    ? [...stems].map((stem) => literal(stem) + endingsOf(stem, plain.slice(stem.length)))
    : [literal(plain)];
  const before = /^[a-z\d]/.test(plain) ? "(?<![a-z\\d])" : "";
  const after = /[a-z\d]$/.test(plain) ? "(?![a-z\\d])" : "";
  const pattern = new RegExp(`${before}(?:${forms.join("|")})${after}`);
  return (text) => pattern.test(fold(text));
}

/** The spellings that `matcher` takes for a term, for an index that knows only exact words. */
export function formsOf(term: string): string[] {
  const plain = fold(term);
  const stems = [plain, plain.replace(/(?:e[sd]?|s|ing)$/, "")];
  const forms = stems.flatMap((stem) =>
    ["", "s", "es", "e", "d", "ed", "ing"].map((end) => stem + end)
  );
  return [...new Set(forms)].filter(matcher(term));
}
