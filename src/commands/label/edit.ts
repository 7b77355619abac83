import { AxiError, command, invalid, plan, quoted, required, word } from "../../core/mod.ts";
import { labelData } from "../../domain/labels/fields.ts";
import { checkExclusive, lookFlags } from "../../domain/labels/look.ts";
import { labelsOfOrg, orgFlag, targetLabels } from "../../domain/labels/target.ts";
import { allLabels, editLabel, findLabel, ownerOf } from "../../gitea/items/label.ts";

export default command({
  summary: "Change a label",
  scope: "repo",
  action: "remote_mutation",
  args: { label: required(word("Its name"), "Label name is required: tea-axi label edit <name>") },
  flags: { name: word("New name", { short: "n" }), ...lookFlags, org: orgFlag },
  examples: ["label edit bug --name defect --color b60205"],
  async run({ label, name, color, description, exclusive, org }, context) {
    const wanted = { name, color, description, exclusive };
    if (Object.values(wanted).every((value) => value === undefined)) {
      throw invalid("Nothing to change: give --name, --color, --description or --exclusive");
    }
    checkExclusive(name ?? label, exclusive);
    const { repo } = context;
    const [found, all] = await Promise.all([
      targetLabels(repo, label, org),
      name ? (org ? labelsOfOrg : allLabels)(repo) : [],
    ]);
    const taken = name && name !== found[0].name &&
      findLabel(name, all.filter((other) => other.name !== found[0].name));
    if (taken) throw new AxiError("CONFLICT", `A label ${quoted(taken.name)} already exists`);
    return plan(
      found.map((one) => editLabel(ownerOf(repo, org), one, wanted)),
      ([edited]) => ({ data: labelData(edited, { edit: "ok" }) }),
    );
  },
});
