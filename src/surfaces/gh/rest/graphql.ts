import {
  type Answer,
  type Context,
  each,
  isList,
  type Outcome,
  quoted,
  type Repo,
  wholeNumber,
} from "../../../core/mod.ts";
import { listThreads, type ReviewThread } from "../../../domain/reviews/thread.ts";
import { listComments } from "../../../gitea/items/comment.ts";
import { getIssue } from "../../../gitea/items/issue.ts";
import { getPull } from "../../../gitea/pulls/pull.ts";
import {
  type InlineComment,
  isGiven,
  lineOf,
  listReviews,
  type Review,
} from "../../../gitea/pulls/review.ts";
import { getRepo } from "../../../gitea/repo.ts";
import { getMe } from "../../../gitea/user.ts";
import { aboutRepo } from "../adapt.ts";
import { issueShape } from "../json/items.ts";
import { pullShape, reviewState } from "../json/pulls.ts";
import { repoShape } from "../json/repos.ts";
import { association, type Shape, type ShapeCall, utc } from "../json/shape.ts";
import {
  connectionTo,
  type GraphArgs,
  type GraphNode,
  graphQuery,
  notServed,
} from "./graphql_query.ts";
import { orNotFound, type Wire } from "./route.ts";
import { andThen, planOf } from "./writing.ts";

// Gitea has no GraphQL. gh's JSON keys are fields of GitHub's schema, so they serve for a repository,
// an issue and a PR. Review threads are added, since REST lacks them.

/** The keys that gh reshapes, so that they are not the schema's. */
const NOT_IN_SCHEMA =
  /^(commits|statusCheckRollup|reviewRequests|reactionGroups|languages|repositoryTopics|issues|pullRequests)$/;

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
    author: { __typename: "User", login: one.user?.login ?? "ghost" },
    authorAssociation: () => association(repo, one.user),
    ...{ body: one.body, bodyText: one.body, url: one.html_url },
    ...{ createdAt: utc(time), updatedAt: utc(one.updated_at ?? time) },
  };
}

type ThreadNode = GraphNode & { all: unknown[] };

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

function repositoryNode({ owner, name }: GraphArgs, call: ShapeCall): GraphNode {
  const repo = call.context.api.repo(String(owner), String(name));
  const numberIn = ({ number }: GraphArgs): number => wholeNumber(String(number), "number");
  const lazily = Object.entries(repoShape).filter(([, get]) => !get.lacking).map(([key, get]) => [
    key,
    async () => get(await getRepo(repo), call),
  ]);
  const paged =
    <T>(read: () => Promise<T[]>, node: (one: T) => GraphNode) =>
    async (args: GraphArgs): Promise<GraphNode> =>
      connectionTo((await read()).map(node), args, !!call.input.paginate);
  const comments = (number: number): unknown =>
    paged(() => listComments(repo, number), (one) => written(repo, one, one.created_at));
  const review = (one: Review): GraphNode => ({
    ...written(repo, one, one.submitted_at),
    ...{
      state: reviewState(one),
      submittedAt: utc(one.submitted_at),
      commit: { oid: one.commit_id },
    },
  });
  return {
    ...nodeOf(Object.fromEntries(lazily), undefined, call),
    async issue(args: GraphArgs): Promise<GraphNode> {
      const issue = await getIssue(repo, numberIn(args));
      return { ...nodeOf(issueShape, issue, call), comments: comments(issue.number) };
    },
    async pullRequest(args: GraphArgs): Promise<GraphNode> {
      const number = numberIn(args);
      const pull = await getPull(repo, number);
      return {
        ...nodeOf(pullShape, pull, call),
        merged: pull.merged,
        comments: comments(number),
        reviews: paged(async () => (await listReviews(repo, number)).filter(isGiven), review),
        reviewThreads: paged(
          () => listThreads(repo, number),
          (one) => threadNode(repo, number, one),
        ),
      };
    },
  };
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
      viewer: async () => ({ login: (await getMe(context.api)).login }),
      node: async ({ id }: GraphArgs) => (await threadOfId(context, id))[0],
      repository: (args: GraphArgs) => repositoryNode(args, call),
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
  const mutations = {
    addPullRequestReviewThreadReply: async ({ input = {} }: { input?: GraphArgs }) => ({
      clientMutationId: null,
      comment: (await changed(input.pullRequestReviewThreadId, "replyTo", input.body)).all.at(-1),
    }),
    resolveReviewThread: async ({ input = {} }: { input?: GraphArgs }) => ({
      clientMutationId: null,
      thread: await changed(input.threadId, "resolve"),
    }),
    unresolveReviewThread: async ({ input = {} }: { input?: GraphArgs }) => ({
      clientMutationId: null,
      thread: await changed(input.threadId, "unresolve"),
    }),
  };
  // The first pass only notes the writes, so a field that is not served fails before any of them.
  await from(mutations);
  if (context.dryRun) return each("mutations", [...asked.keys()], (at) => asked[at]());
  const inTurn = ([first, ...rest]: typeof asked): Promise<Outcome> =>
    first ? andThen(context, first(), () => inTurn(rest)) : answer(mutations);
  return await inTurn(asked);
}
