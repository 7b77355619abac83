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
import { checkNotPage } from "../../domain/targets/repository.ts";
import { loginsAt } from "../../git/remote.ts";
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
    const { server } = source;
    const { login } = repo.api;
    if (server && !loginsAt([login], server.host, server.pathname).length) {
      checkNotPage(source, [login]);
      throw invalid(`Labels are copied within one server, and ${server.href} is not ${login.url}`);
    }
    const [{ labels: theirs }, own, shared] = await Promise.all([
      visibleLabels(repo.api.repo(source.owner, source.name)),
      repoLabels(repo),
      orgLabels(repo),
    ]);
    const known = [...own, ...shared];
    const isHere = ({ name }: Label): boolean => known.some((old) => old.name === name);
    const named = theirs.filter((label) => findLabel(label.name, theirs) === label);
    // Of names that differ only in letter case, those that are here count, or else the first.
    const wanted = named.filter((label) => {
      const spellings = named.filter(({ name }) => sameName(name, label.name));
      return isHere(label) ||
        spellings[0] === label && !spellings.some(isHere) && !isAmbiguous(label.name, known);
    });
    const missing = wanted.filter(({ name }) => !findLabel(name, known));
    const counterparts = (label: Label): Label[] =>
      labelsNamed(label.name, known).filter((old) => own.includes(old));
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
      warnings: named.filter((label) => !wanted.includes(label)).map(({ name }) =>
        `${quoted(name)} was passed over: another label has that name in another letter case`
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
