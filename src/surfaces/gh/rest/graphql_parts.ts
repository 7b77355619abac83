import {
  asAxiError,
  isList,
  LIMITS,
  parseDate,
  quoted,
  type Repo,
  sameName,
} from "../../../core/mod.ts";
import { type Check, checksOf, commitChecks, tally } from "../../../domain/checks/check.ts";
import type { ReviewThread } from "../../../domain/reviews/thread.ts";
import { can } from "../../../gitea/capabilities.ts";
import { type Commit, findCommit, getCommit, listCommits } from "../../../gitea/git/commit.ts";
import { findRef, type GitRef } from "../../../gitea/git/refs.ts";
import { mayTriage } from "../../../gitea/items/access.ts";
import { getPull, type Pull } from "../../../gitea/pulls/pull.ts";
import { type InlineComment, lineOf } from "../../../gitea/pulls/review.ts";
import { myName, type User } from "../../../gitea/user.ts";
import { reported, rollupEntry } from "../json/checks.ts";
import { messageParts } from "../json/pulls.ts";
import { association, ghUser, nodeId, type Shape, type ShapeCall, utc } from "../json/shape.ts";
import {
  connectionTo,
  type GraphArgs,
  type GraphNode,
  notServed,
  textArg,
} from "./graphql_query.ts";
import { ruleNode } from "./protection.ts";
import { lineNow, reviewedCommit } from "./reviews.ts";
import type { Wire } from "./route.ts";

// The objects of GitHub's schema that lead to no issue, PR or repository.

/** The keys that gh reshapes, so that they are not the schema's. */
const NOT_IN_SCHEMA =
  /^(commits|statusCheckRollup|reviewRequests|reactionGroups|languages|repositoryTopics)$/;

export function actor(user: User | null): GraphNode | null {
  const { html_url: url, avatar_url: avatarUrl } = (user ?? {}) as Wire;
  return user &&
    {
      ...ghUser(user),
      databaseId: user.id,
      url,
      avatarUrl,
      __typename: user.id < -1 ? "Bot" : "User",
    };
}

export function nodeOf<E>(shape: Shape<E>, entity: E, call: ShapeCall): GraphNode {
  const keys = Object.keys(shape).filter((key) => !shape[key].lacking && !NOT_IN_SCHEMA.test(key));
  return Object.fromEntries(keys.map((key) => [key, async (args: GraphArgs): Promise<unknown> => {
    const value = await shape[key](entity, call);
    const rows = isList(value) ? value : (value as Wire | null)?.nodes;
    if (isList(rows)) return connectionTo(rows, args);
    return /^(reviewDecision|stateReason)$/.test(key) ? value || null : value;
  }]));
}

/** What comments, reviews and inline comments have alike. gh's JSON leaves some of it out. */
export function written(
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
    ...{ isMinimized: false, minimizedReason: null },
    viewerDidAuthor: async () => sameName(one.user?.login ?? "", await myName(repo.api)),
  };
}

export type ThreadNode = GraphNode & { all: GraphNode[] };

/** Whether the server has a route to resolve a PR's threads, and lets the caller use it. */
async function mayResolve(repo: Repo, number: number): Promise<boolean> {
  if (!await can(repo.api, "resolveThreads")) return false;
  return await mayTriage(repo, "pr") ||
    sameName((await getPull(repo, number)).user.login, await myName(repo.api));
}

export function threadNode(repo: Repo, number: number, thread: ReviewThread): ThreadNode {
  const { first, replies, resolved } = thread;
  const line = (): Promise<number | null> => lineNow(repo, number, thread);
  const isOutdated = async (): Promise<boolean> => await line() === null;
  const place = {
    path: first.path,
    line,
    originalLine: Math.abs(lineOf(first)),
    startLine: null,
    originalStartLine: null,
    subjectType: "LINE",
  };
  const commitOf = async (comment: InlineComment): Promise<GraphNode | null> =>
    commitAt(repo, await reviewedCommit(repo, number, comment));
  const all = [first, ...replies].map((comment) => ({
    ...place,
    ...written(repo, comment, comment.created_at),
    ...{
      __typename: "PullRequestReviewComment",
      diffHunk: comment.diff_hunk,
      outdated: isOutdated,
    },
    // Scripts take a comment's number from GitHub's anchor. A browser reads only what is before `:~:`.
    url: `${comment.html_url}:~:discussion_r${comment.id}`,
    ...{ position: line, originalPosition: place.originalLine },
    commit: () => commitOf(comment),
    originalCommit: () => commitOf(comment),
    pullRequestReview: {
      id: String(comment.pull_request_review_id),
      databaseId: comment.pull_request_review_id,
    },
    replyTo: comment === first ? null : { id: String(first.id), databaseId: first.id },
  }));
  return {
    ...place,
    id: nodeId("PRRT", `${repo.fullName}/${number}/${first.id}`),
    ...{ isResolved: resolved, isCollapsed: resolved, isOutdated, startDiffSide: null },
    __typename: "PullRequestReviewThread",
    viewerCanResolve: async () => !resolved && await mayResolve(repo, number),
    viewerCanUnresolve: async () => resolved && await mayResolve(repo, number),
    resolvedBy: actor(first.resolver ?? null),
    diffSide: lineOf(first) < 0 ? "LEFT" : "RIGHT",
    comments: (args: GraphArgs) => connectionTo(all, args),
    all,
  };
}

