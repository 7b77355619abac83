import {
  type Answer,
  type Context,
  fold,
  isList,
  LIMITS,
  type Outcome,
  quoted,
  type Repo,
  wholeNumber,
} from "../../../core/mod.ts";
import { checksOf, commitChecks, tally } from "../../../domain/checks/check.ts";
import { findItems } from "../../../domain/items/query/find.ts";
import type { ItemKind, ItemQuery } from "../../../domain/items/query/query.ts";
import { listThreads, type ReviewThread } from "../../../domain/reviews/thread.ts";
import { splitMessage } from "../../../git/message.ts";
import type { Commit } from "../../../gitea/git/commit.ts";
import { listComments } from "../../../gitea/items/comment.ts";
import { getIssue, type Issue } from "../../../gitea/items/issue.ts";
import { asPull, type Item, kindOf, mergedAt } from "../../../gitea/items/item_list.ts";
import { getPull, listPullCommits, type Pull, stateOf } from "../../../gitea/pulls/pull.ts";
import {
  type InlineComment,
  isGiven,
  lineOf,
  listReviews,
  type Review,
} from "../../../gitea/pulls/review.ts";
import { getRepo } from "../../../gitea/repo.ts";
import { getMe, type User } from "../../../gitea/user.ts";
import { aboutRepo } from "../adapt.ts";
import { reported, rollupEntry } from "../json/checks.ts";
import { issueShape, repoOfItem } from "../json/items.ts";
import { pullShape, reviewState } from "../json/pulls.ts";
import { repoShape } from "../json/repos.ts";
import { association, ghUser, type Shape, type ShapeCall, utc } from "../json/shape.ts";
import { type RestEvent, restEvents } from "./events.ts";
import {
  connectionTo,
  type GraphArgs,
  type GraphNode,
  graphQuery,
  notServed,
} from "./graphql_query.ts";
import { searched } from "./item_reads.ts";
import { orNotFound, type Wire } from "./route.ts";
import { inTurn, planOf } from "./writing.ts";

// Gitea has no GraphQL. gh's JSON keys are fields of GitHub's schema, so they serve for a repository,
// an issue and a PR. Their lists, timelines and review threads are added.

/** The keys that gh reshapes, so that they are not the schema's. */
const NOT_IN_SCHEMA =
  /^(commits|statusCheckRollup|reviewRequests|reactionGroups|languages|repositoryTopics)$/;

function actor(user: User | null): GraphNode | null {
  return user && { ...ghUser(user), __typename: user.id < -1 ? "Bot" : "User" };
}

function nodeOf<E>(shape: Shape<E>, entity: E, call: ShapeCall): GraphNode {
  const keys = Object.keys(shape).filter((key) => !shape[key].lacking && !NOT_IN_SCHEMA.test(key));
  return Object.fromEntries(keys.map((key) => [key, async (args: GraphArgs): Promise<unknown> => {
    const value = await shape[key](entity, call);
    const rows = isList(value) ? value : (value as Wire | null)?.nodes;
    if (isList(rows)) return connectionTo(rows, args, !!call.input.paginate);
    return /^(reviewDecision|stateReason)$/.test(key) ? value || null : value;
  }]));
}

/** What comments, reviews and inline comments have alike. gh's JSON leaves some of it out. */
function written(
  repo: Repo,
  one: Pick<InlineComment, "id" | "body" | "html_url" | "user"> & { updated_at?: string },
  time: string,
): GraphNode {
  return {
    ...{ id: String(one.id), databaseId: one.id, fullDatabaseId: String(one.id) },
    author: actor(one.user) ?? { __typename: "User", login: "ghost" },
    authorAssociation: () => association(repo, one.user),
    ...{ body: one.body, bodyText: one.body, url: one.html_url },
    ...{ createdAt: utc(time), updatedAt: utc(one.updated_at ?? time) },
  };
}

