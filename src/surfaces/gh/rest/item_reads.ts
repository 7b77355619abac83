import { choice, parseHead, quoted, sameName, type VerbContext } from "../../../core/mod.ts";
import { findItems } from "../../../domain/items/query/find.ts";
import { filterFlags, readQuery, stateFlag } from "../../../domain/items/query/flags.ts";
import { type ItemQuery, SORTS } from "../../../domain/items/query/query.ts";
import { queryArg } from "../../../domain/items/query/search_text.ts";
import type { Found } from "../../../domain/items/query/text_search.ts";
import { type Comment, listComments } from "../../../gitea/items/comment.ts";
import { blocked, blockers } from "../../../gitea/items/dependency.ts";
import type { Issue } from "../../../gitea/items/issue.ts";
import { type Item, kindOf, listRepoComments } from "../../../gitea/items/item_list.ts";
import { allLabels, findLabel } from "../../../gitea/items/label.ts";
import { allMilestones, type Milestone } from "../../../gitea/items/milestone.ts";
import { pullTimeline } from "../../../gitea/items/timeline.ts";
import { commentCount } from "../../../gitea/pulls/pull.ts";
import { ghQualifiers, withTests } from "../habits/items/qualifiers.ts";
import { asFamily, issueShape } from "../json/items.ts";
import { restEvents } from "./events.ts";
import { milestoneOf } from "./item_writes.ts";
import {
  AS_IT_IS,
  associated,
  named,
  ordered,
  orNotFound,
  type RestCall,
  type Routes,
  timeIn,
  type Wire,
  withReactions,
} from "./route.ts";
import { inputOf } from "./writing.ts";

const LISTED = {
  state: choice("", ["open", "closed", "all"]),
  sort: choice("", SORTS),
  direction: filterFlags.order,
};

/** GitHub's list of PRs, or with no kind that of issues, which has the PRs too. */
export async function listedItems(call: RestCall, kind?: "pr"): Promise<Item[]> {
  const { context, repo, query, limit } = call;
  const [assignee, milestone] = [query.assignee, query.milestone]
    .map((value) => value === "none" || value === "*" ? undefined : value);
  const given = kind && query.sort === "popularity" ? { ...query, sort: "comments" } : query;
  const { state = "open", sort, direction } = await inputOf(LISTED, given, context);
  const [since, head] = [timeIn(call, "since"), parseHead(query.head ?? "")];
  const hasAny = (one: Item): boolean =>
    (query.assignee !== "*" || !!one.assignees?.length) &&
    (query.milestone !== "*" || !!one.milestone);
  const wanted: ItemQuery = {
    ...{ kind, state, sort, base: query.base, author: query.creator, mention: query.mentioned },
    labels: query.labels ? [query.labels] : undefined,
    assignees: assignee ? [assignee] : undefined,
    milestone: milestone ? (await milestoneOf(repo, milestone)).title : undefined,
    test: [query.assignee, query.milestone].includes("*") ? hasAny : undefined,
    without: (["assignee", "milestone"] as const).filter((key) => query[key] === "none"),
    times: since && [{ clock: "updated", from: since.getTime() }],
    head: sameName(head.owner ?? "", repo.owner) ? head.branch : query.head,
    order: direction ?? (kind && sort && sort !== "created" ? "asc" : undefined),
  };
  const reach = { api: repo.api, repo, takesAnyName: true };
  const { items, total } = await findItems(reach, wanted, { limit, needsPulls: !!kind });
  return await call.paged(items, total);
}

/** Issues with what GitHub works out for each. */
async function restIssues(call: RestCall, items: readonly Item[]): Promise<Item[]> {
  const { context, repo } = call;
  async function summary(issue: Item): Promise<Wire> {
    const all = await issueShape.subIssuesSummary(issue as Issue, { context }) as Wire;
    return { total: all.total, completed: all.completed, percent_completed: all.percentCompleted };
  }
  const rows = await withReactions(call, await associated(repo, items));
  return await Promise.all(rows.map(async (one) => ({
    ...one,
    ...await named(call, {
      sub_issues_summary: () => summary(one),
      // Gitea counts a PR's reviews among its comments.
      comments: () => kindOf(one) === "pr" ? commentCount(one, repo) : one.comments,
    }),
  })));
}

/** The issues and PRs that GitHub's search finds. */
export async function searched(
  context: VerbContext,
  { q, sort, order }: RestCall["query"],
): Promise<Found> {
  const { api } = context;
  const named = /\b(?:is|type):(pr|pull-request|issue)\b/.exec(q ?? "")?.[1];
  const kind = named?.startsWith("p") ? "pr" : "issue";
  const params = { ...filterFlags, state: stateFlag(kind, "all"), q: queryArg(ghQualifiers(kind)) };
  const { q: text, ...flags } = await inputOf(params, { q, sort, order }, context);
  const { query: wanted, owner } = readQuery(kind, flags, withTests(kind, text, context), {
    fallback: "all",
    now: api.now(),
  });
  const repo = text.place && api.repo(text.place.owner, text.place.name);
  const ofKind = { ...wanted, kind: named ? kind : undefined } as const;
  return await findItems({ api, repo, owner, takesAnyName: true }, ofKind, { limit: 1000 });
}

