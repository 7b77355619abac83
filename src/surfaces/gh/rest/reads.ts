import {
  AxiError,
  invalid,
  type Json,
  LIMITS,
  parseDate,
  quoted,
  type Repo,
  sameName,
} from "../../../core/mod.ts";
import { commitChecks } from "../../../domain/checks/check.ts";
import { findItems } from "../../../domain/items/query/find.ts";
import { filterFlags, qualifiersOf, readQuery } from "../../../domain/items/query/flags.ts";
import { type ItemQuery, SORTS } from "../../../domain/items/query/query.ts";
import { queryArg } from "../../../domain/items/query/search_text.ts";
import { diffBetween } from "../../../domain/repos/commit_diff.ts";
import { listThreads } from "../../../domain/reviews/thread.ts";
import { queryRuns } from "../../../domain/runs/query.ts";
import { DiffReader, type FileDiff } from "../../../git/diff.ts";
import { eventOf, type Run, workflowOf } from "../../../gitea/actions/run.ts";
import { getRun, listJobs } from "../../../gitea/actions/run_reads.ts";
import { type Commit, getCommit, listCommits } from "../../../gitea/git/commit.ts";
import {
  bytesEndpoint,
  type Content,
  findReadme,
  getContent,
  segmentsOf,
} from "../../../gitea/git/content.ts";
import { getCommitPatch } from "../../../gitea/git/patch.ts";
import { findRef } from "../../../gitea/git/refs.ts";
import { listComments } from "../../../gitea/items/comment.ts";
import { blocked, blockers } from "../../../gitea/items/dependency.ts";
import { asPull, homeName } from "../../../gitea/items/item_list.ts";
import { allLabels, findLabel } from "../../../gitea/items/label.ts";
import { allMilestones, pickMilestone } from "../../../gitea/items/milestone.ts";
import {
  commentCount,
  getPull,
  listPullCommits,
  listPulls,
  reviewsOf,
} from "../../../gitea/pulls/pull.ts";
import { readDiff, readPullAs } from "../../../gitea/pulls/pull_diff.ts";
import { headSha } from "../../../gitea/pulls/pull_head.ts";
import { findPullMergedAs } from "../../../gitea/pulls/pull_merge.ts";
import { awaited, isGiven, lineOf, listReviews } from "../../../gitea/pulls/review.ts";
import { getRepo } from "../../../gitea/repo.ts";
import type { User } from "../../../gitea/user.ts";
import { runVerb } from "../inner_call.ts";
import { checkRun } from "../json/checks.ts";
import { conflictState, mergeState } from "../json/pulls.ts";
import { headBranchOf, nameOfWorkflow } from "../json/runs.ts";
import { association, utc } from "../json/shape.ts";
import type { RestCall, RestRoute, Served, Wire } from "./route.ts";

/** A PR's inline comments, oldest first. Gitea hangs them on reviews, and has no replies. */
export async function reviewComments(repo: Repo, number: number): Promise<Wire[]> {
  const threads = await listThreads(repo, number);
  const all = await Promise.all(
    threads.flatMap(({ first, replies }) =>
      [first, ...replies].map(async (comment): Promise<Wire> => {
        const { id, user } = comment;
        const [line, side] = [Math.abs(lineOf(comment)), lineOf(comment) < 0 ? "LEFT" : "RIGHT"];
        return {
          ...comment as unknown as Wire,
          author_association: await association(repo, user),
          in_reply_to_id: id === first.id ? undefined : first.id,
          line,
          original_line: line,
          side,
          start_line: null,
          original_start_line: null,
          start_side: null,
          subject_type: "line",
        };
      })
    ),
  );
  return all.sort((a, b) => Number(a.id) - Number(b.id));
}

/** How many PRs are searched for a review comment. Gitea cannot say which one it is on. */
const PULLS_SEARCHED = 30;

export async function findReviewComment(repo: Repo, id: number): Promise<Wire> {
  const { items } = await listPulls(repo, { state: "all", sort: "recentupdate" }, {
    limit: PULLS_SEARCHED,
  });
  for (const { number } of items) {
    const found = (await reviewComments(repo, number)).find((comment) => comment.id === id);
    if (found) return found;
  }
  throw new AxiError(
    "NOT_FOUND",
    `No review comment ${id} is on the ${PULLS_SEARCHED} PRs that were last updated`,
  );
}

