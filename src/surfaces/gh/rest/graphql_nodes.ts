import {
  fold,
  isList,
  type Json,
  LIMITS,
  own,
  type Repo,
  sameName,
  wholeNumber,
} from "../../../core/mod.ts";
import { checksOf } from "../../../domain/checks/check.ts";
import { findItems } from "../../../domain/items/query/find.ts";
import type { ItemKind, ItemQuery } from "../../../domain/items/query/query.ts";
import { listThreads } from "../../../domain/reviews/thread.ts";
import { listRefs } from "../../../gitea/git/refs.ts";
import { listComments } from "../../../gitea/items/comment.ts";
import { getIssue, type Issue } from "../../../gitea/items/issue.ts";
import { getItem } from "../../../gitea/items/item.ts";
import { asPull, type Item, kindOf, mergedAt } from "../../../gitea/items/item_list.ts";
import { allLabels, findLabel } from "../../../gitea/items/label.ts";
import { allMilestones } from "../../../gitea/items/milestone.ts";
import {
  getPull,
  listPullCommits,
  type Pull,
  reviewsOf,
  stateOf,
} from "../../../gitea/pulls/pull.ts";
import { awaited, type Review } from "../../../gitea/pulls/review.ts";
import { clientOf, getRepo, type Repository, visibilityOf } from "../../../gitea/repo.ts";
import { listRepos } from "../../../gitea/repo_admin.ts";
import type { User } from "../../../gitea/user.ts";
import { closingPulls, issueShape, repoOfItem } from "../json/items.ts";
import { pullShape } from "../json/pulls.ts";
import { givenReviews, reviewState, submittedAt } from "../json/reviews.ts";
import { repoShape } from "../json/repos.ts";
import { association, ghLabel, ghMilestone, type Shape, type ShapeCall } from "../json/shape.ts";
import { type RestEvent, restEvents } from "./events.ts";
import {
  actor,
  among,
  commitNode,
  listing,
  nodeOf,
  objectNode,
  refCalled,
  refNode,
  rollupNode,
  type ThreadNode,
  threadNode,
  written,
} from "./graphql_parts.ts";
import {
  connectionTo,
  type GraphArgs,
  type GraphNode,
  notServed,
  textArg,
} from "./graphql_query.ts";
import { orNotFound, type Wire } from "./route.ts";

// Gitea has no GraphQL. gh's JSON keys are fields of GitHub's schema, so they serve for a repository,
// an issue and a PR. Their lists, timelines and review threads are added.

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

/** The keys under which gh's JSON has a few facts of other items. */
const LINKS = /^(closingIssuesReferences|blockedBy|blocking|subIssues|parent)$/;

export async function itemAt(repo: Repo, number: number, call: ShapeCall): Promise<GraphNode> {
  return itemNode(await getItem(repo, { noun: "issue", number }), call);
}

/** An item's keys of `--json`, with whole nodes for the items that they name. */
function shapeNode<E>(shape: Shape<E>, item: E, call: ShapeCall): GraphNode {
  function whole(link: Json): Promise<GraphNode> | null {
    if (link === null) return null;
    const { name, owner } = (link as Wire).repository as Wire;
    const repo = call.context.api.repo(String((owner as Wire).login), String(name));
    return itemAt(repo, Number((link as Wire).number), call);
  }
  const links = Object.keys(shape).filter((key) => LINKS.test(key)).map((key) => [
    key,
    key === "parent" ? async () => whole(await shape[key](item, call)) : listing("", async () => {
      const value = await shape[key](item, call);
      const rows = (isList(value) ? value : (value as Wire).nodes) as Json[];
      return await Promise.all(rows.map((one) => whole(one)!));
    }),
  ]);
  return { ...nodeOf(shape, item, call), ...Object.fromEntries(links) };
}

