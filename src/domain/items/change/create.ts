import {
  created,
  type Outcome,
  type Plan,
  plan,
  type Repo,
  type Twins,
  unitOff,
  unlessForbidden,
  type Write,
} from "../../../core/mod.ts";
import { can } from "../../../gitea/capabilities.ts";
import { creationOnOldTea } from "../../../gitea/compat/creation.ts";
import { leavesRoomForDate } from "../../../gitea/compat/old_tea.ts";
import { endOfDay, isEndOf } from "../../../gitea/items/due.ts";
import type { Issue } from "../../../gitea/items/issue.ts";
import { postItem, setDue, unnumbered } from "../../../gitea/items/item.ts";
import type { Item } from "../../../gitea/items/item_list.ts";
import { changeRequests, namesOf, reviewersBody } from "../../../gitea/pulls/review.ts";
import { getRepo } from "../../../gitea/repo.ts";
import { withoutNamesakes } from "../../compat/namesakes.ts";
import { withNewLabels } from "../../labels/create.ts";
import type { ItemKind } from "../query/query.ts";
import type { ResolvedChange } from "./change.ts";
import { titleAfter } from "./title.ts";
import { reviewsToVerify, shortfall, verifyChange } from "./verify.ts";

/** A new item: a change from nothing, and for a PR its head as `branch` or `owner:branch`. */
export interface NewItem extends ResolvedChange {
  title: string;
  head?: string;
  /** The lists without what a template adds, which the server may drop. */
  required?: Pick<ResolvedChange, "addLabels" | "addAssignees">;
}

/** Whether the due date can go in the write that makes the item. */
function takesDate({ addLabels, addAssignees, title, body }: NewItem): boolean {
  return !addLabels.length && !addAssignees.length && leavesRoomForDate(title, body);
}

/** The write that makes an item, and the change as far as that write can bring it about. */
function creation<T extends Item>(
  repo: Repo,
  noun: ItemKind,
  item: NewItem,
  twins?: Twins<T>,
): Write<T> {
  const { addLabels, addAssignees, milestone, due, body, head, base } = item;
  const title = titleAfter(item)!;

  const flat = { title, body, head, base, milestone: milestone?.id };
  const lists = { labels: addLabels, assignees: addAssignees, reviewers: item.addReviewers };
  const fields = {
    ...flat,
    labels: addLabels.length ? addLabels.map(({ id }) => id) : undefined,
    assignees: addAssignees.length ? addAssignees : undefined,
    due_date: due && takesDate(item) ? endOfDay(due) : undefined,
    ...reviewersBody(item.addReviewers),
  };
  return postItem<T>(repo, noun, fields, {
    twins,
    ...creationOnOldTea<T>(repo, noun, { ...flat, due_date: fields.due_date }, lists),
    // The server's zone may put a date that went along on another day, so a later write sets it.
    expects: created(async (made: T) => {
      const dropped = fields.due_date && !made.due_date ? due : undefined;
      const reviews = await reviewsToVerify(repo, made, item.addReviewers);
      const wanted = { ...item, title, due: dropped, reviews };
      verifyChange(made, { ...wanted, ...item.required });
      const lacks = shortfall(made, wanted, false);
      if (lacks) repo.api.warn(`These parts of the template need write access: ${lacks}`);
      return [];
    }),
  });
}

/** Makes an issue, and before it the labels that it is to be the first to have. */
export async function createIssue(
  repo: Repo,
  issue: NewItem,
  then: (made: Issue) => Outcome | Promise<Outcome>,
  later?: readonly Write[],
): Promise<Outcome> {
  const about = await unlessForbidden(getRepo(repo), undefined);
  // Gitea lets an admin create an issue where no one can then read it.
  const off = about && unitOff(about, "issues");
  if (off) throw off;
  return await withNewLabels(repo, issue.newLabels, (made) => {
    const labelled = { ...issue, newLabels: [], addLabels: [...issue.addLabels, ...made] };
    return createItem<Issue>(repo, "issue", labelled, then, { later });
  });
}

/**
 * Makes an issue or a PR after the writes `first`, and hands it to `then`. `twinned` says that
 * another call made the same one first, which it then is.
 */
export async function createItem<T extends Item>(
  repo: Repo,
  noun: ItemKind,
  item: NewItem,
  then: (made: T, twinned: boolean) => Outcome | Promise<Outcome>,
  { first = [], twins, later = [], refused }: {
    first?: readonly Write[];
    twins?: Twins<T>;
    /** The writes that `then` will ask for, with 0 for the item's number. */
    later?: readonly (Write | undefined)[];
    refused?: Plan["refused"];
  } = {},
): Promise<Plan> {
  const { due, addReviewers } = item;
  const asksLater = namesOf(addReviewers).length > 0 && !await can(repo.api, "reviewersOnCreate");
  const atOnce = asksLater
    ? { ...item, addReviewers: { reviewers: [], team_reviewers: [] } }
    : item;
  const rest = (number: number, isDated: boolean) =>
    [
      due && !isDated ? setDue(repo, { noun, number }, due) : undefined,
      asksLater ? changeRequests(repo, "POST", number, addReviewers) : undefined,
    ] as const;
  const foreseen = (steps: typeof later): Write[] =>
    steps.filter((step) => step !== undefined).map(unnumbered);
  const making = plan([...first, creation(repo, noun, atOnce, twins)], (replies, twinned) => {
    const made = replies.at(-1) as T;
    const { number } = made;
    const completing = plan(rest(number, !due || isEndOf(due, made.due_date)), ([dated]) => {
      const now = { ...made, due_date: (dated ?? made).due_date };
      const added = twinned ? [] : item.addLabels;
      return withoutNamesakes(repo, { noun, number }, now, added, (whole) => then(whole, twinned));
    });
    return { ...completing, later: twinned ? [] : foreseen(later) };
  }, refused);
  return { ...making, later: foreseen([...rest(0, takesDate(item)), ...later]) };
}
