import {
  asAxiError,
  bareRef,
  branchFlag,
  choice,
  fold,
  invalid,
  item,
  type ItemReference,
  type Param,
  parseHead,
  prefetch,
  refFlag,
  type Repo,
  unlessForbidden,
  unlessStatus,
  word,
} from "../../core/mod.ts";
import type { RunFilter } from "../../gitea/actions/run_filter.ts";
import { checkActionsOn, joinRuns, listRuns, type Runs } from "../../gitea/actions/run_list.ts";
import { pickWorkflow } from "../../gitea/actions/workflow.ts";
import { hasBranch } from "../../gitea/git/branch.ts";
import { commitSha, findCommit } from "../../gitea/git/commit.ts";
import { taggedSha } from "../../gitea/git/tag.ts";
import { getPull, isFromHead, type Pull, recentPulls } from "../../gitea/pulls/pull.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";
import { findUser, userName } from "../../gitea/user.ts";
import { headIn, tipOf } from "../targets/branch.ts";

const STATUSES = [
  ...["queued", "waiting", "pending", "requested", "in_progress", "completed"],
  ...["success", "failure", "cancelled", "skipped"],
];

const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ["failed", "failure"],
  ["running", "in_progress"],
  ["canceled", "cancelled"],
  ["blocked", "waiting"],
]);

const EVENTS = (
  "push pull_request pull_request_target pull_request_review pull_request_review_comment " +
  "pull_request_comment workflow_dispatch workflow_run schedule release issues issue_comment " +
  "create delete fork gollum registry_package"
).split(" ");

function statusFlag(): Param<string | undefined> {
  const base = choice("Status or conclusion", STATUSES, { short: "s" });
  const meant = (value: string): string => SYNONYMS.get(fold(value)) ?? value;
  return { ...base, read: (values, source) => base.read(values.map(meant), source) };
}

/** The flags that say whose runs are meant. */
export const sourceFlags = {
  workflow: word("File name or name", { short: "w" }),
  branch: branchFlag("Its PRs' runs too", { short: "b", label: "name" }),
  pr: { ...item("PR", "A PR's number"), required: false } as Param<ItemReference | undefined>,
  commit: refFlag("A sha, or another ref", { short: "c", label: "sha" }),
};

export const runFilterFlags = {
  ...sourceFlags,
  status: statusFlag(),
  event: {
    ...choice("push, pull_request, schedule, ...", EVENTS, { short: "e", label: "name" }),
    schema: { type: "string" },
  } as Param<string | undefined>,
  user: word("Who started it", { short: "u" }),
};

export type RunQuery = {
  [K in keyof typeof runFilterFlags]?: K extends "pr" ? ItemReference : string;
};

/** A branch's PRs are first looked for among this many. */
const RECENT_PULLS = 199;

/** A whole sha may be an annotated tag's, and its commit may be gone while its runs remain. */
async function wholeSha(repo: Repo, given: string): Promise<string> {
  return /^([\da-f]{40}|[\da-f]{64})$/i.test(given)
    ? (await unlessForbidden(findCommit(repo, given), undefined))?.sha ?? given.toLowerCase()
    : await commitSha(repo, given);
}

/** Not every list of runs tells a tag from a branch of its name, so there the commit must. */
async function ofTag(repo: Repo, tag: string, filter: RunFilter, limit: number): Promise<Runs> {
  const isShared = !filter.sha && await unlessForbidden(hasBranch(repo, tag), false);
  const sha = isShared ? await taggedSha(repo, tag) : filter.sha;
  if (isShared && !sha) return { items: [], total: 0 };
  return await listRuns(repo, { ...filter, sha, ref: `refs/tags/${tag}` }, limit);
}

