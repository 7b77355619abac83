import { type Api, ifVisible, type Json, type Repo, sameName } from "../../../core/mod.ts";
import type { PrefetchedIssue } from "../../../domain/issues/fields.ts";
import { listComments } from "../../../gitea/items/comment.ts";
import { blocked, blockers } from "../../../gitea/items/dependency.ts";
import type { Issue } from "../../../gitea/items/issue.ts";
import { loginsOf } from "../../../gitea/items/item.ts";
import { homeOfItem, isDraft, type Item, kindOf } from "../../../gitea/items/item_list.ts";
import { issueTimeline, linkedPulls } from "../../../gitea/items/timeline.ts";
import { commentCount, type Pull, stateOf } from "../../../gitea/pulls/pull.ts";
import { listReactions } from "../../../gitea/reaction.ts";
import { getRepo } from "../../../gitea/repo.ts";
import {
  always,
  association,
  copied,
  foundUser,
  type Getter,
  ghAuthor,
  ghLabels,
  ghMilestone,
  ghUser,
  itemId,
  lacking,
  type Shape,
  type ShapeCall,
  utc,
  utcOrZero,
} from "./shape.ts";

const REACTIONS: Readonly<Record<string, string>> = { "+1": "THUMBS_UP", "-1": "THUMBS_DOWN" };

export function repoOfItem(item: Item, { context }: ShapeCall): Repo {
  return homeOfItem(context.api, item);
}

async function commentsOn(item: PrefetchedIssue | Pull, call: ShapeCall): Promise<Json> {
  const repo = repoOfItem(item, call);
  const known = "knownComments" in item ? item.knownComments : undefined;
  const all = item.comments ? known ?? await listComments(repo, item.number) : [];
  return await Promise.all(
    all.slice(-(call.input?.last as number ?? all.length)).map(async (comment) => ({
      id: String(comment.id),
      author: { login: comment.user.login },
      authorAssociation: await association(repo, comment.user),
      body: comment.body,
      createdAt: utc(comment.created_at),
      includesCreatedEdit: "updated_at" in comment && comment.updated_at !== comment.created_at,
      isMinimized: false,
      minimizedReason: "",
      url: comment.html_url,
      viewerDidAuthor: sameName(comment.user.login, repo.api.login.user ?? ""),
    })),
  );
}

async function reactionGroups(item: Item, call: ShapeCall): Promise<Json> {
  const all = (await listReactions(repoOfItem(item, call), item.number)).map((one) => one.content);
  return [...new Set(all)].map((content) => ({
    content: REACTIONS[content] ?? content.toUpperCase(),
    users: { totalCount: all.filter((one) => one === content).length },
  }));
}

/** An issue or a PR as gh names one from another. */
function ghReference(item: Issue): Record<string, Json> {
  const { number, html_url, repository: { name, owner } } = item;
  return { id: itemId(item), number, repository: { name, owner: { login: owner } }, url: html_url };
}

/** Either end of a "Fixes #1". An item does not tell the id of its repository's owner. */
export async function closingReference(item: Issue, api: Api): Promise<Json> {
  const { id, name, owner: login } = item.repository;
  const home = await ifVisible(api, "a repository's owner", getRepo(homeOfItem(api, item)));
  const owner = { id: String(home?.owner.id ?? ""), login };
  return { ...ghReference(item), repository: { id: String(id), name, owner } };
}

/** The PRs that close an issue. `withClosed` adds those that were closed without a merge. */
export async function closingPulls(repo: Repo, issue: Issue, withClosed = false): Promise<Issue[]> {
  const events = await issueTimeline(repo, issue);
  const named = events.flatMap(({ ref_issue }) => ref_issue ?? []);
  return linkedPulls(events).filter(({ closes, state }) =>
    closes && (withClosed || state !== "closed")
  )
    .map(({ number, repo: home }) =>
      named.find((one) => one.number === number && one.repository.full_name === home)!
    );
}