type ThreadNode = GraphNode & { all: GraphNode[] };

function threadNode(repo: Repo, number: number, thread: ReviewThread): ThreadNode {
  const { first, replies, resolved, stale } = thread;
  const line = Math.abs(lineOf(first));
  const place = {
    path: first.path,
    line,
    originalLine: line,
    startLine: null,
    originalStartLine: null,
  };
  const all = [first, ...replies].map((comment) => ({
    ...place,
    ...written(repo, comment, comment.created_at),
    ...{ diffHunk: comment.diff_hunk, outdated: stale },
    pullRequestReview: {
      id: String(comment.pull_request_review_id),
      databaseId: comment.pull_request_review_id,
    },
    replyTo: comment === first ? null : { id: String(first.id), databaseId: first.id },
  }));
  return {
    ...place,
    // A mutation is given only this, so it says where the thread is.
    id: `PRRT_${btoa(`${repo.fullName}/${number}/${first.id}`).replaceAll("=", "")}`,
    ...{ isResolved: resolved, isCollapsed: resolved, isOutdated: stale, startDiffSide: null },
    resolvedBy: first.resolver && { login: first.resolver.login },
    diffSide: lineOf(first) < 0 ? "LEFT" : "RIGHT",
    comments: (args: GraphArgs) => connectionTo(all, args),
    all,
  };
}

function commitNode(repo: Repo, pull: Pull, { sha, commit, ...one }: Commit): GraphNode {
  const { subject, body } = splitMessage(commit.message);
  return {
    ...{ oid: sha, abbreviatedOid: sha.slice(0, 7), url: one.html_url },
    ...{ message: commit.message.trimEnd(), messageHeadline: subject, messageBody: body },
    ...{ authoredDate: utc(commit.author.date), committedDate: utc(commit.committer.date) },
    author: { ...commit.author, user: actor(one.author) },
    committer: { ...commit.committer, user: actor(one.committer ?? null) },
    async statusCheckRollup(): Promise<GraphNode | null> {
      const all = sha === pull.head.sha ? checksOf(repo, pull) : commitChecks(repo, sha);
      const checks = reported(await all, repo);
      const nodes = checks.map((check) => {
        const entry = rollupEntry(check) as Wire;
        return { ...entry, conclusion: entry.conclusion || null, isRequired: !!check.required };
      });
      const { state } = tally(checks);
      return state === "none" ? null : {
        state: { pass: "SUCCESS", fail: "FAILURE", pending: "PENDING" }[state],
        contexts: (args: GraphArgs) => connectionTo(nodes, args),
      };
    },
  };
}

const TIMELINE_TYPES: Readonly<Record<string, string>> = {
  ...{ commented: "IssueComment", reviewed: "PullRequestReview" },
  ...{ committed: "PullRequestCommit", renamed: "RenamedTitleEvent" },
};

function eventNode(repo: Repo, one: RestEvent, call: ShapeCall): GraphNode {
  const type = `_${one.event}_event`.replace(/[_-](\w)/g, (_, first) => first.toUpperCase());
  return {
    ...written(repo, one, one.created_at),
    ...{ __typename: TIMELINE_TYPES[one.event] ?? type, actor: actor(one.user), label: one.label },
    ...{ assignee: actor(one.assignee), requestedReviewer: actor(one.assignee) },
    ...one.ref_issue && { source: () => itemNode(one.ref_issue!, call) },
    willCloseTarget: one.ref_action === "closes",
  };
}

/** A list whose nodes `read` gives. It takes the arguments that it heeds, and hands the others on. */
function listing(
  call: ShapeCall,
  heeded: string,
  read: (args: GraphArgs) => Promise<GraphNode[]>,
): (args: GraphArgs) => Promise<GraphNode> {
  return async (args) => {
    const paging = Object.entries(args).filter(([key]) => !heeded.split(" ").includes(key));
    return connectionTo(await read(args), Object.fromEntries(paging), !!call.input.paginate);
  };
}

