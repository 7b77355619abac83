import { at, type Endpoint, type Repo, withQuery } from "../../core/mod.ts";
import type { Comment } from "../../gitea/comment.ts";
import type { Issue } from "../../gitea/issue.ts";
import type { PrefetchedIssue } from "./fields.ts";

// An issue's comments and links cost a request each. For a list, one of the whole repository can
// stand in for many of those.

const PAGE = 50;

/** All that has changed since the first of these was opened, if that takes under half as many requests. */
async function ifCheaper<T>(
  repo: Repo,
  endpoint: Endpoint,
  issues: readonly Issue[],
): Promise<T[] | undefined> {
  if (issues.length < 2) return undefined;
  const oldest = Math.min(...issues.map(({ created_at }) => Date.parse(created_at)));
  const since = withQuery(endpoint, { since: new Date(oldest).toISOString() });
  const { items, total = Infinity } = await repo.list<T>(since, { limit: PAGE });
  if (items.length >= total) return items;
  return 2 * total <= PAGE * issues.length ? (await repo.list<T>(since)).items : undefined;
}

/** A reference updates an issue, so one that was never updated can have one only from its first second. */
async function unlinked(repo: Repo, issues: readonly Issue[]): Promise<Issue[]> {
  const untouched = issues.filter(({ created_at, updated_at }) => created_at === updated_at);
  const pulls = await ifCheaper<Issue>(repo, at`issues?type=pulls&state=all`, untouched).catch(() =>
    undefined
  );
  const named = new Set(
    pulls?.flatMap(({ title, body }) => `${title} ${body}`.match(/(?<=[#!/])\d+/g) ?? []),
  );
  return pulls ? untouched.filter(({ number }) => !named.has(String(number))) : [];
}

/** The issues, with what the shown fields would otherwise ask for one by one. */
export async function withActivity(
  repo: Repo,
  issues: readonly Issue[],
  shown: ReadonlySet<string>,
): Promise<readonly PrefetchedIssue[]> {
  if (shown.has("subissues") || shown.has("parent")) return issues;
  const quiet = shown.has("linked_prs") ? await unlinked(repo, issues) : issues;
  const commented = shown.has("last_comment") || shown.has("comments")
    ? quiet.filter(({ comments }) => comments > 0)
    : [];
  const comments = await ifCheaper<Comment>(repo, at`issues/comments`, commented);
  return issues.map((issue): PrefetchedIssue => {
    const own = comments?.filter(({ issue_url }) => issue_url.endsWith(`/${issue.number}`));
    return {
      ...issue,
      knownUnlinked: shown.has("linked_prs") && quiet.includes(issue),
      knownComments: own?.length === issue.comments ? own : undefined,
    };
  });
}
