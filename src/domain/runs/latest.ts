import {
  again,
  AxiError,
  byNumber,
  type Context,
  hint,
  invalid,
  quoted,
  type Repo,
  slot,
  spellHead,
  unlessForbidden,
} from "../../core/mod.ts";
import { isDone } from "../../gitea/actions/job.ts";
import { eventOf, pullOf, type Run, workflowOf } from "../../gitea/actions/run.ts";
import type { Runs } from "../../gitea/actions/run_list.ts";
import { findPull } from "../../gitea/pulls/pull.ts";
import { currentCommit } from "../commits/current.ts";
import { currentBranch, headAt, tipOf } from "../targets/branch.ts";
import { checkedOutPull } from "../targets/checked_out.ts";
import { ownRemote } from "../targets/remote.ts";
import { queryRuns, type RunQuery } from "./query.ts";
import { idWithheld } from "./target.ts";

/** More runs than one commit usually has. */
const REACH = 10;
const FAR_REACH = 50;

export function checkNoSource(query: RunQuery): void {
  const flag = Object.entries(query).find(([, value]) => value !== undefined)?.[0];
  if (flag) throw invalid(`--${flag} picks the latest run, so it cannot go with an id`);
}

/** The newest runs, as far as their commit's go. A schedule or a bot can bury a push's. */
async function newestRuns(repo: Repo, query: RunQuery): Promise<Runs & { isCut?: boolean }> {
  const goesOn = ({ items }: Runs, reach: number): boolean =>
    items.length === reach && items[0].head_sha === items[reach - 1].head_sha;
  const near = await queryRuns(repo, query, REACH);
  if (!goesOn(near, REACH)) return near;
  const far = await queryRuns(repo, query, FAR_REACH);
  if (!goesOn(far, FAR_REACH)) return far;
  const pushes = await queryRuns(repo, { ...query, event: "push" }, FAR_REACH);
  return { ...far, items: [...far.items, ...pushes.items], isCut: true };
}

/** The flags, with what is checked out where they name no source. */
export async function sourceOf(context: Context, query: RunQuery): Promise<RunQuery> {
  if ((query.branch ?? query.pr ?? query.commit) || !await ownRemote(context)) return query;
  const recorded = await checkedOutPull(context);
  if (recorded) return { ...query, pr: byNumber(recorded.number) };
  const current = await currentBranch(context);
  const head = current && !current.isOnlyNamesake && await headAt(context, current);
  if (head && (!head.owner || await tipOf(context.repo, head))) {
    return { ...query, branch: spellHead(head) };
  }
  // No branch of the server is known to be the checkout's, so only the commit tells its runs.
  const other = again(["--branch", slot("name")], "for a branch of the server");
  return { ...query, commit: (await currentCommit(context, other)).sha };
}

/** The runs of a source's latest commit. */
export interface LatestRuns {
  /** The newest run, and the last of each other workflow, event and ref on the same commit. */
  runs: Run[];
  /** Every run that was read. */
  all: Run[];
  /** The warning for a commit that has more runs than were read. */
  cut: string[];
  /** A run that no runner has taken may be missing. */
  partial: boolean;
}

/**
 * Whether a later run of the commit takes this one's place. Another PR's does only a closed PR's,
 * and one that was skipped, and so tested nothing, only that of another such.
 */
async function isReplaced(repo: Repo, run: Run, later: readonly Run[]): Promise<boolean> {
  const alike = later.filter((one) =>
    workflowOf(one) === workflowOf(run) && eventOf(one) === eventOf(run) &&
    (one.conclusion !== "skipped" || run.conclusion === "skipped")
  );
  if (alike.some(({ path }) => path === run.path)) return true;
  const number = pullOf(run);
  if (!number || !alike.some(pullOf)) return false;
  return (await unlessForbidden(findPull(repo, number), undefined))?.state !== "open";
}

/** They may lack their ids. */
export async function standingRuns(repo: Repo, source: RunQuery): Promise<LatestRuns> {
  const { items: all, partial = false, isCut } = await newestRuns(repo, source);
  const own = all.filter((run) => run.head_sha === all[0].head_sha);
  const isLast = await Promise.all(
    own.map(async (run, at) => !await isReplaced(repo, run, own.slice(0, at))),
  );
  const runs = own.filter((_, at) => isLast[at]);
  const cut = isCut
    ? [`Only this commit's ${FAR_REACH} newest runs, and its push's, were read`]
    : [];
  return { runs, all, cut, partial };
}

export async function latestRuns(repo: Repo, source: RunQuery): Promise<LatestRuns> {
  const found = await standingRuns(repo, source);
  const unknown = found.runs.find((run) => !run.id);
  if (unknown) throw idWithheld(repo, unknown.run_number);
  return found;
}

export async function noRun(context: Context, query: RunQuery): Promise<AxiError> {
  const branch = query.pr ?? query.commit
    ? undefined
    : query.branch ?? (await currentBranch(context))?.branch;
  return new AxiError("NOT_FOUND", `No run found${branch ? ` for branch ${quoted(branch)}` : ""}`, [
    hint(["run", "list"], "for all runs"),
  ]);
}

/** Of one commit's runs, the one that most needs a look. */
export function worst(runs: readonly Run[]): Run {
  return runs.find((run) => run.conclusion === "failure") ??
    runs.find((run) => run.conclusion === "cancelled") ?? runs.find((run) => !isDone(run)) ??
    runs[0];
}
