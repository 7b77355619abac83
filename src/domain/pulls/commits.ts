import { type Repo, type Row, row } from "../../core/mod.ts";
import { listPullCommits, type Pull } from "../../gitea/pulls/pull.ts";
import { warnIfChangesLost } from "../../gitea/pulls/pull_diff.ts";
import { commitFields } from "../repos/commit_fields.ts";

export async function commitRows(repo: Repo, pull: Pull): Promise<Row[]> {
  const commits = await listPullCommits(repo, pull);
  if (!commits.length) await warnIfChangesLost(repo, pull.number);
  return commits.map((one) => row(commitFields, one, ["sha", "author", "subject"]));
}
