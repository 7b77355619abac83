import { command, plan, required, word } from "../../core/mod.ts";
import { orgFlag, targetLabels } from "../../domain/labels/target.ts";
import { deleteLabel, ownerOf } from "../../gitea/items/label.ts";

export default command({
  summary: "Delete a label, from every issue too",
  scope: "repo",
  action: "destructive",
  args: {
    label: required(word("Its name"), "Label name is required: tea-axi label delete <name>"),
  },
  flags: { org: orgFlag },
  examples: ["label delete wontfix"],
  async run({ label, org }, { repo }) {
    const found = await targetLabels(repo, label, org);
    const writes = found.map((one) => deleteLabel(ownerOf(repo, org), one));
    return plan(writes, () => ({ data: { delete: "ok", label: found[0].name } }));
  },
});
