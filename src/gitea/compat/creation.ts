import type { Repo, Write, WriteOptions } from "../../core/mod.ts";
import { addLabels, editItem, getItem, type ItemRef } from "../items/item.ts";
import type { Item } from "../items/item_list.ts";
import type { Label } from "../items/label.ts";
import { changeRequests, namesOf, type Reviewers } from "../pulls/review.ts";
import { commandFlags, isBeyondOldTea } from "./old_tea.ts";

// This ends with tea 0.15, which has `api -d`.

/** A new item's fields that are no lists. */
type Flat = Record<string, string | number | undefined>;

interface Lists {
  labels: readonly Label[];
  assignees: readonly string[];
  reviewers: Reviewers;
}

/** tea's own command, which makes an issue whole in one request, and prints its link last. */
function issueCommand<T>(
  repo: Repo,
  { title, body, milestone }: Flat,
  { labels, assignees }: Lists,
): WriteOptions<T>["byCommand"] {
  const args = commandFlags({
    title,
    description: body,
    // Gitea takes this for an id before it takes it for a title.
    milestone,
    labels: labels.map(({ name }) => name).join(","),
    assignees: assignees.join(","),
  });
  return {
    command: ["issues", "create"],
    args: [`--repo=${repo.fullName}`, ...args],
    link: /\/issues\/(\d+)\s*$/,
    read: (number) => getItem(repo, { noun: "issue", number }),
  };
}

/**
 * The ways to make an item without its texts in a URL. In steps the texts go first, since Gitea
 * reads mentions only from the first text.
 */
export function creationOnOldTea<T extends Item>(
  repo: Repo,
  noun: ItemRef["noun"],
  flat: Flat,
  lists: Lists,
): Pick<WriteOptions<T>, "byCommand" | "inSteps"> {
  const { labels, assignees, reviewers } = lists;
  // A fork's author may label a PR only while opening it.
  const isFromFork = String(flat.head).includes(":");
  if (noun === "issue" ? labels.some(isBeyondOldTea) : isFromFork) return {};
  const patch = {
    labels: noun === "pr" && labels.length ? labels.map(({ id }) => id) : undefined,
    assignees: assignees.length > 1 ? assignees : undefined,
  };
  const later = (made: T, { number } = made): (Write | undefined)[] => [
    noun === "issue" && labels.length ? addLabels(repo, { noun, number }, labels, made) : undefined,
    (patch.labels ?? patch.assignees) &&
    editItem(repo, { noun, number }, patch, `label or assign #${number}`),
    changeRequests(repo, "POST", number, reviewers),
  ];
  return {
    byCommand: noun === "issue" ? issueCommand(repo, flat, lists) : undefined,
    inSteps: {
      first: { ...flat, assignee: patch.assignees ? undefined : assignees[0] },
      lists: Object.entries({ labels, assignees: patch.assignees, reviewers: namesOf(reviewers) })
        .flatMap(([name, list]) => list?.length ? name : []),
      later,
      read: ({ number }) => getItem(repo, { noun, number }),
    },
  };
}
