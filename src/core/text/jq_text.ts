/** A program without its comments and the text of its strings. What a string interpolates stays. */
export function codeOf(program: string): string {
  const open: ("string" | "bracket")[] = [];
  let code = "";
  for (let at = 0; at < program.length; at++) {
    const char = program[at];
    if (open.at(-1) === "string") {
      if (char === '"') open.pop();
      else if (char !== "\\" || program[++at] !== "(") continue;
      else open.push("bracket");
      code += program[at];
    } else if (char === "#") at = `${program}\n`.indexOf("\n", at) - 1;
    else {
      if (char === '"' || char === "(") open.push(char === '"' ? "string" : "bracket");
      if (char === ")") open.pop();
      code += char;
    }
  }
  return code;
}

/** A key that is spelt as a string: `."a"`, `.["a"]`, `has("a")` or `getpath(["a"])`. */
const QUOTED_KEY = /\.\[\s*"(\w+)"\s*\]|(?:\.|\bhas\(|\bgetpath\(\[)\s*"(\w+)"/g;
/** What only an array can be given to. */
const OF_ARRAY = /(?<![\w\])?"])\.\[|\b(map|[a-z]+_by)\(/;

/**
 * A program's code before it first reads one of these keys, or undefined if it never does. A word
 * in a string is no such key, and neither is one that the program gives to an object of its own.
 */
export function beforeKey(program: string, keys: readonly string[]): string | undefined {
  const code = codeOf(program.replace(QUOTED_KEY, ".$1$2"));
  const key = `(${keys.join("|")})`;
  const at = code.search(new RegExp(`\\.${key}\\b|[{,]\\s*${key}\\s*[,}]`));
  return at < 0 ? undefined : code.slice(0, at);
}

/** Whether a program reads one of these keys before it takes its input for an array. */
export function readsKey(program: string, keys: readonly string[]): boolean {
  const before = beforeKey(program, keys);
  return before !== undefined && !OF_ARRAY.test(before);
}
