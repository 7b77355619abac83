import { at, fix, hint, invalid, type Repo, type Word } from "../../core/mod.ts";
import type { Asset } from "../release.ts";
import type { ItemBase } from "./item.ts";

/** An issue, or a PR as the issue endpoints see it. */
export interface Issue extends ItemBase {
  pull_request: { merged: boolean; merged_at: string | null; draft: boolean } | null;
  assets: Asset[] | null;
  repository: { id: number; owner: string; name: string; full_name: string };
}

/** What has this number, be it an issue or a PR. */
export function getIssueOrPull(repo: Repo, number: number): Promise<Issue> {
  return repo.get<Issue>(at`issues/${number}`, {
    missing: `Issue #${number} does not exist`,
    help: [hint(["issue", "list", "--state", "all"], "to see which do")],
  });
}

/** An issue. Gitea's issue endpoints would act on a PR too, so that is refused with `prVerb`. */
export async function getIssue(
  repo: Repo,
  number: number,
  prVerb = "view",
  ...rest: Word[]
): Promise<Issue> {
  const issue = await getIssueOrPull(repo, number);
  if (!issue.pull_request) return issue;
  throw invalid(`#${number} is a pull request, not an issue`, fix(["pr", prVerb, number, ...rest]));
}