function ordered(
  rows: Wire[],
  { context, query: { sort = "created", direction, since } }: RestCall,
): Wire[] {
  const timeOf = (row: Wire, key: string): number => Date.parse(String(row[`${key}_at`]));
  const from = since && parseDate(since, "since", context.api.now(), "past").getTime();
  const kept = rows.filter((row) => !from || timeOf(row, "updated") >= from)
    .sort((a, b) => timeOf(a, sort.replace("_at", "")) - timeOf(b, sort.replace("_at", "")));
  return direction === "desc" ? kept.reverse() : kept;
}

async function withAssociation(repo: Repo, one: { user: User | null }): Promise<Wire> {
  return { ...one as unknown as Wire, author_association: await association(repo, one.user) };
}

function among<const V extends string>(
  name: string,
  value: string | undefined,
  valid: readonly V[],
): V | undefined {
  if (value === undefined || valid.includes(value as V)) return value as V;
  throw invalid(`${name} must be one of: ${valid.join(", ")}`);
}

/** GitHub names a milestone by its number. Our verbs try titles first, and a title may be a number. */
export async function milestoneName(repo: Repo, number: string): Promise<string> {
  const all = /^\d+$/.test(number) ? await allMilestones(repo) : [];
  const meant = all.find(({ id }) => String(id) === number);
  return meant && all.some(({ title }) => title === number) ? meant.title : number;
}

async function listed(
  { context, repo, query, limit, paged }: RestCall,
  kind: "pr" | undefined,
): Promise<Served> {
  const { assignee, milestone, since, head, labels } = query;
  const title = milestone && /^\d+$/.test(milestone)
    ? (await pickMilestone(repo, await milestoneName(repo, milestone))).title
    : milestone;
  const sort = among("sort", query.sort, SORTS);
  const wanted: ItemQuery = {
    kind,
    state: among("state", query.state, ["open", "closed", "all"]) ?? "open",
    labels: labels ? [labels] : undefined,
    author: query.creator,
    mention: query.mentioned,
    assignees: assignee && assignee !== "none" ? [assignee] : undefined,
    milestone: title === "none" ? undefined : title,
    without: (["assignee", "milestone"] as const).filter((key) => query[key] === "none"),
    times: since
      ? [{ clock: "updated", from: parseDate(since, "since", context.api.now(), "past").getTime() }]
      : undefined,
    base: query.base,
    head: head && sameName(head.split(":")[0], repo.owner) && head.includes(":")
      ? head.split(":")[1]
      : head,
    sort,
    order: among("direction", query.direction, ["asc", "desc"]) ??
      (kind && sort && sort !== "created" ? "asc" : undefined),
  };
  const { items } = await findItems({ api: repo.api, repo }, wanted, {
    limit,
    needsPulls: Boolean(kind),
  });
  return {
    json: await Promise.all(
      paged(items).map(async (one) =>
        withAssociation(repo, kind ? await asPull(repo.api, one) : one)
      ),
    ),
  };
}

/** A PR with what GitHub works out for it. Gitea counts past reviewers among those asked. */
export async function restPull(repo: Repo, number: number): Promise<Wire> {
  const pull = await getPull(repo, number);
  const [conflicts, state, reviews, commits, comments, sha] = await Promise.all([
    conflictState(pull, repo),
    mergeState(pull, repo),
    reviewsOf(repo, pull),
    listPullCommits(repo, number),
    commentCount(pull, repo),
    headSha(repo, pull),
  ]);
  return {
    ...await withAssociation(repo, pull),
    comments,
    commits: commits.length,
    head: { ...pull.head as unknown as Wire, sha },
    mergeable: conflicts === "UNKNOWN" ? null : conflicts === "MERGEABLE",
    mergeable_state: state.toLowerCase(),
    requested_reviewers: awaited(reviews).flatMap(({ user }) => user ?? []) as unknown as Json,
  };
}

function restFile({ path, from, status, additions, deletions, body }: FileDiff): Wire {
  return {
    filename: path,
    status: status === "deleted" ? "removed" : status,
    additions,
    deletions,
    changes: additions + deletions,
    patch: body.replace(/\n$/, "") || undefined,
    previous_filename: from,
  };
}

