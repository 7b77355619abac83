import { ifVisible, type Repo } from "../../core/mod.ts";
import { isRed, linked } from "../../gitea/actions/job.ts";
import { type CommitStatus, statusHistory } from "../../gitea/git/status.ts";
import { standingRuns } from "../runs/latest.ts";
import { asCheck, type Check, commitChecks, hasFailed } from "./check.ts";

/** How many of a commit's newest reports are read. */
const HISTORY = 1000;

const runOf = ({ target_url }: CommitStatus): number | undefined => linked(target_url)?.run;

/**
 * A commit's checks, with the failures that another run has overwritten and not replaced. Gitea 1.25
 * reports a scheduled run, and a tag's, under the names of the push's checks.
 */
export async function standingChecks(repo: Repo, sha: string): Promise<Check[]> {
  const checks = await commitChecks(repo, sha);
  const names = checks.filter((one) => runOf(one) && !hasFailed(one)).map(({ context }) => context);
  if (!names.length) return checks;
  const oldestFirst = (await statusHistory(repo, sha, HISTORY)).toReversed();
  const lastOfEachRun = new Map(oldestFirst.map((one) => [`${runOf(one)} ${one.context}`, one]));
  const failures = [...lastOfEachRun.values()]
    .filter(({ status, context }) => status === "failure" && names.includes(context));
  if (!failures.length) return checks;
  const found = await ifVisible(
    repo.api,
    "whether an earlier run's failure stands",
    standingRuns(repo, { commit: sha }),
  );
  const red = found?.runs.filter(isRed).map(({ html_url }) => linked(html_url)?.run) ?? [];
  return checks.map((check) => {
    const failure = failures.findLast((one) =>
      one.context === check.context && red.includes(runOf(one))
    );
    return failure ? asCheck(repo, failure, "fail", false) : check;
  });
}
