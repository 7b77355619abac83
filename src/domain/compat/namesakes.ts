import { type Outcome, plan, type Repo } from "../../core/mod.ts";
import { type ItemRef, type Metadata, removeLabel } from "../../gitea/items/item.ts";
import type { Label } from "../../gitea/items/label.ts";

// This ends with tea 0.15, which sends labels by their ids.

/** tea 0.12 takes a label by its name, and adds each one of that name. This takes the others off. */
export function withoutNamesakes<T extends Metadata>(
  repo: Repo,
  ref: ItemRef,
  item: T,
  added: readonly Label[],
  then: (item: T) => Outcome | Promise<Outcome>,
): Outcome | Promise<Outcome> {
  const worn = item.labels ?? [];
  const meant = added.filter(({ id }) => worn.some((label) => label.id === id));
  const surplus = worn.filter(({ id, name }) =>
    meant.some((label) => label.name === name && label.id !== id)
  );
  if (!surplus.length) return then(item);
  return plan(
    surplus.map((label) => removeLabel(repo, ref, label)),
    () => then({ ...item, labels: worn.filter((label) => !surplus.includes(label)) }),
  );
}