/** Whether a value is among those of an argument, if that is given. */
const among = (wanted: unknown, value: unknown): boolean =>
  !wanted || [wanted].flat().some((one) => one === value);

function itemNode(item: Item, call: ShapeCall): GraphNode {
  const [repo, { number }] = [repoOfItem(item, call), item];
  const common = {
    author: actor(item.user),
    authorAssociation: () => association(repo, item.user),
    repository: () => repositoryNode(repo, call),
    comments: listing(
      call,
      "",
      async () =>
        (await listComments(repo, number)).map((one) => written(repo, one, one.created_at)),
    ),
    timelineItems: listing(
      call,
      "itemTypes",
      async ({ itemTypes }) =>
        (await restEvents(repo, number)).map((one) => eventNode(repo, one, call)).filter((one) =>
          among(itemTypes, String(one.__typename).replace(/\B[A-Z]/g, "_$&").toUpperCase())
        ),
    ),
  };
  if (kindOf(item) === "issue") {
    return { ...nodeOf(issueShape, item as Issue, call), ...common, __typename: "Issue" };
  }
  const threads = async (): Promise<ThreadNode[]> =>
    (await listThreads(repo, number)).map((one) => threadNode(repo, number, one));
  const review = (one: Review): GraphNode => ({
    ...written(repo, one, one.submitted_at),
    ...{ state: reviewState(one), submittedAt: utc(one.submitted_at) },
    commit: { oid: one.commit_id },
    comments: listing(call, "", async () =>
      (await threads()).flatMap(({ all }) => all)
        .filter(({ pullRequestReview: of }) => (of as GraphNode).databaseId === one.id)),
  });
  return {
    ...{ ...nodeOf(pullShape, item, call), ...common, __typename: "PullRequest" },
    merged: mergedAt(item) !== null,
    reviews: listing(
      call,
      "states",
      async ({ states }) =>
        (await listReviews(repo, number)).filter(isGiven).map(review)
          .filter(({ state }) => among(states, state)),
    ),
    reviewThreads: listing(call, "", threads),
    commits: listing(call, "", async () => {
      const pull = await asPull(repo.api, item);
      return (await listPullCommits(repo, pull)).map((one) => ({
        commit: commitNode(repo, pull, one),
      }));
    }),
  };
}

async function itemsNode(
  repo: Repo,
  kind: ItemKind,
  args: GraphArgs,
  call: ShapeCall,
): Promise<GraphNode> {
  const { states, labels, orderBy, baseRefName, headRefName, ...paging } = args;
  const { field = "created", direction = "asc" } = orderBy as Wire ?? {};
  const [state = "all", second] = [states ?? []].flat().map((one) => fold(String(one)));
  const query = {
    ...{
      kind,
      state: second ? "all" : state,
      anyLabels: labels ? [[labels].flat().map(String)] : [],
    },
    ...{ sort: fold(String(field)).replace("_at", ""), order: fold(String(direction)) },
    ...{ base: baseRefName ?? undefined, head: headRefName ?? undefined },
  } as ItemQuery;
  // Here a merged PR is not a closed one, so those are sorted out from the whole list.
  const isWhole = call.input.paginate || !paging.first || second ||
    kind === "pr" && state === "closed";
  const limit = isWhole ? LIMITS.scan : Number(paging.after || 0) + Number(paging.first) + 1;
  const { items, total } = await findItems({ api: repo.api, repo, takesAnyName: true }, query, {
    limit,
  });
  const nodes = items.filter((one) => among(states, stateOf(one).toUpperCase()));
  return {
    ...connectionTo(nodes.map((one) => itemNode(one, call)), paging, !!call.input.paginate),
    totalCount: isWhole || items.length < limit ? nodes.length : total,
  };
}