async function compare({ repo, parts: [range], accept }: RestCall): Promise<Served> {
  const ends = range.split("...").map((end) => end.replace(new RegExp(`^${repo.owner}:`, "i"), ""));
  if (ends.length !== 2 || ends.some((end) => end.includes(":"))) {
    throw new AxiError("NOT_SUPPORTED", "compare takes base...head, both of this repository");
  }
  const [base, head] = await Promise.all(ends.map((ref) => getCommit(repo, ref)));
  const only = async (ref: string, not: string): Promise<Commit[]> =>
    (await listCommits(repo, { ref, not }, LIMITS.scan)).items;
  const [ahead, behind] = await Promise.all([only(head.sha, base.sha), only(base.sha, head.sha)]);
  // The merge base is the newest commit at which the head's own commits end.
  const parents = ahead.flatMap((one) => one.parents ?? []).map(({ sha }) => sha)
    .filter((sha) => !ahead.some((one) => one.sha === sha));
  const bounds = await Promise.all([...new Set(parents)].map((sha) => getCommit(repo, sha)));
  const timeOf = ({ commit }: Commit): number => Date.parse(commit.committer.date);
  const common = !behind.length ? base : bounds.sort((a, b) => timeOf(b) - timeOf(a))[0] ?? head;
  const files = await diffBetween(repo, common.sha, head.sha);
  if (/diff/.test(accept)) {
    return new TextEncoder().encode(files.map(({ header, body }) => header + body).join(""));
  }
  return {
    json: {
      html_url: `${repo.api.login.url}/${repo.fullName}/compare/${range}`,
      base_commit: base,
      merge_base_commit: common,
      status: ahead.length
        ? behind.length ? "diverged" : "ahead"
        : behind.length
        ? "behind"
        : "identical",
      ahead_by: ahead.length,
      behind_by: behind.length,
      total_commits: ahead.length,
      commits: ahead.reverse(),
      files: files.map(restFile),
    },
  };
}

async function commit({ repo, parts: [ref], accept }: RestCall): Promise<Served> {
  const found = await getCommit(repo, ref);
  if (/\.sha/.test(accept)) return new TextEncoder().encode(found.sha);
  const diff = new TextEncoder().encode(await getCommitPatch(repo, found.sha));
  if (/diff/.test(accept)) return diff;
  const reader = new DiffReader(() => true, false);
  reader.push(diff);
  const files = reader.finish();
  const [additions, deletions] = (["additions", "deletions"] as const)
    .map((key) => files.reduce((sum, file) => sum + file[key], 0));
  return {
    json: {
      ...found,
      stats: { additions, deletions, total: additions + deletions },
      files: files.map(restFile),
    },
  };
}

async function content(
  repo: Repo,
  file: Content | Content[],
  ref: string | undefined,
  accept: string,
): Promise<Served> {
  const isRaw = /\braw\b/.test(accept) && !Array.isArray(file);
  return isRaw ? (await repo.raw(bytesEndpoint(file, ref))).body : { json: file };
}

async function restRun(repo: Repo, run: Run): Promise<Wire> {
  const [name, head_branch] = await Promise.all([
    nameOfWorkflow(run, repo),
    headBranchOf(run, repo),
  ]);
  const started = utc(run.started_at);
  return {
    ...run as unknown as Wire,
    name,
    head_branch,
    event: eventOf(run),
    workflow_id: workflowOf(run),
    run_attempt: run.run_attempt || 1,
    created_at: started,
    run_started_at: started,
    updated_at: utc(run.completed_at) ?? started,
  };
}

async function runs({ repo, parts: [workflow], query, limit, paged }: RestCall): Promise<Served> {
  const { branch, event, status, head_sha: commit, actor: user } = query;
  const { items, total } = await queryRuns(
    repo,
    { workflow, branch, event, status, commit, user },
    limit,
  );
  const workflow_runs = await Promise.all(paged(items).map((run) => restRun(repo, run)));
  return { json: { total_count: total ?? items.length, workflow_runs } };
}

async function checkRuns({ repo, parts: [ref], query }: RestCall): Promise<Served> {
  const checks = await commitChecks(repo, (await getCommit(repo, ref)).sha);
  const check_runs = checks.map(checkRun).map((run) => ({
    name: run.name,
    status: run.status.toLowerCase(),
    conclusion: run.conclusion.toLowerCase() || null,
    started_at: run.startedAt,
    completed_at: run.completedAt,
    html_url: run.detailsUrl,
    details_url: run.detailsUrl,
  })).filter(({ name, status }) =>
    name === (query.check_name ?? name) && status === (query.status ?? status)
  );
  return { json: { total_count: check_runs.length, check_runs } };
}

