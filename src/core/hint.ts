import { octalEscape } from "./text/text.ts";

/** A word of a suggested command. A text is quoted for the shell; a `bare` one is not. */
export type Word = string | number | { bare: string };

/** One line of the help block. */
export type Hint =
  | { kind: "note"; text: string }
  | { kind: "command"; program: string; words: readonly Word[]; why?: string; fix?: boolean }
  | { kind: "retype"; words: readonly Word[]; why?: undefined; fix: true }
  | { kind: "again"; words: readonly Word[]; why?: string; fix?: boolean; replacing?: string };

export const PROGRAM = "tea-axi";

/** A place in a suggested command that the caller fills in. */
export function slot(name: string): Word {
  return { bare: `<${name}>` };
}

/** Joins two commands of one suggestion. */
export const AND: Word = { bare: "&&" };

/** Suggests a tea-axi command. Render adds the `-r` and `-l` that this call needed. */
export function hint(words: readonly Word[], why: string): Hint {
  return { kind: "command", program: PROGRAM, words, why };
}

/** Names the tea-axi command that mends an error. */
export function fix(words: readonly Word[]): Hint {
  return { kind: "command", program: PROGRAM, words, fix: true };
}

/** Names a command of another program (`tea`, `git`) that mends an error. */
export function fixWith(program: string, words: readonly Word[]): Hint {
  return { kind: "command", program, words, fix: true };
}

/** Suggests this very call with more words. Without `why`, it is the fix of an error. */
export function again(words: readonly Word[], why?: string): Hint {
  return { kind: "again", words, why, fix: why === undefined };
}

/** Suggests this very call with another target. `given` is the one that was typed, if any. */
export function retarget(given: Word | undefined, meant: Word, why: string): Hint {
  return { kind: "again", words: [meant], why, replacing: given?.toString() };
}

/** Names the command line that was meant, exactly as it is given. */
export function retype(words: readonly Word[]): Hint {
  return { kind: "retype", words, fix: true };
}

/** A help line that is no command. */
export function note(text: string): Hint {
  return { kind: "note", text };
}

/** Adds words to a command line, where a `--` cannot turn them into arguments. */
export function beforeDashes<W extends Word>(line: readonly W[], more: readonly W[]): W[] {
  const dashes = line.findIndex((word) => word === "--");
  return line.toSpliced(dashes < 0 ? line.length : dashes, 0, ...more);
}

/** Spells a word so that a shell hands it over unchanged, on one line and without a backtick. */
export function shellWord(word: Word): string {
  if (typeof word === "object") return word.bare;
  const text = String(word).toWellFormed();
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text)) return text;
  if (!/[\0-\x1f\x7f-\x9f\u2028\u2029`]/u.test(text)) return `'${text.replaceAll("'", `'\\''`)}'`;
  return `$'${text.replace(/[\0-\x1f\x7f-\x9f\u2028\u2029`'\\]/gu, octalEscape)}'`;
}

export function addLogin(url?: string): Hint {
  const address = url?.replace(/\/$/, "") ?? slot("url");
  return fixWith("tea", ["logins", "add", "--url", address, "--token", slot("token")]);
}
