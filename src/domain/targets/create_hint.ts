import { type Hint, hint } from "../../core/mod.ts";

/** Suggests a PR of a branch, with its commits' words. */
export function createHint(head: string, base: string, why: string): Hint {
  return hint(["pr", "create", "--head", head, "--base", base, "--fill"], why);
}
