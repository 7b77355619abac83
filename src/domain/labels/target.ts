import { again, invalid, quoted, type Repo, toggle, unknownName } from "../../core/mod.ts";
import {
  checkSpelling,
  findOrgLabels,
  isOrgLabel,
  type Label,
  labelsFor,
  labelsNamed,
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
  const known = await (org ? labelsOfOrg(repo) : labelsFor(repo, [name]));
  checkSpelling(name, known);
  const all = known.filter((label) => org || !isOrgLabel(label));
  const named = labelsNamed(name, known);
  const found = named.filter((label) => all.includes(label));
  if (found.length) return found;
  if (named.length) {
    throw invalid(
      `The label ${quoted(name)} is shared by all repositories of ${repo.currentOwner()}`,
      again(["--org"]),
    );
  }
  throw unknownName("label", name, all.map((one) => one.name));
}
