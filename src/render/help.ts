import {
  beforeDashes,
  type Hint,
  PROGRAM,
  shellWord,
  switchValue,
  type Word,
} from "../core/mod.ts";
import { oneLine } from "./escape.ts";
import { repeatable } from "./repeatable.ts";

/** What a suggested command takes from the call that it follows. */
export interface Call {
  argv: readonly string[];
}

/** This call with a hint's words, which go at its end or in place of one argument. */
function amended(typed: readonly string[], words: readonly Word[], replacing?: string): Word[] {
  // A switch cannot be both off and on.
  const argv = typed.filter((word) => {
    const [flag, value = ""] = word.split("=");
    return !words.includes(flag) || switchValue(value) !== false;
  });
  if (replacing === undefined) return beforeDashes(argv, words);
  const parts = argv.map((word) => /^(?:(--[\w-]+)=)?(.*)$/s.exec(word.trim())!);
  const where = (fits: (value: string) => boolean): number[] =>
    parts.flatMap(([, , value], at) => at > 1 && fits(value) ? [at] : []);
  const exact = where((value) => value === replacing);
  // A ref may have been typed as `origin/main`, `refs/heads/main` or `HEAD`.
  const places = exact.length
    ? exact
    : where((value) => /^@$|(^|\/)HEAD$/.test(value) || value.endsWith(`/${replacing}`));
  // The same word may also be a flag's value.
  const at = places.find((one) => !argv[one - 1].startsWith("-") && !parts[one][1]) ??
    places.at(-1);
  if (at === undefined) return beforeDashes(argv, words);
  return (argv as Word[]).toSpliced(at, 1, ...parts[at][1] ? [parts[at][1]] : [], ...words);
}

function commandLine(hint: Exclude<Hint, { kind: "note" }>, call: Call): string {
  if (hint.kind !== "command") {
    const words = hint.kind === "again"
      ? amended(call.argv, hint.words, hint.replacing)
      : hint.words;
    return [PROGRAM, ...repeatable(words)].map(shellWord).join(" ");
  }
  return [hint.program, ...hint.words].map(shellWord).join(" ");
}

/** The lines of the help block, with a fix first. */
export function helpLines(hints: readonly Hint[], call: Call): string[] {
  const lines = hints.map((hint) => {
    if (hint.kind === "note") return oneLine(hint.text);
    const command = commandLine(hint, call);
    return hint.fix ? `fix: ${command}` : `Run \`${command}\` ${oneLine(hint.why ?? "")}`.trimEnd();
  });
  const isFix = (line: string): boolean => line.startsWith("fix: ");
  return [...new Set([...lines.filter(isFix), ...lines])];
}

export function helpBlock(lines: readonly string[]): string {
  return lines.length ? `help[${lines.length}]:\n${lines.map((l) => `  ${l}\n`).join("")}` : "";
}
