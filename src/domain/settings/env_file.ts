import type { ParsedEnvSpecConfigItem, ParsedEnvSpecFile } from "@env-spec/parser";
import {
  type AxiError,
  type Context,
  each,
  fileText,
  invalid,
  LIMITS,
  note,
  type Outcome,
  text,
  word,
} from "../../core/mod.ts";
import { demand } from "../../gitea/capabilities.ts";
import { checkedName, checkUnreserved, type Scope, scopeFlags } from "./scope.ts";

// No message quotes the file, since any part of it may be a secret.

/** One name with its value. */
export interface Assignment {
  name: string;
  value: string;
}

/**
 * The parser refuses a line of only spaces, and reads `# @word` as an instruction. This mark makes
 * plain comments of both, and is taken out of values again. No text file has a NUL.
 */
const COMMENT_MARK = "#\0";

/** The parser would take a backslash before a closing single quote for an escape. The mark parts them. */
const AFTER_LAST_BACKSLASH = /(?='(?:[ \t]+#.*|[ \t]*)$)(?<==[ \t]*'[^'\n]*\\)/gm;

async function parsed(text: string): Promise<ParsedEnvSpecFile> {
  const { parseEnvSpecDotEnvFile } = await import("@env-spec/parser");
  try {
    return parseEnvSpecDotEnvFile(
      text.replace(/\r\n?/g, "\n").replace(/^(?=[ \t]+$)|(?<=^|\s)(?=#[ \t]*@)/gm, COMMENT_MARK)
        .replace(AFTER_LAST_BACKSLASH, COMMENT_MARK),
    );
  } catch (thrown) {
    const line = (thrown as { location?: { start: { line: number } } }).location?.start.line;
    throw invalid(
      `${line ? `Line ${line}` : "A line"} of --env-file is not NAME=value`,
      note("Close every quote, and start a comment with #"),
    );
  }
}

/** Refuses what readers of such files disagree on, since a wrong secret cannot be seen later. */
function assignment(
  { key, value, data }: ParsedEnvSpecConfigItem,
  at: number,
  file: string,
): Assignment {
  const name = checkedName(key, `Name ${at + 1} of --env-file`);
  const unclear = (what: string): AxiError =>
    invalid(`The value of ${name} ${what}`, note("Put it in single quotes to keep it as it is"));
  if (value && !("unescapedValue" in value)) {
    throw unclear("has a $ or a call, which is not expanded");
  }
  const raw = String(value?.data.rawValue ?? "");
  const quote = value?.data.quote;
  // The parser keeps the space before a comment only in a value without quotes.
  if (data.postComment && /\S$/.test(raw) && (!quote || file.includes(`${raw}#`))) {
    throw unclear("has a #, which may start a comment");
  }
  if (quote === "'" && raw.includes("\\'")) {
    throw invalid(
      `The value of ${name} has a backslash before a quote, which programs read in different ways`,
      note("Put a value that has ' in double quotes"),
    );
  }
  if (quote === "`") throw unclear("is in backticks");
  // A shell drops it before the first three, and dotenv readers make control characters of the rest.
  if (quote === '"' ? /\\[\\`\nabfrtv]/.test(raw) : !quote && raw.includes("\\")) {
    throw unclear("has a backslash, which programs read in different ways");
  }
  // The parser would make numbers and switches of plain words.
  const text = quote ? String(value?.unescapedValue).replaceAll(COMMENT_MARK, "") : raw.trim();
  if (text === "") {
    throw invalid(`The value of ${name} is empty, and the server stores no empty value`);
  }
  return { name, value: text };
}

/** The pairs of an env file, all checked. */
async function envAssignments(text: string): Promise<Assignment[]> {
  const { configItems } = await parsed(text);
  if (!configItems.length) throw invalid("--env-file has no NAME=value");
  if (configItems.length > LIMITS.targets) {
    throw invalid(`--env-file has over ${LIMITS.targets} names`);
  }
  const all = configItems.map((item, at) => assignment(item, at, text));
  const twice = all.find((one) =>
    all.some(({ name, value }) => name === one.name && value !== one.value)
  );
  if (twice) throw invalid(`--env-file gives ${twice.name} two values`);
  for (const { name } of all) checkUnreserved(name);
  return all;
}

/** What a `set` is to store: an env file's pairs, or one name with `--body` or else stdin. */
export async function assignmentsOf(
  { name, body, envFile }: Record<"name" | "body" | "envFile", string | undefined>,
  { readText }: Context,
): Promise<Assignment[]> {
  if (envFile !== undefined) {
    if (!name && body === undefined) return await envAssignments(envFile);
    throw invalid("Give a name and its value, or --env-file, not both");
  }
  if (!name) throw invalid("<name> is required", note("Or set several with --env-file"));
  checkUnreserved(name);
  if (body === "-") {
    throw invalid("--body - would store a dash", note("To read the value from stdin, drop --body"));
  }
  // A shell adds a newline.
  const value = body ?? (await readText("-")).replace(/\r?\n$/, "");
  if (value === "") throw invalid("The value is empty, and the server stores no empty value");
  return [{ name, value }];
}

/** The flags of `secret set` and `variable set`. */
export const assignmentFlags = {
  ...scopeFlags,
  description: { ...word("What it is for; kept if left out", { label: "text" }), mayBeEmpty: true },
  body: {
    ...text("The value; by default stdin", { label: "value", short: "b", aliases: ["value"] }),
    file: { name: "body-file", short: "F" },
  },
  envFile: fileText("Set every NAME=value of a dotenv file", { short: "f" }),
};

/** Does `set` for each of them, side by side. */
export async function assignAll(
  { api }: Context,
  scope: Scope,
  all: readonly Assignment[],
  description: string | undefined,
  set: (scope: Scope, one: Assignment, description?: string) => Promise<Outcome>,
): Promise<Outcome> {
  // Forgejo would take the rest, and drop the description in silence.
  if (description) await demand(api, "settingDescriptions", note("Leave out --description"));
  const labelled = all.map((one) => ({ ...one, label: one.name, place: undefined }));
  return each(`${scope.kind}s`, labelled, (one) => set(scope, one, description), "name");
}
