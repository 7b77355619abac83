import { beforeDashes, type Hint, PROGRAM, shellWord, type Word } from "../core/mod.ts";
import { oneLine } from "./escape.ts";
import { repeatable } from "./repeatable.ts";

/** What a suggested command takes from the call that it follows. */
export interface Call {
  argv: readonly string[];
}

/** This call with a hint's words, which go at its end or in place of one argument. */
function amended(argv: readonly string[], words: readonly Word[], replacing?: string): Word[] {
  const places = argv.flatMap((word, at) => at > 1 && word.trim() === replacing ? [at] : []);
  // The same word may also be a flag's value.
  const at = places.find((one) => !argv[one - 1].startsWith("-")) ?? places.at(-1);
  return at === undefined ? beforeDashes(argv, words) : (argv as Word[]).toSpliced(at, 1, ...words);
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
