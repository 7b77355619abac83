import {
  again,
  invalid,
  quoted,
  type Repo,
  sameName,
  toggle,
  unknownName,
} from "../../core/mod.ts";
import {
  findLabel,
  findOrgLabels,
  type Label,
  labelsNamed,
  orgLabels,
  repoLabels,
} from "../../gitea/items/label.ts";

export const orgFlag = toggle("The organisation's label");

/** The organisation's labels, for `--org`, where having none to read is an error. */
export async function labelsOfOrg(repo: Repo): Promise<Label[]> {
  const labels = await findOrgLabels(repo);
  if (labels) return labels;
  throw invalid(`--org needs an organisation's repository, and ${repo.currentOwner()} is none`);
}

/** The labels that a call to edit or delete one of that name is about. */
export async function targetLabels(repo: Repo, name: string, org: boolean): Promise<Label[]> {
  const all = await (org ? labelsOfOrg(repo) : repoLabels(repo));
  const found = labelsNamed(name, all);
  const spellings = new Set(all.map((one) => one.name).filter((one) => sameName(one, name)));
  if (spellings.size > 1 && !spellings.has(name)) {
    const names = [...spellings].map((one) => quoted(one)).join(" or ");
    throw invalid(`The label ${quoted(name)} may be ${names}: give its exact name`);
  }
  if (found.length) return found;
  if (!org && findLabel(name, await orgLabels(repo))) {
    throw invalid(
      `The label ${quoted(name)} is shared by all repositories of ${repo.currentOwner()}`,
      again(["--org"]),
    );
  }
  throw unknownName("label", name, all.map((one) => one.name));
}
