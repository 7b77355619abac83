import {
  again,
  command,
  differences,
  invalid,
  type Outcome,
  plan,
  toggle,
  word,
} from "../../core/mod.ts";
import { labelData } from "../../domain/labels/fields.ts";
import { checkExclusive, lookFlags } from "../../domain/labels/look.ts";
import { labelsOfOrg, orgFlag } from "../../domain/labels/target.ts";
import {
  allLabels,
  checkSpelling,
  createLabel,
  editLabel,
  isOrgLabel,
  type Label,
  labelsNamed,
  ownerOf,
} from "../../gitea/items/label.ts";

const USAGE = 'tea-axi label create --name "..." --color "..."';

export default command({
  summary: "Make a label",
  scope: "repo",
  action: "remote_mutation",
  args: { label: word("Its name") },
  flags: {
    name: word("Its name, as gh-axi takes it", { hidden: true }),
    ...lookFlags,
    force: toggle("Update it if it exists", { short: "f" }),
    org: orgFlag,
  },
  examples: [
    'label create bug --color d73a4a --description "Something is broken"',
    "label create priority/high --exclusive",
  ],
  async run(input, context) {
    const { label, name = label, color, description, exclusive, force, org } = input;
    if (name === undefined) throw invalid(`--name is required: ${USAGE}`);
    if (label !== undefined && label !== name) {
      throw invalid("Give the name once, not also as --name");
    }
    if (label === undefined && !color) throw invalid(`--color is required: ${USAGE}`);
    checkExclusive(name, exclusive);
    const { repo } = context;
    const look = { color, description, exclusive };
    const known = await (org ? labelsOfOrg : allLabels)(repo);
    if (force) checkSpelling(name, known);
    const found = labelsNamed(name, known);
    return found.length ? existing(found) : plan(
      [createLabel(ownerOf(repo, org), { name, ...look })],
      ([made], twinned) =>
        twinned ? existing([made]) : { data: labelData(made, { created: "ok" }) },
    );

    function existing([old, ...others]: Label[]): Outcome {
      const all = [old, ...others.filter((one) => isOrgLabel(one) === isOrgLabel(old))];
      const differing = [...new Set(all.flatMap((one) => differences(one, look)))].join(", ");
      const more = [...force ? [] : ["--force"], ...isOrgLabel(old) && !org ? ["--org"] : []];
      if (differing && force && more.length) {
        throw invalid(
          `The label ${old.name} is shared by all repositories of ${repo.currentOwner()}`,
          again(more),
        );
      }
      if (differing && force) {
        return plan(
          all.map((one) => editLabel(ownerOf(repo, org), one, look)),
          ([now]) => ({ data: labelData(now, { edit: "ok" }) }),
        );
      }
      return {
        data: labelData(old, { create: "already_exists" }),
        warnings: differing ? [`It keeps its own ${differing}`] : [],
        hints: [differing !== "" && again(more, "to change that")],
      };
    }
  },
});