export const AS_SUB_ISSUES =
  "The server has no sub-issues. The issues that block one stand for them";

/** Reads dependencies in place of sub-issues or of a parent, with a warning where there are any. */
export function asFamily(read: typeof blockers): typeof blockers {
  return async (repo, number) => {
    const found = await read(repo, number);
    if (found.length) repo.api.warn(AS_SUB_ISSUES);
    return found;
  };
}

function dependencyList(read: typeof blockers): Getter<Issue> {
  return async (issue, call) => {
    const nodes = (await read(repoOfItem(issue, call), issue.number)).map((one) => (
      { ...ghReference(one), state: stateOf(one).toUpperCase(), title: one.title }
    ));
    return { nodes, totalCount: nodes.length };
  };
}

/** What issues and PRs have alike. */
export const itemShape: Shape<Item> = {
  ...copied("body closedAt createdAt number title updatedAt url=html_url"),
  ...lacking("The server's API does not tell an item's projects", {
    projectCards: [],
    projectItems: [],
  }),
  assignees: (item) =>
    loginsOf(item).map((login) => item.assignees!.find((one) => one.login === login)!)
      .map((user) => ({ ...ghUser(user), databaseId: user.id })),
  author: (item) => ghAuthor(item.user),
  closed: (item) => item.state === "closed",
  comments: commentsOn,
  id: itemId,
  labels: (item) => ghLabels(item.labels),
  milestone: (item) => item.milestone && ghMilestone(item.milestone),
  reactionGroups,
  state: (item) => stateOf(item).toUpperCase(),
};

export const issueShape: Shape<Issue> = {
  ...itemShape,
  blockedBy: dependencyList(blockers),
  blocking: dependencyList(blocked),
  async closedByPullRequestsReferences(issue, call): Promise<Json> {
    const pulls = await closingPulls(repoOfItem(issue, call), issue);
    return await Promise.all(pulls.map((one) => closingReference(one, call.context.api)));
  },
  isPinned: (issue) => issue.pin_order > 0,
  ...always({ issueType: null }),
  async parent(issue, call): Promise<Json> {
    const { nodes } = await dependencyList(asFamily(blocked))(issue, call) as { nodes: Json[] };
    return nodes[0] ?? null;
  },
  async stateReason(issue, call): Promise<Json> {
    if (issue.pull_request) return "";
    if (issue.state === "closed") return "COMPLETED";
    const events = await issueTimeline(repoOfItem(issue, call), issue);
    return events.some(({ type }) => type === "reopen") ? "REOPENED" : "";
  },
  subIssues: dependencyList(asFamily(blockers)),
  async subIssuesSummary(issue, call): Promise<Json> {
    const all = await asFamily(blockers)(repoOfItem(issue, call), issue.number);
    const completed = all.filter(({ state }) => state === "closed").length;
    const percentCompleted = Math.floor(100 * completed / (all.length || 1));
    return { total: all.length, completed, percentCompleted };
  },
};

/** `gh search` prints what GitHub's REST API gave it, so its states are in lower case. */
export const foundItemShape: Shape<Item> = {
  ...copied("body createdAt isLocked number title updatedAt url=html_url"),
  id: itemId,
  labels: itemShape.labels,
  assignees: (item, call) => item.assignees?.map((user) => foundUser(user, call)) ?? [],
  author: (item, call) => foundUser(item.user, call),
  authorAssociation: (item, call) => association(repoOfItem(item, call), item.user),
  closedAt: (item) => utcOrZero(item.closed_at),
  commentsCount: (item, call) =>
    kindOf(item) === "pr" ? commentCount(item, repoOfItem(item, call)) : item.comments,
  isDraft,
  isPullRequest: (item) => kindOf(item) === "pr",
  repository: (item, call) => {
    const { name, fullName } = repoOfItem(item, call);
    return { name, nameWithOwner: fullName };
  },
  state: stateOf,
};
