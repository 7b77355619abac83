import {
  at,
  checkedByJudge,
  confirmedByStatus,
  hint,
  type Repo,
  type Write,
} from "../../core/mod.ts";
import { labelsOnOldTea } from "../compat/old_tea.ts";
import type { ItemRef } from "./item.ts";
import type { Label } from "./label.ts";

const listed = (labels: readonly Label[]): string => labels.map(({ name }) => name).join(", ");

/** Adds labels and leaves the others alone. The reply has all of them, or is null on tea 0.12. */
export function addLabels(
  repo: Repo,
  { noun, number }: ItemRef,
  labels: readonly Label[],
  url: string,
): Write<Label[] | null> {
  return repo.write("POST", at`issues/${number}/labels`, {
    labels: labels.map(({ id, name }) => id || name),
  }, {
    what: `label #${number} ${listed(labels)}`,
    check: hint([noun, "view", number], "to check"),
    expects: checkedByJudge,
    onOldTea: labelsOnOldTea(number, labels, url),
  });
}

export function removeLabel(repo: Repo, { noun, number }: ItemRef, label: Label): Write<null> {
  return repo.write("DELETE", at`issues/${number}/labels/${label.id}`, undefined, {
    what: `remove the label ${label.name} from #${number}`,
    check: hint([noun, "view", number], "to check"),
    expects: confirmedByStatus,
  });
}