function pullNode(repo: Repo, item: Item, call: ShapeCall): GraphNode {
  const pull = (): Promise<Pull> => asPull(repo.api, item);
  async function branchAt(end: "base" | "head"): Promise<GraphNode | null> {
    const { repo: home, label } = (await pull())[end];
    return home &&
      await refCalled(clientOf(repo.api, home), `refs/heads/${label}`);
  }
  const threads = async (): Promise<ThreadNode[]> =>
    (await listThreads(repo, item.number)).map((one) => threadNode(repo, item.number, one));
  const review = (one: Review): GraphNode => ({
    ...written(repo, one, one.submitted_at),
    __typename: "PullRequestReview",
    ...{ state: reviewState(one), submittedAt: submittedAt(one) },
    commit: { oid: one.commit_id, abbreviatedOid: one.commit_id.slice(0, 7) },
    comments: listing("", async () =>
      (await threads()).flatMap(({ all }) => all)
        .filter(({ pullRequestReview: of }) => (of as GraphNode).databaseId === one.id)),
  });
  const reviews = (): Promise<Review[]> => givenReviews(repo, item.number);
  return {
    ...shapeNode(pullShape, item, call),
    ...{ __typename: "PullRequest", databaseId: async () => (await pull()).id },
    ...{ merged: mergedAt(item) !== null, isInMergeQueue: false, mergeQueueEntry: null },
    ...{ baseRef: () => branchAt("base"), headRef: () => branchAt("head") },
    statusCheckRollup: async () => rollupNode(repo, checksOf(repo, await pull())),
    reviews: listing(
      "states author",
      async ({ states, author }) =>
        (await reviews()).filter(({ user }) =>
          !author || sameName(user?.login ?? "", String(author))
        )
          .map(review).filter(({ state }) => among(states, state)),
    ),
    latestReviews: listing("", async () => {
      const latest = await pullShape.latestReviews(item, call) as Wire[];
      return (await reviews()).map(review).filter((one) => latest.some(({ id }) => id === one.id));
    }),
    reviewRequests: listing(
      "",
      async () =>
        awaited(await reviewsOf(repo, await pull())).map(({ user, team }) => ({
          requestedReviewer: actor(user) ??
            { __typename: "Team", name: team?.name, slug: team?.name },
        })),
    ),
    reviewThreads: listing("", threads),
    commits: listing("", async () => {
      const known = await pull();
      const all = await listPullCommits(repo, known);
      return all.map((one) => ({ commit: commitNode(repo, one, known) }));
    }),
  };
}

function issueNode(repo: Repo, issue: Issue, call: ShapeCall): GraphNode {
  return {
    ...{ ...shapeNode(issueShape, issue, call), __typename: "Issue", databaseId: issue.id },
    closedByPullRequestsReferences: listing("includeClosedPrs", async ({ includeClosedPrs }) => {
      const pulls = await closingPulls(repo, issue, String(includeClosedPrs) === "true");
      return await Promise.all(pulls.map((one) => itemAt(repoOfItem(one, call), one.number, call)));
    }),
  };
}

export function itemNode(item: Item, call: ShapeCall): GraphNode {
  const [repo, { number }] = [repoOfItem(item, call), item];
  return {
    ...kindOf(item) === "pr" ? pullNode(repo, item, call) : issueNode(repo, item as Issue, call),
    ...{ author: actor(item.user), bodyText: item.body, locked: item.is_locked },
    authorAssociation: () => association(repo, item.user),
    repository: () => repositoryNode(repo, call),
    comments: listing("", async () =>
      (await listComments(repo, number)).map((one) => (
        { ...written(repo, one, one.created_at), __typename: "IssueComment" }
      ))),
    timelineItems: listing(
      "itemTypes",
      async ({ itemTypes }) =>
        (await restEvents(repo, number)).map((one) => eventNode(repo, one, call)).filter((one) =>
          among(itemTypes, String(one.__typename).replace(/\B[A-Z]/g, "_$&").toUpperCase())
        ),
    ),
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
    // The branch may be a fork's, which our `head` would pass over.
    ...{ base: baseRefName, headStart: headRefName },
    test: headRefName &&
      (async (one: Item) => (await asPull(repo.api, one)).head.label === headRefName),
  } as ItemQuery;
  // Here a merged PR is not a closed one, so those are sorted out from the whole list.
  const isWhole = !paging.first || second ||
    kind === "pr" && state === "closed";
  const limit = isWhole ? LIMITS.scan : Number(paging.after || 0) + Number(paging.first) + 1;
  const { items, total } = await findItems({ api: repo.api, repo, takesAnyName: true }, query, {
    limit,
  });
  const nodes = items.filter((one) => among(states, stateOf(one).toUpperCase()));
  return {
    ...connectionTo(nodes.map((one) => itemNode(one, call)), paging),
    totalCount: isWhole || items.length < limit ? nodes.length : total,
  };
}