async function ofBranch(repo: Repo, head: string, filter: RunFilter, limit: number): Promise<Runs> {
  const { owner, branch: name } = await headIn(repo, parseHead(head));
  const tag = bareRef(name, "tags");
  if (tag !== name) return await ofTag(repo, tag, filter, limit);
  const branch = owner ? undefined : name;
  if (branch) prefetch(listRuns(repo, { ...filter, branch }, limit));
  const keep = (pull: Pull): boolean => isFromHead(pull, { owner, branch: name });
  for (const reach of limit ? [RECENT_PULLS, Infinity] : [Infinity]) {
    // A repository that has PRs turned off, or no commits, answers 404.
    const recent = await unlessStatus(recentPulls(repo, "all", reach, { keep }), [404], undefined);
    const { pulls = [], isCut } = recent ?? {};
    const runs = await listRuns(repo, { ...filter, branch, pulls }, limit);
    if (runs.items.length || runs.total) return { ...runs, total: isCut ? undefined : runs.total };
    if (!isCut) break;
  }
  // A fork's branch has runs here only through its PRs.
  if (owner) return { items: [], total: 0 };
  const isTag = await unlessForbidden(taggedSha(repo, name), undefined);
  const source = isTag ? { ref: `refs/tags/${name}` } : { branch: name };
  return await listRuns(repo, { ...filter, ...source }, limit);
}

async function ofPull(repo: Repo, number: number, filter: RunFilter, limit: number): Promise<Runs> {
  const pull = await getPull(repo, number);
  const [sha, branch] = [await headSha(repo, pull), pull.head.label];
  // The runs of the head's push are among the PR's checks. A push to `refs/for/` has no branch.
  const sources = [
    { pulls: [pull] },
    ...branch && (filter.sha ?? sha) === sha ? [{ sha, branch }] : [],
  ];
  const lists = sources.map((source) => listRuns(repo, { ...filter, ...source }, limit));
  return joinRuns(await Promise.all(lists), limit);
}

/** The newest runs that the flags ask for. */
export async function queryRuns(repo: Repo, query: RunQuery, limit: number): Promise<Runs> {
  const { branch, pr, status, event } = query;
  if (branch && pr) throw invalid("Give --branch or --pr, not both");
  // A file that is gone, or only on a branch, still has runs.
  const file = /([^/]+\.ya?ml)$/i.exec(query.workflow ?? "")?.[0] === query.workflow;
  const [workflow, sha, actor] = await Promise.all([
    query.workflow && (file ? query.workflow : workflowIdOf(repo, query.workflow, query)),
    query.commit && wholeSha(repo, query.commit),
    // Gitea answers 500 for the runs of a user who does not exist.
    query.user && userName(repo.api, query.user).then((name) => findUser(repo, "user", name)),
  ]);
  const filter = { workflow, sha, actor, status, event };
  const list = (filter: RunFilter): Promise<Runs> =>
    pr
      ? ofPull(repo, pr.number, filter, limit)
      : branch
      ? ofBranch(repo, branch, filter, limit)
      : listRuns(repo, filter, limit);
  const runs = await list(filter);
  if (runs.items.length || runs.total) return runs;
  await checkActionsOn(repo);
  if (workflow) {
    // The source may keep the workflow of that name in another file than the default branch does.
    const tip = !file && await unlessForbidden(commitOf(repo, query), undefined);
    const own = tip && await pickWorkflow(repo, query.workflow!, tip).catch((thrown) => {
      if (!["NOT_FOUND", "VALIDATION_ERROR"].includes(asAxiError(thrown).code)) throw thrown;
    });
    if (own && own.id !== workflow) return await list({ ...filter, workflow: own.id });
    const ever = await listRuns(repo, { workflow }, 1);
    if (!ever.items.length) await workflowIdOf(repo, workflow, query);
  }
  return runs;
}

/**
 * The commit that a source is at on the server now. Undefined where the latest run decides, as for
 * a branch that was deleted.
 */
export async function commitOf(
  repo: Repo,
  { commit, pr, branch }: RunQuery,
): Promise<string | undefined> {
  if (commit) return await wholeSha(repo, commit);
  if (pr) return await headSha(repo, await getPull(repo, pr.number));
  if (!branch) return undefined;
  const tag = bareRef(branch, "tags");
  if (tag !== branch) return await taggedSha(repo, tag);
  const head = await headIn(repo, parseHead(branch));
  return await tipOf(repo, head) ?? (head.owner ? undefined : await taggedSha(repo, head.branch));
}

/** The file of the workflow that is named. One that is new may be only in the source's commit. */
async function workflowIdOf(repo: Repo, given: string, source: RunQuery): Promise<string> {
  const { id } = await pickWorkflow(repo, given).catch(async (thrown) => {
    const sha = asAxiError(thrown).code === "VALIDATION_ERROR" && await commitOf(repo, source);
    if (!sha) throw thrown;
    return await pickWorkflow(repo, given, sha).catch(() => Promise.reject(thrown));
  });
  return id;
}