export async function rollupNode(repo: Repo, all: Promise<Check[]>): Promise<GraphNode | null> {
  const checks = reported(await all, repo);
  const nodes = await Promise.all(checks.map(async (check) => {
    const entry = await rollupEntry(check, repo) as Wire;
    return {
      ...{ ...entry, conclusion: entry.conclusion || null, isRequired: !!check.required },
      ...{ description: check.description || null, createdAt: utc(check.updated_at) },
      checkSuite: { workflowRun: { workflow: { name: entry.workflowName } } },
    };
  }));
  const { state } = tally(checks);
  return state === "none" ? null : {
    state: { pass: "SUCCESS", fail: "FAILURE", pending: "PENDING" }[state],
    contexts: (args: GraphArgs) => connectionTo(nodes, args),
  };
}

/** Null where the server no longer has that commit. */
async function commitAt(repo: Repo, sha: string | undefined): Promise<GraphNode | null> {
  const found = sha && await findCommit(repo, sha);
  return found ? commitNode(repo, found) : null;
}

export function refNode(repo: Repo, { ref, object: { sha, type } }: GitRef): GraphNode {
  const [, prefix, name] = /^(refs\/[^/]+\/)(.*)$/.exec(ref)!;
  const commit = async (): Promise<GraphNode> => commitNode(repo, await getCommit(repo, sha));
  return {
    ...{ name, prefix, __typename: "Ref" },
    target: type === "tag" ? { __typename: "Tag", oid: sha, name, target: commit } : commit,
    branchProtectionRule: () => prefix === "refs/heads/" ? ruleNode(repo, name) : null,
  };
}

/** A ref by its whole name, or else a branch, or else a tag. */
export async function refCalled(repo: Repo, name: string): Promise<GraphNode | null> {
  const places = name.startsWith("refs/") ? [name.slice(5)] : [`heads/${name}`, `tags/${name}`];
  const found = (await Promise.all(places.map((place) => findRef(repo, place)))).find(Boolean);
  return found ? refNode(repo, found) : null;
}

/** The base of `pull` says which checks of its head are required. */
export function commitNode(repo: Repo, { sha, commit, ...one }: Commit, pull?: Pull): GraphNode {
  return {
    ...{ oid: sha, abbreviatedOid: sha.slice(0, 7), url: one.html_url },
    ...{ message: commit.message.trimEnd(), ...messageParts(commit.message) },
    ...{ authoredDate: utc(commit.author.date), committedDate: utc(commit.committer.date) },
    author: { ...commit.author, user: actor(one.author) },
    committer: { ...commit.committer, user: actor(one.committer ?? null) },
    __typename: "Commit",
    async history({ since, until, path, ...paging }: GraphArgs): Promise<GraphNode> {
      const time = (value: unknown, name: string): Date | undefined =>
        value ? parseDate(String(value), name, repo.api.now(), "past") : undefined;
      const range = { since: time(since, "since"), until: time(until, "until") };
      // The server does not count the commits between two times.
      const end = Number(paging.after || 0) + Number(paging.first ?? LIMITS.scan) + 1;
      const wanted = { ref: sha, path: path as string | undefined, ...range };
      const { items, total } = await listCommits(repo, wanted, since || until ? LIMITS.scan : end);
      const nodes = items.map((commit) => commitNode(repo, commit));
      return { ...connectionTo(nodes, paging), totalCount: total ?? nodes.length };
    },
    statusCheckRollup: () =>
      rollupNode(repo, sha === pull?.head.sha ? checksOf(repo, pull) : commitChecks(repo, sha)),
  };
}

/** A list whose nodes `read` gives. It takes the arguments that it heeds, and hands the others on. */
export function listing(
  heeded: string,
  read: (args: GraphArgs) => Promise<GraphNode[]>,
): (args: GraphArgs) => Promise<GraphNode> {
  return async (args) => {
    const paging = Object.entries(args).filter(([key]) => !heeded.split(" ").includes(key));
    return connectionTo(await read(args), Object.fromEntries(paging));
  };
}

/** Whether a value is among those of an argument, if that is given. */
export const among = (wanted: unknown, value: unknown): boolean =>
  !wanted || [wanted].flat().some((one) => one === value);

/** A commit by its sha or its ref. Files and trees, as in `main:README.md`, are not served. */
export async function objectNode(
  repo: Repo,
  { expression, oid }: GraphArgs,
): Promise<GraphNode | null> {
  const name = textArg(expression ?? oid, "expression");
  if (/[:~^]/.test(name)) throw notServed(`the object ${quoted(name)}`);
  return await getCommit(repo, name).then((one) => commitNode(repo, one), (thrown) => {
    if (asAxiError(thrown).code === "NOT_FOUND") return null;
    throw thrown;
  });
}
