/** One setting. Its key is `section.subsection.name`, in which only the subsection has case. */
export type Setting = readonly [key: string, value: string];

const SECTION = /\s*\[\s*([\w.-]+)(?:\s+"((?:[^"\\\n]|\\.)*)")?\s*\]/y;
const NAME = /\s*([a-z][a-z0-9-]*)[ \t]*(=?)[ \t]*/iy;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", b: "\b", "\n": "" };

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function readValue(text: string, from: number): { value: string; end: number } {
  let [value, spaces, inQuotes, at] = ["", "", false, from];
  for (; at < text.length && text[at] !== "\n"; at++) {
    const char = text[at];
    if (!inQuotes && (char === "#" || char === ";")) break;
    if (!inQuotes && (char === " " || char === "\t")) {
      if (value) spaces += char;
      continue;
    }
    value += spaces;
    spaces = "";
    if (char === '"') inQuotes = !inQuotes;
    else value += char === "\\" ? ESCAPES[text[++at]] ?? text[at] ?? "" : char;
  }
  return { value, end: at };
}

/** Reads a Git config file into its settings, in order. A line that is none is skipped. */
export function parseGitConfig(source: string): Setting[] {
  const text = source.replaceAll("\r\n", "\n");
  const settings: Setting[] = [];
  let section = "";
  for (let at = 0; at < text.length;) {
    const header = matchAt(SECTION, text, at);
    if (header) {
      const inner = header[2] === undefined ? "" : `.${header[2].replace(/\\(.)/g, "$1")}`;
      section = header[1].toLowerCase() + inner;
      at += header[0].length;
      continue;
    }
    const name = matchAt(NAME, text, at);
    if (name) {
      const { value, end } = readValue(text, at + name[0].length);
      settings.push([`${section}.${name[1].toLowerCase()}`, name[2] ? value : "true"]);
      at = end;
    }
    at += matchAt(/[^\n]*\s*/y, text, at)?.[0].length || 1;
  }
  return settings;
}

/** The spelling of a key that `parseGitConfig` gives. */
export function settingKey(key: string): string {
  return key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());
}
