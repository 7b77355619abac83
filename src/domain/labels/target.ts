import { again, invalid, quoted, type Repo, toggle, unknownName } from "../../core/mod.ts";
import {
  findLabel,
  findOrgLabels,
  type Label,
  orgLabels,
  repoLabels,
} from "../../gitea/items/label.ts";

export const orgFlag = toggle("The organisation's label");

/** The organisation's labels, for `--org`, where having none to read is an error. */
export async function labelsOfOrg(repo: Repo): Promise<Label[]> {
  const labels = await findOrgLabels(repo);
  if (labels) return labels;
  throw invalid(`--org needs an organisation's repository, and ${repo.owner} is none`);
}

/** The labels of that name, which Gitea lets several share, and all that stand beside them. */
export async function targetLabels(
  repo: Repo,
  name: string,
  org: boolean,
): Promise<{ found: Label[]; all: Label[] }> {
  const all = await (org ? labelsOfOrg(repo) : repoLabels(repo));
  const label = findLabel(name, all);
  if (label) return { found: all.filter((one) => one.name === label.name), all };
  if (!org && findLabel(name, await orgLabels(repo))) {
    throw invalid(
      `The label ${quoted(name)} is shared by all repositories of ${repo.owner}`,
      again(["--org"]),
    );
  }
  throw unknownName("label", name, all.map((one) => one.name));
}
