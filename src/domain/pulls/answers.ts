import {
  type Answer,
  type Data,
  type Hint,
  hint,
  type Repo,
  type Row,
  row,
} from "../../core/mod.ts";
import type { Pull } from "../../gitea/pull.ts";
import { pullFields } from "./base_fields.ts";

/** A PR's number and `also`. JSON and `-q` have its other fields too. */
export function about(pull: Pull, also: Data, repo?: Repo): Row {
  return row(pullFields, pull, ["number"], { also, repo });
}

/** gh-axi's answer to a write that was made. */
export function ok(block: string, after: Pull, more: Data = {}): Answer {
  return { block, data: about(after, { status: "ok", ...more }) };
}

/** gh-axi's answer where nothing had to be written. */
export function already(repo: Repo, pull: Pull, state: Data, more: Data = {}): Answer {
  return { block: "pull_request", data: about(pull, { ...state, already: true, ...more }, repo) };
}

/** Suggests a PR of a branch, with its commits' words. */
export function createHint(head: string, base: string, why: string): Hint {
  return hint(["pr", "create", "--head", head, "--base", base, "--fill"], why);
}
