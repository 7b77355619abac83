import { type Repo, type Row, row } from "../../core/mod.ts";
import type { Pull } from "../../gitea/pulls/pull.ts";
import { readCommits } from "../../gitea/pulls/pull_diff.ts";
import { commitFields } from "../repos/commit_fields.ts";

export async function commitRows(repo: Repo, pull: Pull): Promise<Row[]> {
  const commits = await readCommits(repo, pull);
  return commits.map((one) => row(commitFields, one, ["sha", "author", "subject"]));
}
