import { at, checkedByJudge, confirmedByStatus, hint, type Repo, type Write } from "../core/mod.ts";
import type { ItemRef } from "./item.ts";
import { isOrgLabel, type Label } from "./label.ts";

const listed = (labels: readonly Label[]): string => labels.map(({ name }) => name).join(", ");

/** tea 0.12's own command skips these, and exits 0. */
export function isBeyondOldTea(label: Label): boolean {
  return isOrgLabel(label) || label.name.includes(",");
}

/** Adds labels and leaves the others alone. The reply has all of them, or is null on tea 0.12. */
export function addLabels(
  repo: Repo,
  { noun, number }: ItemRef,
  labels: readonly Label[],
  url: string,
): Write<Label[] | null> {
  // The item's own link has the repository's current name, without which tea's command does nothing.
  const fullName = url.split("/").slice(-4, -2).join("/");
  const beyond = labels.filter(isBeyondOldTea);
  const names = labels.map(({ name }) => name).join(",");
  return repo.write("POST", at`issues/${number}/labels`, {
    labels: labels.map(({ id, name }) => id || name),
  }, {
    what: `label #${number} ${listed(labels)}`,
    check: hint([noun, "view", number], "to check"),
    expects: checkedByJudge,
    onOldTea: beyond.length
      ? "add an organisation's label, or one with a comma, to an existing issue"
      : {
        command: ["issues", "edit"],
        args: [`--repo=${fullName}`, `--add-labels=${names}`, String(number)],
      },
  });
}

export function removeLabel(repo: Repo, { noun, number }: ItemRef, label: Label): Write<null> {
  return repo.write("DELETE", at`issues/${number}/labels/${label.id}`, undefined, {
    what: `remove the label ${label.name} from #${number}`,
    check: hint([noun, "view", number], "to check"),
    expects: confirmedByStatus,
  });
}
