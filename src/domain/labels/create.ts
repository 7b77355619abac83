import { type Outcome, plan, type Repo } from "../../core/mod.ts";
import { createLabel, type Label, ownerOf } from "../../gitea/items/label.ts";

/** Makes labels, and hands them on. */
export function withNewLabels(
  repo: Repo,
  names: readonly string[],
  then: (labels: Label[]) => Outcome | Promise<Outcome>,
): Outcome | Promise<Outcome> {
  const writes = names.map((name) => ({
    ...createLabel(ownerOf(repo), { name }),
    standIn: { id: 0, name, url: "" },
  }));
  return writes.length ? plan(writes, then) : then([]);
}
