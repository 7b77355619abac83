import { type Repo, type Row, row } from "../../core/mod.ts";
import { listPullCommits, type Pull } from "../../gitea/pulls/pull.ts";
import { commitFields } from "../repos/commit_fields.ts";

export async function commitRows(repo: Repo, pull: Pull): Promise<Row[]> {
  const commits = await listPullCommits(repo, pull);
  return commits.map((one) => row(commitFields, one, ["sha", "author", "subject"]));
}
