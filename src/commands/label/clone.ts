import {
  again,
  type Answer,
  command,
  differences,
  firstOf,
  invalid,
  plan,
  quoted,
  repoTarget,
  required,
  sameName,
  toggle,
} from "../../core/mod.ts";
import {
  createLabel,
  deleteLabel,
  editLabel,
  findLabel,
  isAmbiguous,
  type Label,
  type LabelBody,
  labelsNamed,
  orgLabels,
  ownerOf,
  repoLabels,
  visibleLabels,
} from "../../gitea/items/label.ts";

function lookOf({ color, description, exclusive }: Label): LabelBody {
  return { color, description, exclusive };
}

export default command({
  summary: "Copy another repository's labels",
  scope: "repo",
  action: "remote_mutation",
  args: { source: { ...required(repoTarget("owner/name to copy from")), refers: false } },
  flags: { force: toggle("Update those that exist", { short: "f" }) },
  examples: ["label clone acme/template"],
  async run({ source: { place }, force }, { repo }) {
    const source = place!;
    const { host } = new URL(repo.api.login.url);
    if (source.server && source.server.host !== host) {
      throw invalid(
        `Labels are copied within one server, and ${source.server.host} is not ${host}`,
      );
    }
    const [{ labels: theirs }, own, shared] = await Promise.all([
      visibleLabels(repo.api.repo(source.owner, source.name)),
      repoLabels(repo),
      orgLabels(repo),
    ]);
    const wanted = theirs.filter((label) =>
      theirs.find(({ name }) => sameName(name, label.name)) === label
    );
    const known = [...own, ...shared];
    const missing = wanted.filter(({ name }) => !findLabel(name, known));
    const unclear = wanted.filter(({ name }) => isAmbiguous(name, known));
    const counterparts = (label: Label): Label[] =>
      labelsNamed(label.name, known).filter((old) => own.includes(old) && !unclear.includes(label));
    const differing = wanted.filter((label) =>
      counterparts(label).some((old) => differences(old, lookOf(label)).length)
    );
    const updated = force ? differing : [];
    const owner = ownerOf(repo);
    const answer = (created: number): Answer => ({
      data: {
        clone: "ok",
        created,
        updated: updated.length || undefined,
        kept: wanted.length - created - updated.length || undefined,
      },
      warnings: unclear.map(({ name }) =>
        `${quoted(name)} was passed over: several labels have that name in other letter cases`
      ),
      hints: [
        !force && differing.length > 0 &&
        again(["--force"], `to update ${differing.length} that differ`),
      ],
    });
    const copy = (label: Label): LabelBody => ({
      name: label.name,
      ...lookOf(label),
      is_archived: label.is_archived || undefined,
    });
    return plan([
      // One read after all the writes finds the twins, in place of one for each label.
      ...missing.map((label) => ({ ...createLabel(owner, copy(label)), twins: undefined })),
      ...updated.flatMap((label) =>
        counterparts(label).map((old) => editLabel(owner, old, lookOf(label)))
      ),
    ], async (stored) => {
      const all = await repoLabels(repo);
      const twins = stored.slice(0, missing.length)
        .filter((made) => firstOf(all, made, ({ name }) => sameName(name, made.name)));
      return plan(
        twins.map((made) => deleteLabel(owner, made)),
        () => answer(missing.length - twins.length),
      );
    });
  },
});
