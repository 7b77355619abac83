import type { Repo, WriteOptions } from "../../core/mod.ts";
import { addLabels, editItem, getItem, type ItemRef } from "../items/item.ts";
import type { Item } from "../items/item_list.ts";
import type { Label } from "../items/label.ts";
import { changeRequests, type Reviewers } from "../pulls/review.ts";
import { isBeyondOldTea } from "./old_tea.ts";

// This ends with tea 0.15, which has `api -d`.

/**
 * Makes an item from its texts, and adds its lists afterwards. The other order would lose the
 * mentions, which Gitea reads only from the first text.
 */
export function creationInSteps<T extends Item>(
  repo: Repo,
  noun: ItemRef["noun"],
  flat: Record<string, string | number | undefined>,
  lists: { labels: readonly Label[]; assignees: readonly string[]; reviewers: Reviewers },
): WriteOptions<T>["inSteps"] {
  const { labels, assignees, reviewers } = lists;
  // A fork's author may label a PR only while opening it.
  const isFromFork = String(flat.head).includes(":");
  if (noun === "issue" ? labels.some(isBeyondOldTea) : isFromFork) return undefined;
  const patch = {
    labels: noun === "pr" && labels.length ? labels.map(({ id }) => id) : undefined,
    assignees: assignees.length > 1 ? assignees : undefined,
  };
  return {
    first: { ...flat, assignee: patch.assignees ? undefined : assignees[0] },
    later: ({ number, html_url }) => [
      noun === "issue" && labels.length
        ? addLabels(repo, { noun, number }, labels, html_url)
        : undefined,
      (patch.labels ?? patch.assignees) &&
      editItem(repo, { noun, number }, patch, `label or assign #${number}`),
      changeRequests(repo, "POST", number, reviewers),
    ],
    read: ({ number }) => getItem(repo, { noun, number }),
  };
}
