import { type Outcome, plan, type Repo } from "../../core/mod.ts";
import { createLabel, type Label, ownerOf } from "../../gitea/items/label.ts";

/** What stands for a label until it is made. */
export function unmadeLabel(name: string): Label {
  return { id: 0, name, color: "", description: "", exclusive: false, url: "" };
}

/** Makes labels, and hands them on. */
export function withNewLabels(
  repo: Repo,
  names: readonly string[],
  then: (labels: Label[]) => Outcome | Promise<Outcome>,
): Outcome | Promise<Outcome> {
  const writes = names.map((name) => ({
    ...createLabel(ownerOf(repo), { name }),
    standIn: unmadeLabel(name),
  }));
  return writes.length ? plan(writes, then) : then([]);
}
