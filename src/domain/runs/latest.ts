import {
  AxiError,
  byNumber,
  type Context,
  hint,
  invalid,
  quoted,
  type Repo,
  sameName,
  spellHead,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { isDone } from "../../gitea/actions/job.ts";
import { eventOf, type Run, workflowOf } from "../../gitea/actions/run.ts";
import type { Runs } from "../../gitea/actions/run_list.ts";
import { MAY_LACK_UNTAKEN } from "../../gitea/compat/run_access.ts";
import { currentBranch } from "../targets/branch.ts";
import { checkedOutPull } from "../targets/checked_out.ts";
import { queryRuns, type RunQuery } from "./query.ts";
import { idWithheld } from "./target.ts";

/** More runs than one commit usually has. */
const REACH = 10;
const FAR_REACH = 50;

export interface Latest {
  /** The newest run, and the last of each other workflow and event on the same commit. */
  runs: Run[];
  /** The commit that the checkout last saw on the server, where these runs are of another. */
  pushed: string | undefined;
  /** Why a run may be missing. */
  doubts: string[];
}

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

/** The latest runs that the flags name, or else those of the current branch, if there is one. */
export async function findLatest(context: Context, query: RunQuery): Promise<Latest> {
  const current = query.branch ?? query.pr ?? query.commit ? undefined : currentBranch(context);
  const recorded = current && await checkedOutPull(context);
  const pr = query.pr ?? (recorded && byNumber(recorded.number));
  const owner = current && !sameName(current.remote.owner, context.repo.owner)
    ? current.remote.owner
    : undefined;
  const branch = query.branch ??
    (pr ? undefined : current && spellHead({ owner, branch: current.pushedAs }));
  const { items, partial, isCut } = await newestRuns(context.repo, { ...query, branch, pr });
  const kind = (run: Run): string => `${workflowOf(run)} ${eventOf(run)}`;
  const runs = items.filter((run) => run.head_sha === items[0].head_sha)
    .filter((run, index, all) => all.findIndex((one) => kind(one) === kind(run)) === index);
  const unknown = runs.find((run) => !run.id);
  if (unknown) throw idWithheld(context.repo, unknown.run_number);
  const pushed = current?.pushed;
  const doubts = [
    ...isCut ? [`Only this commit's ${FAR_REACH} newest runs, and its push's, were read`] : [],
    ...partial && runs.every(isDone) ? [MAY_LACK_UNTAKEN] : [],
  ];
  return {
    runs,
    doubts,
    pushed: items.some((run) => run.head_sha === pushed) ? undefined : pushed,
  };
}

/** Like `findLatest`, but there is a run, and the warnings that go with it. */
export function settled(
  context: Context,
  query: RunQuery,
  { runs, pushed, doubts }: Latest,
): { runs: Run[]; warnings: string[] } {
  if (runs.length) {
    const stale = `This run is of ${shortSha(runs[0].head_sha)}; none was found of the pushed `;
    return { runs, warnings: [...pushed ? [stale + shortSha(pushed)] : [], ...doubts] };
  }
  const branch = query.pr ?? query.commit
    ? undefined
    : query.branch ?? currentBranch(context)?.branch;
  throw new AxiError("NOT_FOUND", `No run found${branch ? ` for branch ${quoted(branch)}` : ""}`, [
    hint(["run", "list"], "for all runs"),
  ]);
}

/** Of one commit's runs, the one that most needs a look. */
export function worst(runs: readonly Run[]): Run {
  return runs.find((run) => run.conclusion === "failure") ??
    runs.find((run) => run.conclusion === "cancelled") ?? runs.find((run) => !isDone(run)) ??
    runs[0];
}