async function searchItems({ context, query, paged }: RestCall): Promise<unknown> {
  const { items, total } = await searched(context, query);
  return {
    total_count: total ?? items.length,
    incomplete_results: total === undefined,
    items: await paged(items),
  };
}

async function commentPage(call: RestCall, all: readonly Comment[]): Promise<Comment[]> {
  const page = await call.paged(ordered(all, call));
  return await withReactions(call, await associated(call.repo, page));
}

async function restReactions(
  { repo, all, query, program, paged }: RestCall,
  path?: string,
): Promise<Wire[]> {
  if (/(?<!user)\.id\b/.test(program)) repo.api.warn("The server gives a reaction no id");
  return paged(
    (await all<Wire>(path)).filter(({ content }) => content === (query.content ?? content)),
  );
}

const MILESTONE_ORDERS = {
  due_on: ({ due_on }: Milestone): number => due_on ? Date.parse(due_on) : 0,
  completeness: (one: Milestone): number =>
    one.closed_issues / (one.open_issues + one.closed_issues || 1),
};

/** Without a state, Gitea lists the closed ones too. It has no order to choose. */
async function restMilestones({ context, repo, query, paged }: RestCall): Promise<Milestone[]> {
  const params = { ...LISTED, sort: choice("", ["due_on", "completeness"]) };
  const { state = "open", sort = "due_on", direction } = await inputOf(params, query, context);
  const rank = MILESTONE_ORDERS[sort];
  const rows = (await allMilestones(repo)).filter((one) => state === "all" || one.state === state)
    .sort((a, b) => rank(a) - rank(b) || a.id - b.id);
  return await paged(direction === "desc" ? rows.reverse() : rows);
}

const ONLY_IN_TIMELINE = /^(commented|committed|reviewed|cross-referenced)$/;

export const ITEM_READS: Routes = {
  "GET issues state labels assignee creator mentioned milestone since sort direction": async (
    call,
  ) => restIssues(call, await listedItems(call)),
  "GET issues/{n}": async (call) => {
    const { repo, number } = call;
    const [issue] = await restIssues(call, [await call.current<Issue>()]);
    const events = issue.state === "closed" ? await pullTimeline(repo, number) : [];
    const closing = events.findLast(({ type }) => type === "close" || type === "merge_pull");
    return { ...issue, closed_by: closing?.user ?? null };
  },
  "GET issues/{n}/comments sort direction since": async (call) =>
    commentPage(call, await listComments(call.repo, call.number)),
  "GET issues/comments sort direction since": async (call) => {
    const since = timeIn(call, "since")?.toISOString();
    const isInOrder = !call.query.sort && !call.query.direction;
    const { items } = await listRepoComments(call.repo, since, isInOrder ? call.limit : undefined);
    return await commentPage(call, items);
  },
  "GET issues/{n}/timeline": ({ repo, number, paged }) => paged(restEvents(repo, number)),
  "GET issues/{n}/events": async ({ repo, number, paged }) =>
    paged((await restEvents(repo, number)).filter(({ event }) => !ONLY_IN_TIMELINE.test(event))),
  "GET issues/{n}/parent": async ({ repo, number }) =>
    orNotFound((await asFamily(blocked)(repo, number))[0], `#${number} blocks no issue`),
  "GET issues/{n}/dependencies/blocking": ({ repo, number, paged }) => paged(blocked(repo, number)),
  "GET issues/{n}/sub_issues": ({ repo, number, paged }) => paged(asFamily(blockers)(repo, number)),
  "GET issues/{n}/dependencies/blocked_by": ({ repo, number, paged }) =>
    paged(blockers(repo, number)),
  "GET issues/(comments/)?{n}/reactions content": restReactions,
  "GET pulls/comments/{n}/reactions content": (call) =>
    restReactions(call, `issues/comments/${call.number}/reactions`),
  "GET issues/comments/{n}": async (call) =>
    (await commentPage(call, [await call.current<Comment>()]))[0],
  "GET issues/{n}/labels": AS_IT_IS,
  "GET labels/{name}": async ({ repo, parts: [name] }) =>
    orNotFound(findLabel(name, await allLabels(repo)), `No label is called ${quoted(name)}`),
  "GET milestones state sort direction …": restMilestones,
  "GET milestones/{n}": AS_IT_IS,
  "GET /search/issues q sort order advanced_search": searchItems,
};
