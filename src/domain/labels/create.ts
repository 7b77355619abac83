import { fold, type Outcome, plan, type Repo } from "../../core/mod.ts";
import { createLabel, deleteLabel, type Label, ownerOf, repoLabels } from "../../gitea/label.ts";

/** Makes labels. Gitea allows twins, so where another call made one first, that one is used. */
export function withNewLabels(
  repo: Repo,
  names: readonly string[],
  then: (labels: Label[]) => Outcome | Promise<Outcome>,
): Outcome | Promise<Outcome> {
  if (!names.length) return then([]);
  const owner = ownerOf(repo);
  return plan(names.map((name) => createLabel(owner, { name })), async (made) => {
    const all = (await repoLabels(repo)).toSorted((a, b) => a.id - b.id);
    const first = made.map((label) =>
      all.find(({ name }) => fold(name) === fold(label.name)) ?? label
    );
    const twins = made.filter((label, at) => label.id !== first[at].id);
    return plan(twins.map((label) => deleteLabel(owner, label)), () => then(first));
  });
}