function repositoryNode(repo: Repo, call: ShapeCall): GraphNode {
  const numberIn = ({ number }: GraphArgs): number => wholeNumber(String(number), "number");
  const lazily = Object.entries(repoShape).filter(([, get]) => !get.lacking).map(([key, get]) => [
    key,
    async () => get(await getRepo(repo), call),
  ]);
  return {
    ...nodeOf(Object.fromEntries(lazily), undefined, call),
    issues: (args: GraphArgs) => itemsNode(repo, "issue", args, call),
    pullRequests: (args: GraphArgs) => itemsNode(repo, "pr", args, call),
    issue: async (args: GraphArgs) => itemNode(await getIssue(repo, numberIn(args)), call),
    pullRequest: async (args: GraphArgs) => itemNode(await getPull(repo, numberIn(args)), call),
  };
}

async function searchNode(
  { query, type, ...paging }: GraphArgs,
  call: ShapeCall,
): Promise<GraphNode> {
  if (type !== "ISSUE") throw notServed(`a search of the type ${type}`);
  const { items, total = items.length } = await searched(call.context, { q: String(query) });
  const nodes = items.map((one) => itemNode(one, call));
  return { ...connectionTo(nodes, paging, !!call.input.paginate), issueCount: total };
}

async function threadOfId(
  { api }: Context,
  id: unknown,
): Promise<[ThreadNode, Repo, number, number]> {
  if (!String(id).startsWith("PRRT_")) {
    throw notServed(`the node ${quoted(String(id))}, which is no review thread,`);
  }
  const encoded = /^PRRT_((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2,3})?)$/.exec(String(id))?.[1];
  const [, owner, name, number, first] =
    /^([\w.-]+)\/([\w.-]+)\/(\d+)\/(\d+)$/.exec(atob(encoded ?? "")) ?? [];
  const unknown = `${quoted(String(id))} is the id of no review thread`;
  const repo = api.repo(orNotFound(owner, unknown), name);
  const thread = (await listThreads(repo, +number)).find((one) => one.first.id === +first);
  return [threadNode(repo, +number, orNotFound(thread, unknown)), repo, +number, +first];
}

/** Answers `gh api graphql`. */
export async function graphql(body: Wire, call: ShapeCall): Promise<Outcome> {
  const [{ context }, { isMutation, from }] = [call, graphQuery(body)];
  const answer = async (root: GraphNode): Promise<Answer> => ({
    json: { data: await from(root) },
    brief: {},
  });
  if (!isMutation) {
    return await answer({
      viewer: async () => actor(await getMe(context.api)),
      search: (args: GraphArgs) => searchNode(args, call),
      node: async ({ id }: GraphArgs) => (await threadOfId(context, id))[0],
      repository: ({ owner, name }: GraphArgs) =>
        repositoryNode(context.api.repo(String(owner), String(name)), call),
    });
  }
  const asked: (() => Promise<Outcome>)[] = [];
  async function changed(id: unknown, flag: string, body?: unknown): Promise<ThreadNode> {
    const [thread, repo, number, first] = await threadOfId(context, id);
    asked.push(() =>
      planOf(aboutRepo(context, repo), "pr review-comment", { number, [flag]: first, body })
    );
    return thread;
  }
  const resolving = (flag: string) => async ({ input = {} }: { input?: GraphArgs }) => (
    { clientMutationId: null, thread: await changed(input.threadId, flag) }
  );
  const mutations = {
    addPullRequestReviewThreadReply: async ({ input = {} }: { input?: GraphArgs }) => ({
      clientMutationId: null,
      comment: (await changed(input.pullRequestReviewThreadId, "replyTo", input.body)).all.at(-1),
    }),
    resolveReviewThread: resolving("resolve"),
    unresolveReviewThread: resolving("unresolve"),
  };
  // The first pass only notes the writes, so a field that is not served fails before any of them.
  await from(mutations);
  return await inTurn(context, asked, () => answer(mutations));
}
