import type { Repo } from "../../core/mod.ts";
import { findCommit, isInHistory } from "../../gitea/git/commit.ts";
import type { Pull } from "../../gitea/pulls/pull.ts";
import { releasesSince } from "../../gitea/release.ts";

/** A release's time may be that of its tag, which was made on another machine's clock. */
const CLOCK_SLACK_MS = 60 * 60_000;

/** The tag of the first full release that holds a PR's merge, or null where none does. */
export async function releasedIn(repo: Repo, pull: Pull): Promise<string | null> {
  const sha = pull.merged && pull.base.repo.release_counter > 0 && pull.merge_commit_sha;
  const merge = sha && await findCommit(repo, sha);
  if (!merge) return null;
  const since = Date.parse(merge.commit.committer.date) - CLOCK_SLACK_MS;
  for (const { tag_name } of (await releasesSince(repo, since)).reverse()) {
    if (await isInHistory(repo, merge.sha, `refs/tags/${tag_name}`)) return tag_name;
  }
  return null;
}