/** `known` is the repository, where a list has already given it. */
export function repositoryNode(repo: Repo, call: ShapeCall, known?: Repository): GraphNode {
  const about = async (): Promise<Repository> => known ?? await getRepo(repo);
  const numberIn = ({ number }: GraphArgs): number => wholeNumber(String(number), "number");
  const lazily = Object.entries(repoShape).filter(([, get]) => !get.lacking).map(([key, get]) => [
    key,
    async () => get(await about(), call),
  ]);
  return {
    ...nodeOf(Object.fromEntries(lazily), undefined, call),
    ...{ __typename: "Repository", databaseId: async () => (await about()).id },
    defaultBranchRef: async () => refCalled(repo, `refs/heads/${(await about()).default_branch}`),
    ref: ({ qualifiedName }: GraphArgs) => refCalled(repo, textArg(qualifiedName, "qualifiedName")),
    refs: listing("refPrefix", async ({ refPrefix }) => {
      const kind = /^refs\/(heads|tags)\/$/.exec(textArg(refPrefix, "refPrefix"))?.[1];
      if (!kind) throw notServed(`the prefix ${refPrefix}`);
      return (await listRefs(repo, kind)).map((one) => refNode(repo, one));
    }),
    object: (args: GraphArgs) => objectNode(repo, args),
    async label({ name }: GraphArgs): Promise<Json> {
      const found = findLabel(textArg(name, "name"), await allLabels(repo));
      return found ? ghLabel(found) : null;
    },
    // gh's JSON has only the open ones.
    milestones: listing("states", async ({ states }) =>
      (await allMilestones(repo))
        .map((one) => ({ ...ghMilestone(one) as Wire, state: one.state.toUpperCase() }))
        .filter(({ state }) => among(states, state))),
    issueOrPullRequest: (args: GraphArgs) => itemAt(repo, numberIn(args), call),
    issues: (args: GraphArgs) => itemsNode(repo, "issue", args, call),
    pullRequests: (args: GraphArgs) => itemsNode(repo, "pr", args, call),
    issue: async (args: GraphArgs) => itemNode(await getIssue(repo, numberIn(args)), call),
    pullRequest: async (args: GraphArgs) => itemNode(await getPull(repo, numberIn(args)), call),
  };
}

/** By GraphQL's word for an order of repositories, the key that is compared. */
const REPO_ORDERS: Readonly<Record<string, keyof Repository>> = {
  ...{ CREATED_AT: "id", NAME: "name", STARGAZERS: "stars_count" },
  ...{ UPDATED_AT: "updated_at", PUSHED_AT: "updated_at" },
};

/** A user or an organisation, with the repositories that it owns. The viewer has all that it works in. */
export function accountNode(account: User, call: ShapeCall, isViewer = false): GraphNode {
  const { api } = call.context;
  async function repositories(args: GraphArgs): Promise<GraphNode[]> {
    const { field = "CREATED_AT", direction } = args.orderBy as Wire ?? {};
    const key = orNotFound(own(REPO_ORDERS, String(field)), `No order is called ${field}`);
    const ties = [args.ownerAffiliations ?? [], args.affiliations ?? []].flat();
    if (ties.some((tie) => tie !== "OWNER")) throw notServed("an affiliation other than OWNER");
    const owner = isViewer && !ties.length ? undefined : account.login;
    const rows = (await listRepos(api, owner, LIMITS.scan)).items.filter((one) =>
      one.fork === (args.isFork ?? one.fork) &&
      one.archived === (args.isArchived ?? one.archived) &&
      among(args.privacy, visibilityOf(one) === "public" ? "PUBLIC" : "PRIVATE")
    ).sort((a, b) => (a[key]! < b[key]! ? -1 : 1) * (direction === "DESC" ? -1 : 1));
    return rows.map((one) => repositoryNode(clientOf(api, one), call, one));
  }
  const heeded = "orderBy ownerAffiliations affiliations isFork isArchived privacy";
  return {
    ...actor(account),
    repositories: listing(heeded, repositories),
    repository: ({ name }: GraphArgs) =>
      repositoryNode(api.repo(account.login, textArg(name, "name")), call),
  };
}
