import { type Answer, type Outcome, plan, prefetch, type Repo, row } from "../../core/mod.ts";
import { leavesRoomForDate } from "../../gitea/compat/old_tea.ts";
import { dayOf, endOfDay } from "../../gitea/items/due.ts";
import {
  editMilestone,
  type Milestone,
  milestonesNamed,
  pickMilestone,
} from "../../gitea/items/milestone.ts";
import { getRepo } from "../../gitea/repo.ts";
import { milestoneFields } from "./fields.ts";

export function milestoneAnswer(milestone: Milestone, message?: string): Answer {
  const open = milestone.open_issues ? ["open_issues"] as const : [];
  const picks = ["title", "state", ...open, "due"] as const;
  return {
    block: "milestone",
    data: row(milestoneFields, milestone, picks, { also: { message } }),
  };
}

/** What is to change. A `due` of null removes the date. */
interface Wanted extends Partial<Pick<Milestone, "title" | "description" | "state">> {
  due?: string | null;
}

/** Edits a milestone. Its due date is sent again each time, or Gitea would remove it. */
export function changeMilestone(
  repo: Repo,
  before: Milestone,
  wanted: Wanted,
  verb?: string,
): Outcome {
  const { due = dayOf(before.due_on) ?? null, ...fields } = wanted;
  const due_on = due ? endOfDay(due) : undefined;
  const together = !due || leavesRoomForDate(fields.title, fields.description);
  return plan([
    editMilestone(repo, before, together ? { ...fields, due_on } : fields, verb),
    together ? undefined : editMilestone(repo, before, { due_on }, `set the due date ${due} of`),
  ], ([first, last = first]) => milestoneAnswer(last));
}

export async function changeMilestoneState(
  repo: Repo,
  title: string,
  state: Milestone["state"],
): Promise<Outcome> {
  // An edit must confirm the repository's name.
  prefetch(getRepo(repo));
  const named = await milestonesNamed(repo, title);
  if (named.every((one) => one.state === state)) {
    const changed = (one: Milestone): number => Date.parse(one.updated_at ?? one.created_at);
    return milestoneAnswer(named.sort((a, b) => changed(b) - changed(a))[0], `Already ${state}`);
  }
  const before = await pickMilestone(repo, title, state === "open" ? "closed" : "open");
  return changeMilestone(repo, before, { state }, state === "open" ? "reopen" : "close");
}
