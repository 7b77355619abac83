/** Whether a text fits a pattern. */
export type Matcher = (text: string) => boolean;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** A `[` that is left open, or a final `\`, gives a source that does not compile. */
function translate(glob: string, one: string): string {
  let depth = 0;
  const source = glob.replace(/\\(.)|\[(!?)([^\]]+)\]|\*+|./gsu, (mark, literal, not, set) => {
    if (set) {
      return `[${not && "^"}${
        set.replace(/\\(.)|\[/gsu, (all: string, char = all) => escaped(char))
      }]`;
    }
    if (mark.startsWith("*")) return mark === "*" ? `${one}*` : ".*";
    if (mark === "?") return one;
    if (mark === "[" || mark === "\\") return "(?~";
    if (mark === "{") return depth++, "(?:";
    if (depth && mark === "}") return depth--, ")";
    return depth && mark === "," ? "|" : escaped(literal ?? mark);
  });
  // Gitea 1.25 takes a brace that is left open as closed at the end.
  return source + ")".repeat(depth);
}

/**
 * A glob exactly as Gitea reads one: `*`, `?`, `[a-z]`, `[!a]`, `{a,b}`. Only `**` crosses a
 * separator. Undefined where it is malformed, as `[z-a]` is.
 */
export function compileGlob(glob: string, separators = ""): Matcher | undefined {
  try {
    const pattern = new RegExp(`^${translate(glob, `[^${escaped(separators)}]`)}$`, "su");
    return (text) => pattern.test(text);
  } catch {
    return undefined;
  }
}

/** A glob that a caller typed. It also fits the name that is spelt just like it. */
export function globMatcher(glob: string, separators = ""): Matcher {
  const fits = compileGlob(glob, separators);
  return (text) => text === glob || Boolean(fits?.(text));
}

export function isGlob(text: string): boolean {
  return /[*?[]/.test(text);
}
