import { AxiError } from "../../../core/mod.ts";
import { dayOf } from "../../../gitea/due.ts";
import { loginsOf, type Metadata } from "../../../gitea/item.ts";
import { NEEDS_WRITE_ACCESS } from "../metadata.ts";
import type { Named, TriageInput } from "./flags.ts";

/** An issue or a PR, as far as `edit` goes. */
export interface Triaged extends Metadata {
  number: number;
  title: string;
  body: string;
  state: string;
  due_date: string | null;
  html_url: string;
  comments: number;
}

/** Each part that was asked for, and whether the item has it. */
function parts(item: Triaged, input: TriageInput, named: Named): [name: string, met: boolean][] {
  const labels = item.labels ?? [];
  const logins = loginsOf(item);
  const asked = (name: string, isAsked: unknown, met: boolean): [string, boolean][] =>
    isAsked ? [[name, met]] : [];
  return [
    ...asked("title", input.title, item.title === input.title),
    ...asked("body", input.body !== undefined, item.body === input.body),
    ...named.addLabels.flatMap(({ id, name }) =>
      asked(`label ${name}`, true, labels.some((label) => label.id === id))
    ),
    ...named.removeLabels.flatMap((name) =>
      asked(`removal of label ${name}`, true, !labels.some((label) => label.name === name))
    ),
    ...named.addAssignees.flatMap((login) =>
      asked(`assignee ${login}`, true, logins.includes(login))
    ),
    ...named.removeAssignees.flatMap((login) =>
      asked(`removal of assignee ${login}`, true, !logins.includes(login))
    ),
    ...asked(
      "milestone",
      named.milestone ?? input.removeMilestone,
      item.milestone?.id === named.milestone?.id,
    ),
    ...asked("due date", input.due ?? input.removeDue, dayOf(item.due_date) === input.due),
    ...asked("state", input.state, item.state === input.state),
  ];
}

/** Names both halves, where the item lacks some of what was asked. */
export function shortfall(item: Triaged, input: TriageInput, named: Named): string | undefined {
  const all = parts(item, input, named);
  const [met, unmet] = [true, false].map((side) =>
    all.filter(([, is]) => is === side).map(([name]) => name).join(", ")
  );
  return unmet ? `${unmet}${met && `. Applied: ${met}`}` : undefined;
}

/** Gitea answers 201 and drops all but the title, the body and the state for a mere author. */
export function checkEdited(item: Triaged, input: TriageInput, named: Named): void {
  const lacks = shortfall(item, input, named);
  if (!lacks) return;
  throw new AxiError("FORBIDDEN", `Gitea dropped from #${item.number}: ${lacks}`, [
    NEEDS_WRITE_ACCESS,
  ]);
}
