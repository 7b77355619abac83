import {
  again,
  body,
  choice,
  fold,
  invalid,
  longText,
  names,
  quoted,
  type Repo,
  sameName,
  splitNames,
  toggle,
  type Values,
  word,
} from "../../../core/mod.ts";
import { labelNames, loginsOf, type Metadata } from "../../../gitea/item.ts";
import {
  checkScopes,
  findLabel,
  type Label,
  labelsFor,
  pickLabels,
  unknownLabels,
} from "../../../gitea/label.ts";
import { type Milestone, pickMilestone } from "../../../gitea/milestone.ts";
import { pickAssignees, userName } from "../../../gitea/user.ts";
import { commentFlag } from "../../comments/flags.ts";
import { dueFlag } from "../due.ts";
import { titleFlag } from "../metadata.ts";

export const triageFlags = {
  title: titleFlag,
  body: body("Replace the body"),
  appendBody: longText("Add a paragraph to the body", { name: "append-body-file" }),
  addLabel: names("Labels to add"),
  removeLabel: names("Labels to remove"),
  createLabels: toggle("Make an unknown --add-label"),
  addAssignee: names("Users to assign, or @me", { label: "login" }),
  removeAssignee: names("Users to unassign", { label: "login" }),
  milestone: word("Milestone", { short: "m", label: "title" }),
  removeMilestone: toggle("Remove the milestone"),
  due: dueFlag(),
  removeDue: toggle("Remove the due date"),
  state: choice("Close or reopen", ["open", "closed"], { short: "s" }),
  comment: commentFlag,
};

export type TriageInput = Values<typeof triageFlags>;

export function givenFlags(input: TriageInput): string[] {
  return Object.keys(triageFlags).filter((key) =>
    [input[key as keyof TriageInput]].flat().some((value) => value !== undefined && value !== false)
  );
}

/** Refuses flags that do not go together. `more` says that the verb's own flags ask for a change. */
export function checkTriage(input: TriageInput, more: boolean): void {
  const clash = input.body !== undefined && input.appendBody !== undefined
    ? "--body or --append-body"
    : input.milestone && input.removeMilestone
    ? "--milestone or --remove-milestone"
    : input.due && input.removeDue && "--due or --remove-due";
  if (clash) throw invalid(`Give ${clash}, not both`);
  if (input.appendBody?.trim() === "") throw invalid("--append-body must not be empty");
  if (input.createLabels && !input.addLabel.length) {
    throw invalid("--create-labels needs --add-label");
  }
  if (!more && !givenFlags(input).length) {
    throw invalid("Nothing to change: give a flag such as --title, --add-label or --milestone");
  }
}

/** What the names of an edit stand for. */
export interface Named {
  addLabels: Label[];
  /** Labels to add that do not exist yet. */
  newLabels: string[];
  removeLabels: string[];
  addAssignees: string[];
  removeAssignees: string[];
  milestone: Milestone | undefined;
}

async function labelsToAdd(
  repo: Repo,
  { addLabel, createLabels }: TriageInput,
): Promise<[Label[], string[]]> {
  if (addLabel.length) repo.api.expectList();
  const known = await labelsFor(repo, addLabel);
  const missing = createLabels ? unknownLabels(addLabel, known) : [];
  const rest = splitNames(addLabel, (name) => findLabel(name, known) !== undefined).filter((name) =>
    !missing.includes(name)
  );
  const labels = await pickLabels(repo, rest, () => [again(["--create-labels"], "to make it")]);
  checkScopes(labels);
  return [
    labels,
    [...new Map(missing.toReversed().map((name) => [fold(name), name])).values()].reverse(),
  ];
}

// What is to be removed is looked up only where no target has it, to catch a misspelling.

async function labelsToRemove(
  repo: Repo,
  values: readonly string[],
  targets: Promise<Metadata[]>,
): Promise<string[]> {
  const worn = (await targets).flatMap(labelNames);
  const isWorn = (name: string): boolean => worn.includes(name);
  const given = splitNames(values, isWorn);
  return given.every(isWorn)
    ? given
    : (await pickLabels(repo, values, () => [])).map(({ name }) => name);
}

async function usersToRemove(
  repo: Repo,
  values: readonly string[],
  targets: Promise<Metadata[]>,
): Promise<string[]> {
  const given = await Promise.all(splitNames(values).map((name) => userName(repo.api, name)));
  const assigned = (await targets).flatMap(loginsOf);
  const found = (name: string): string | undefined =>
    assigned.find((login) => sameName(login, name));
  return [
    ...given.flatMap((name) => found(name) ?? []),
    ...await pickAssignees(repo, given.filter((name) => !found(name))),
  ];
}

/** Looks up every name once, side by side. An unknown one is an error. */
export async function lookUpNames(
  repo: Repo,
  input: TriageInput,
  targets: Promise<Metadata[]>,
): Promise<Named> {
  const [[addLabels, newLabels], removeLabels, addAssignees, removeAssignees, milestone] =
    await Promise.all([
      labelsToAdd(repo, input),
      labelsToRemove(repo, input.removeLabel, targets),
      pickAssignees(repo, input.addAssignee),
      usersToRemove(repo, input.removeAssignee, targets),
      input.milestone === undefined ? undefined : pickMilestone(repo, input.milestone),
    ]);
  const both = removeLabels.find((name) => addLabels.some((label) => label.name === name)) ??
    removeAssignees.find((login) => addAssignees.includes(login));
  if (both) throw invalid(`${quoted(both)} is both added and removed`);
  return { addLabels, newLabels, removeLabels, addAssignees, removeAssignees, milestone };
}
