import { unlessThrown } from "../error.ts";

/** Whether a text fits a pattern. */
export type Matcher = (text: string) => boolean;

/** The source of a regular expression that matches just this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** A `[` that is left open, or a final `\`, gives a source that does not compile. */
function translate(glob: string, one: string): string {
  let depth = 0;
  const source = glob.replace(/\\(.)|\[(!?)([^\]]+)\]|\*+|./gsu, (mark, literal, not, set) => {
    if (set) {
      const plain = (all: string, char = all): string => literalPattern(char);
      return `[${not && "^"}${set.replace(/\\(.)|\[/gsu, plain)}]`;
    }
    if (mark.startsWith("*")) return mark === "*" ? `${one}*` : ".*";
    if (mark === "?") return one;
    if (mark === "[" || mark === "\\") return "(?~";
    if (mark === "{") return depth++, "(?:";
    if (depth && mark === "}") return depth--, ")";
    return depth && mark === "," ? "|" : literalPattern(literal ?? mark);
  });
  // Gitea 1.25 takes a brace that is left open as closed at the end.
  return source + ")".repeat(depth);
}

/**
 * A glob exactly as Gitea reads one: `*`, `?`, `[a-z]`, `[!a]`, `{a,b}`. Only `**` crosses a
 * separator. Undefined where it is malformed, as `[z-a]` is.
 */
export function compileGlob(glob: string, separators = ""): Matcher | undefined {
  const source = translate(glob, `[^${literalPattern(separators)}]`);
  const pattern = unlessThrown(() => new RegExp(`^${source}$`, "su"));
  return pattern && ((text) => pattern.test(text));
}

/** A glob that a caller typed. It also fits the name that is spelt just like it. */
export function globMatcher(glob: string): Matcher {
  const fits = compileGlob(glob);
  return (text) => text === glob || Boolean(fits?.(text));
}

export function isGlob(text: string): boolean {
  return /[*?[]/.test(text);
}
