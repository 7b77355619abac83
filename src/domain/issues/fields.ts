import { aka, fetched, field, type Fields, type Repo, Shown } from "../../core/mod.ts";
import { type Comment, listComments } from "../../gitea/items/comment.ts";
import { blocked, subissues } from "../../gitea/items/dependency.ts";
import type { Issue } from "../../gitea/items/issue.ts";
import {
  issueTimeline,
  type LinkedPull,
  linkedPulls,
  reference,
  showsDependencies,
} from "../../gitea/items/timeline.ts";
import { commentCount } from "../../gitea/pulls/pull.ts";
import { commentRows } from "../comments/fields.ts";
import { attachmentsValue } from "../items/attachments.ts";
import { itemFields } from "../items/fields.ts";

/** What a list has found out for all of its rows at once, which then needs no request of its own. */
export interface PrefetchedIssue extends Issue {
  knownComments?: readonly Comment[];
  knownUnlinked?: boolean;
}

async function commentsOf(issue: PrefetchedIssue, repo: Repo): Promise<readonly Comment[]> {
  if (issue.comments === 0) return [];
  return issue.knownComments ?? await listComments(repo, issue.number);
}

async function related(issue: Issue, repo: Repo, read: typeof blocked): Promise<string[]> {
  if (!showsDependencies(await issueTimeline(repo, issue))) return [];
  const here = issue.repository.full_name;
  return (await read(repo, issue.number)).map((other) => reference(other, here));
}

function describeLinks(pulls: readonly LinkedPull[], { repository }: Issue): string | undefined {
  return pulls.map(({ repo, number, state, draft }) =>
    `${repo === repository.full_name ? "" : repo}#${number} ${
      draft && state === "open" ? "draft" : state
    }`
  ).join("; ") || undefined;
}

export const issueFields = {
  ...itemFields,
  // What blocks an issue may be a PR, whose comments are read as in its own table.
  comment_count: {
    get: (issue, repo) => issue.pull_request ? commentCount(issue, repo) : issue.comments,
    fetched: (issue) => Boolean(issue.pull_request),
    aliases: ["comments_count"],
  },

  attachments: field((issue) => attachmentsValue(issue.assets)),
  comments: fetched(async (issue, repo) =>
    issue.pull_request
      ? (await import("../pulls/details.ts")).PULL_PARTS.comments(repo, issue.number)
      : commentRows(await commentsOf(issue, repo))
  ),
  last_comment: fetched(
    async (issue: PrefetchedIssue, repo) => {
      const last = (await commentsOf(issue, repo)).at(-1);
      return last ? { id: last.id, author: last.user.login, created: last.created_at } : null;
    },
    (last) =>
      last ? new Shown(last, { relative: last.created, lead: `${last.author} ` }) : undefined,
  ),
  linked_prs: fetched(
    async (issue: PrefetchedIssue, repo) =>
      issue.knownUnlinked ? [] : linkedPulls(await issueTimeline(repo, issue)),
    describeLinks,
  ),
  subissues: aka(
    fetched(
      (issue: Issue, repo) => related(issue, repo, subissues),
      (all) => all.length ? all : undefined,
    ),
    "blocked_by",
  ),
  parent: aka(
    fetched(async (issue: Issue, repo) => (await related(issue, repo, blocked)).join(",") || null),
    "blocking",
  ),
} satisfies Fields<Issue>;
