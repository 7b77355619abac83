import { type Answer, type Data, type Repo, type Row, row } from "../../core/mod.ts";
import type { Pull } from "../../gitea/pulls/pull.ts";
import { pullFields } from "./fields.ts";

/** A PR's number and `also`. JSON and `-q` have its other fields too. */
export function about(repo: Repo, pull: Pull, also: Data): Row {
  return row(pullFields, pull, ["number"], { also, repo });
}

/** gh-axi's answer to a write that was made. */
export function ok(repo: Repo, block: string, after: Pull, more: Data = {}): Answer {
  return { block, data: about(repo, after, { status: "ok", ...more }) };
}

/** gh-axi's answer where nothing had to be written. */
export function already(repo: Repo, pull: Pull, state: Data, more: Data = {}): Answer {
  return { block: "pull_request", data: about(repo, pull, { ...state, already: true, ...more }) };
}
