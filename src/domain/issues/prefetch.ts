import { PAGE_SIZE, type Repo } from "../../core/mod.ts";
import type { Issue } from "../../gitea/items/issue.ts";
import { listIssues } from "../../gitea/items/item_list.ts";
import { commentsOfItems } from "../comments/of_items.ts";
import type { PrefetchedIssue } from "./fields.ts";

// An issue's comments and links cost a request each. For a list, one read of the whole repository
// can stand in for many of those.

/** A reference updates an issue, so one that was never updated can have one only from its first second. */
async function unlinked(repo: Repo, issues: readonly Issue[]): Promise<Issue[]> {
  const untouched = issues.filter(({ created_at, updated_at }) => created_at === updated_at);
  if (untouched.length < 2) return [];
  const since =
    untouched.map(({ created_at }) => created_at).sort((a, b) => Date.parse(a) - Date.parse(b))[0];
  const limit = Math.ceil(untouched.length / 2) * PAGE_SIZE;
  const pulls = await listIssues(repo, { type: "pulls", state: "all", since }, { limit }).catch(
    () => undefined,
  );
  if (!pulls || pulls.items.length !== pulls.total) return [];
  const named = new Set(
    pulls.items.flatMap(({ title, body }) => `${title} ${body}`.match(/(?<=[#!/])\d+/g) ?? []),
  );
  return untouched.filter(({ number }) => !named.has(String(number)));
}

/** The issues, with what the shown fields would otherwise ask for one by one. */
export async function withPrefetched(
  repo: Repo,
  issues: readonly Issue[],
  shown: ReadonlySet<string>,
): Promise<readonly PrefetchedIssue[]> {
  // These fields read each timeline, which has the comments and the links too.
  if (shown.has("subissues") || shown.has("parent")) return issues;
  const quiet = shown.has("linked_prs") ? await unlinked(repo, issues) : issues;
  const showsComments = shown.has("last_comment") || shown.has("comments");
  const comments = await commentsOfItems(repo.api, showsComments ? quiet : []);
  return issues.map((issue) => ({
    ...issue,
    knownUnlinked: shown.has("linked_prs") && quiet.includes(issue),
    knownComments: comments?.get(issue),
  }));
}