async function search({ context, query, limit, paged }: RestCall): Promise<Served> {
  const kindIn = /\b(?:is|type):(pr|pull-request|issue)\b/;
  const [q, { api }] = [query.q ?? "", context];
  const kind = kindIn.exec(q)?.[1].startsWith("p") ? "pr" : "issue";
  const source = { name: "q", now: api.now(), full: false, readText: context.readText };
  const text = await queryArg(qualifiersOf(kind)).read([q], source);
  const flags = Object.fromEntries(
    await Promise.all(
      Object.entries(filterFlags).map(async (
        [key, flag],
      ) => [
        key,
        await flag.read(["sort", "order"].includes(key) && query[key] ? [query[key]] : [], source),
      ]),
    ),
  );
  const { query: wanted, owner } = readQuery(kind, flags, text, {
    fallback: "all",
    now: api.now(),
  });
  const repo = text.place && api.repo(text.place.owner, text.place.name);
  const found = await findItems({ api, repo, owner }, {
    ...wanted,
    kind: kindIn.test(q) ? kind : undefined,
  }, { limit: Math.max(limit, 1000), needsPulls: false });
  const items = paged(found.items).map((one) => ({
    ...one,
    repository_url: `${api.login.url}/api/v1/repos/${homeName(one)}`,
  }));
  return {
    json: {
      total_count: found.total ?? found.items.length,
      incomplete_results: found.total === undefined,
      items,
    },
  };
}

/** A list that Gitea has under a key, or bare where GitHub has it under one. */
function wrapped(
  key: string,
  read: (call: RestCall) => Promise<readonly unknown[]>,
): RestRoute["serve"] {
  return async (call) => {
    const rows = await read(call);
    return { json: { total_count: rows.length, [key]: call.paged(rows) } };
  };
}

async function settingsOf({ context, repo }: RestCall, noun: string): Promise<Json[]> {
  return (await runVerb(context, [noun, "list", "--full", "--repo", repo.fullName]) as Wire)[
    `${noun}s`
  ] as Json[];
}

const ORDERED = "sort direction since";
const RUN_FILTERS = "branch event status head_sha actor";

