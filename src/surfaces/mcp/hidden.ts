import { secretKeyOf, withoutCredentials } from "../../core/mod.ts";
import type { Parameter } from "./parameters.ts";

const HIDDEN = "(hidden)";

/** A parameter's value as the envelope shows it. `line` has all the call's values. */
export function withoutSecret(
  noun: string,
  { name, param }: Parameter,
  word: string,
  line: readonly string[],
): string {
  if (noun === "secret" && param.file && !name.endsWith("File")) return HIDDEN;
  if (noun === "secret" && name === "name") return word.replace(/\W.*/s, HIDDEN);
  const key = noun === "api" && param.schema.type === "array" && secretKeyOf(word, line);
  return key ? key + HIDDEN : withoutCredentials(word);
}
