import {
  type Answer,
  type Context,
  each,
  isList,
  type Json,
  type Outcome,
  quoted,
  type Repo,
  wholeNumber,
} from "../../../core/mod.ts";
import { listThreads, type ReviewThread } from "../../../domain/reviews/thread.ts";
import { getIssue } from "../../../gitea/items/issue.ts";
import { getPull } from "../../../gitea/pulls/pull.ts";
import { lineOf } from "../../../gitea/pulls/review.ts";
import { getRepo } from "../../../gitea/repo.ts";
import { getMe } from "../../../gitea/user.ts";
import { aboutRepo } from "../adapt.ts";
import { issueShape } from "../json/items.ts";
import { pullShape } from "../json/pulls.ts";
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
    if (isList(rows)) return connectionTo(rows.map(withSchemaKeys), args, !!call.input.paginate);
    return /^(reviewDecision|stateReason)$/.test(key) ? value || null : value;
  }]));
}

/** What the schema has of a comment or a review, and gh's JSON leaves out. */
function withSchemaKeys(row: Json): unknown {
  const { id, author, body, submittedAt } = row as Wire;
  if (!author) return row;
  const more = {
    databaseId: Number(id),
    fullDatabaseId: id,
    bodyText: body,
    createdAt: submittedAt,
  };
  return { ...more, ...row as Wire, author: { __typename: "User", ...author as Wire } };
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
    ...withSchemaKeys({
      id: String(comment.id),
      author: { login: comment.user?.login ?? "ghost" },
      body: comment.body,
    }) as Wire,
    authorAssociation: () => association(repo, comment.user),
    ...{ url: comment.html_url, diffHunk: comment.diff_hunk, outdated: stale },
    createdAt: utc(comment.created_at),
    updatedAt: utc("updated_at" in comment ? String(comment.updated_at) : comment.created_at),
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
  return {
    ...nodeOf(Object.fromEntries(lazily), undefined, call),
    issue: async (args: GraphArgs) =>
      nodeOf(issueShape, await getIssue(repo, numberIn(args)), call),
    async pullRequest(args: GraphArgs): Promise<GraphNode> {
      const pull = await getPull(repo, numberIn(args));
      const reviewThreads = async (paging: GraphArgs): Promise<GraphNode> => {
        const threads = await listThreads(repo, pull.number);
        const nodes = threads.map((one) => threadNode(repo, pull.number, one));
        return connectionTo(nodes, paging, !!call.input.paginate);
      };
      return { ...nodeOf(pullShape, pull, call), merged: pull.merged, reviewThreads };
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