export const READS: readonly RestRoute[] = [
  {
    route: "GET pulls",
    takes: "state head base sort direction",
    serve: (call) => listed(call, "pr"),
  },
  {
    route: "GET pulls/{n}",
    async serve({ repo, parts: [number], accept }): Promise<Served> {
      const form = /diff|patch/.exec(accept)?.[0] as "diff" | "patch" | undefined;
      return form ? await readPullAs(repo, +number, form) : { json: await restPull(repo, +number) };
    },
  },
  {
    route: "GET pulls/{n}/comments",
    takes: ORDERED,
    serve: async (call) => ({
      json: call.paged(ordered(await reviewComments(call.repo, +call.parts[0]), call)),
    }),
  },
  {
    route: "GET pulls/comments/{n}",
    serve: async ({ repo, parts }) => ({ json: await findReviewComment(repo, +parts[0]) }),
  },
  {
    route: "GET pulls/{n}/reviews",
    async serve({ repo, parts, paged }): Promise<Served> {
      const reviews = paged((await listReviews(repo, +parts[0])).filter(isGiven));
      return { json: await Promise.all(reviews.map((review) => withAssociation(repo, review))) };
    },
  },
  {
    route: "GET pulls/{n}/reviews/{n}/comments",
    serve: async ({ repo, parts: [number, id], paged }) => (
      {
        json: paged(
          (await reviewComments(repo, +number)).filter((one) => one.pull_request_review_id === +id),
        ),
      }
    ),
  },
  {
    route: "GET pulls/{n}/files",
    serve: async ({ repo, parts, paged }) => ({
      json: paged(await readDiff(repo, +parts[0], () => true)).map(restFile),
    }),
  },
  {
    route: "GET pulls/{n}/commits",
    serve: async ({ repo, parts, paged }) => ({
      json: paged(await listPullCommits(repo, +parts[0])),
    }),
  },
  {
    route: "GET pulls/{n}/requested_reviewers",
    async serve({ repo, parts }): Promise<Served> {
      const asked = awaited(await listReviews(repo, +parts[0]));
      return {
        json: {
          users: asked.flatMap(({ user }) => user ?? []),
          teams: asked.flatMap(({ team }) => team ?? []),
        },
      };
    },
  },
  {
    route: "GET issues",
    takes: "state labels assignee creator mentioned milestone since sort direction",
    serve: (call) => listed(call, undefined),
  },
  {
    route: "GET issues/{n}/comments",
    takes: ORDERED,
    async serve(call): Promise<Served> {
      const all = await listComments(call.repo, +call.parts[0]);
      return {
        json: call.paged(ordered(
          await Promise.all(all.map((one) => withAssociation(call.repo, one))),
          call,
        )),
      };
    },
  },
  {
    route: "GET issues/{n}/dependencies/blocking",
    serve: async ({ repo, parts, paged }) => ({ json: paged(await blocked(repo, +parts[0])) }),
  },
  {
    route: "GET issues/{n}/(sub_issues|dependencies/blocked_by)",
    serve: async ({ repo, parts, paged }) => ({ json: paged(await blockers(repo, +parts[0])) }),
  },
  {
    route: "GET contents(/{path})?",
    takes: "ref",
    async serve({ repo, parts: [path], query, accept }): Promise<Served> {
      const { found, ref } = await getContent(repo, segmentsOf(path), query.ref);
      return await content(repo, found, ref, accept);
    },
  },
  {
    route: "GET readme",
    takes: "ref",
    async serve({ repo, query: { ref }, accept }): Promise<Served> {
      const file = await findReadme(repo, ref);
      if (!file) throw new AxiError("NOT_FOUND", `${repo.fullName} has no README`);
      return await content(repo, (await getContent(repo, [file.path], ref)).found, ref, accept);
    },
  },
  { route: "GET compare/{path}", serve: compare },
  { route: "GET commits/{path}/check-runs", takes: "check_name status filter", serve: checkRuns },
  { route: "GET commits/{ref}/(status|statuses)" },
  {
    route: "GET commits/{ref}/pulls",
    async serve({ repo, parts }): Promise<Served> {
      const { sha } = await getCommit(repo, parts[0]);
      const [merged, open] = await Promise.all([
        findPullMergedAs(repo, sha),
        listPulls(repo, { state: "open" }, { keep: ({ head }) => head.sha === sha }),
      ]);
      return { json: merged ? [merged] : open.items };
    },
  },
  {
    route: "GET commits/{ref}/(comments|check-suites|branches-where-head)",
    refusal: ["Gitea has no such thing of a commit", "Use gh pr checks, or gh pr view --comments"],
  },
  { route: "GET commits/{path}", serve: commit },
  { route: "GET commits", takes: "sha path since until" },
  {
    route: "GET git/(ref|refs)/{kind}/{path}",

    async serve({ repo, parts: [kind, name] }): Promise<Served> {
      const json = await findRef(repo, `${kind}/${name}`);
      if (!json) throw new AxiError("NOT_FOUND", `There is no refs/${kind}/${name}`);
      return { json };
    },
  },
  { route: "GET actions/runs", takes: RUN_FILTERS, serve: runs },
  { route: "GET actions/workflows/{file}/runs", takes: RUN_FILTERS, serve: runs },
  {
    route: "GET actions/runs/{n}",
    serve: async ({ repo, parts }) => ({
      json: await restRun(repo, await getRun(repo, +parts[0])),
    }),
  },
  {
    route: "GET actions/runs/{n}/jobs",
    takes: "filter",
    serve: wrapped("jobs", ({ repo, parts }) => listJobs(repo, +parts[0])),
  },
  { route: "GET actions/secrets", serve: wrapped("secrets", (call) => settingsOf(call, "secret")) },
  {
    route: "GET actions/variables",
    serve: wrapped("variables", (call) => settingsOf(call, "variable")),
  },
  {
    route: "GET topics",
    serve: async ({ repo }) => ({ json: { names: (await getRepo(repo)).topics ?? [] } }),
  },
  {
    route: "GET labels/{name}",
    async serve({ repo, parts: [name] }): Promise<Served> {
      const label = findLabel(name, await allLabels(repo));
      if (!label) throw new AxiError("NOT_FOUND", `No label is called ${quoted(name)}`);
      return { json: label };
    },
  },
  { route: "GET /search/issues", takes: "q sort order advanced_search", serve: search },
  { route: "GET milestones", takes: "state" },
  { route: "GET branches/{path}" },
  {
    route: "GET git/commits/{sha}",
    async serve({ repo, parts }): Promise<Served> {
      const { sha, html_url, parents, commit } = await getCommit(repo, parts[0]);
      // Gitea gives the commit's own sha as its tree's.
      return {
        json: {
          ...commit,
          tree: undefined,
          message: commit.message.trimEnd(),
          sha,
          html_url,
          parents,
        },
      };
    },
  },
  { route: "GET git/trees/{path}", takes: "recursive" },
  {
    route:
      "GET (|labels|tags|branches|languages|assignees|collaborators|forks|stargazers|releases)",
  },
  {
    route:
      "GET (issues/{n}(/labels|/reactions)?|issues/comments/{n}(/reactions)?|milestones/{n}|pulls/{n}/reviews/{n})",
  },
  {
    route:
      "GET (releases/(latest|{n}(/assets)?|tags/{path})|collaborators/{user}(/permission)?|git/blobs/{sha})",
  },
  {
    route:
      "GET actions/(workflows(/{file})?|jobs/{n}(/logs)?|artifacts|runs/{n}/artifacts|variables/{name})",
  },
  {
    route:
      "GET /(user(/orgs|/emails)?|users/{user}|orgs/{org}(/members|/teams|/(public_)?members/{user})?)",
  },
];
