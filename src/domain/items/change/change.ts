import {
  again,
  distinctNames,
  type Hint,
  invalid,
  pickByName,
  quoted,
  type Repo,
  sameName,
  splitNames,
  unlessForbidden,
} from "../../../core/mod.ts";
import { labelNames, loginsOf, type Metadata, wears } from "../../../gitea/items/item.ts";
import type { Item } from "../../../gitea/items/item_list.ts";
import {
  areExact,
  checkScopes,
  type Label,
  labelsFor,
  pickLabels,
  splitLabels,
  unknownLabels,
} from "../../../gitea/items/label.ts";
import { type Milestone, pickMilestone } from "../../../gitea/items/milestone.ts";
import type { Reviewers } from "../../../gitea/pulls/review.ts";
import { accountNamed, pickAssignees, userName } from "../../../gitea/user.ts";
import { askedOn, pickReviewers } from "../../reviews/reviewers.ts";
import type { TaskChange } from "./tasks.ts";

/** What is to be so of an issue or a PR, with names as they were typed. Null removes. */
export interface ItemChange extends TaskChange {
  title?: string;
  body?: string;
  appendBody?: string;
  state?: "open" | "closed";
  addLabels?: readonly string[];
  removeLabels?: readonly string[];
  /** An unknown label among `addLabels` is made. */
  createLabels?: boolean;
  addAssignees?: readonly string[];
  removeAssignees?: readonly string[];
  milestone?: string | null;
  /** A day. */
  due?: string | null;
  comment?: string;
  /** These are for PRs alone. */
  draft?: boolean;
  base?: string;
  addReviewers?: readonly string[];
  removeReviewers?: readonly string[];
  /** Parts that the caller has looked up itself, since its names were not typed as flags. */
  resolved?: Partial<ResolvedChange>;
}

type Plain = "title" | "body" | "appendBody" | "state" | "due" | "comment" | "draft" | "base";

/** A change whose names have been looked up. */
export interface ResolvedChange extends Pick<ItemChange, Plain>, TaskChange {
  addLabels: Label[];
  /** Labels to add that do not exist yet. */
  newLabels: string[];
  removeLabels: string[];
  addAssignees: string[];
  removeAssignees: string[];
  milestone: Milestone | null | undefined;
  addReviewers: Reviewers;
  removeReviewers: Reviewers;
}

async function labelsToAdd(
  repo: Repo,
  { addLabels: addLabel = [], createLabels }: ItemChange,
): Promise<[Label[], string[]]> {
  if (addLabel.length) repo.api.expectList();
  const known = await labelsFor(repo, addLabel);
  const missing = createLabels ? unknownLabels(addLabel, known) : [];
  const rest = splitLabels(addLabel, known).filter((name) => !missing.includes(name));
  // Only `edit` has the flag that makes a label.
  const help = createLabels === undefined
    ? undefined
    : (): Hint[] => [again(["--create-labels"], "to make it")];
  const labels = await pickLabels(repo, rest, help);
  checkScopes(labels);
  return [labels, distinctNames(missing)];
}

// A plain name to remove is looked up only where no target has it, to catch a misspelling.
async function labelsToRemove(
  repo: Repo,
  values: readonly string[],
  targets: Promise<Metadata[]>,
): Promise<string[]> {
  const worn = (await targets).flatMap(({ labels }) => labels ?? []);
  // A comma may be part of the name of a label that no target has.
  const withCommas = values.filter((value) => value.includes(","));
  const others = areExact(values, worn)
    ? unlessForbidden(labelsFor(repo, withCommas), [])
    : labelsFor(repo, values);
  const labels = [...worn, ...await others];
  return pickByName("label", values, [...new Set(labelNames({ labels }))], String);
}

async function usersToRemove(
  repo: Repo,
  values: readonly string[],
  targets: Promise<Metadata[]>,
): Promise<string[]> {
  const given = await Promise.all(splitNames(values).map((name) => userName(repo.api, name)));
  const assigned = (await targets).flatMap(loginsOf);
  const found = given.map(async (name) =>
    assigned.find((login) => sameName(login, name)) ??
      await pickAssignees(repo, [name]).catch(async (thrown) => {
        // One who has lost access is no misspelling.
        if (await accountNamed(repo.api, name, repo)) return name;
        throw thrown;
      })
  );
  return (await Promise.all(found)).flat();
}

/** Looks up every name once, side by side. An unknown one is an error. */
export async function resolveChange(
  repo: Repo,
  change: ItemChange,
  targets: Promise<Item[]> = Promise.resolve([]),
): Promise<ResolvedChange> {
  const { milestone: title } = change;
  const [[addLabels, newLabels], removeLabels, users, milestone, reviewers] = await Promise.all([
    labelsToAdd(repo, change),
    labelsToRemove(repo, change.removeLabels ?? [], targets),
    Promise.all([
      pickAssignees(repo, change.addAssignees ?? []),
      usersToRemove(repo, change.removeAssignees ?? [], targets),
    ]),
    typeof title === "string" ? pickMilestone(repo, title) : title,
    Promise.all([
      pickReviewers(repo, change.addReviewers ?? []),
      targets.then((all) => pickReviewers(repo, change.removeReviewers ?? [], askedOn(...all))),
    ]),
  ]);
  const [[addAssignees, removeAssignees], [addReviewers, removeReviewers]] = [users, reviewers];
  // A token that may not look a name up has it only as it was typed.
  const common = (some: string[], others: string[]): string | undefined =>
    some.find((name) => others.some((other) => sameName(name, other)));
  const both = removeLabels.find((name) => addLabels.some((label) => label.name === name)) ??
    common(removeAssignees, addAssignees) ??
    common(addReviewers.reviewers, removeReviewers.reviewers) ??
    common(addReviewers.team_reviewers, removeReviewers.team_reviewers);
  if (both) throw invalid(`${quoted(both)} is both added and removed`);
  // As in a filter, a name covers its other letter cases, but for one that is to take its place.
  const otherCases = (await targets).flatMap(labelNames).filter((name) =>
    removeLabels.some((one) => sameName(one, name)) && !wears({ labels: addLabels }, { name })
  );
  const people = { addAssignees, removeAssignees, addReviewers, removeReviewers };
  return {
    ...change,
    ...people,
    addLabels,
    newLabels,
    removeLabels: [...new Set([...removeLabels, ...otherCases])],
    milestone,
    ...change.resolved,
  };
}
