import { command, firstPage, hint, limit, listing, slot, text, toggle } from "../../core/mod.ts";
import { hasPart } from "../../domain/items/query/words.ts";
import { labelFields } from "../../domain/labels/fields.ts";
import { labelsOfOrg } from "../../domain/labels/target.ts";
import { visibleLabels } from "../../gitea/items/label.ts";

export default command({
  summary: "List labels, the organisation's too",
  scope: "repo",
  action: "read",
  flags: {
    search: text("Text in the name or description", { short: "S" }),
    org: toggle("Only the organisation's"),
    limit: limit(500),
  },
  fields: labelFields,
  examples: ["label list", "label list --fields color,description"],
  async run({ search = "", org, limit }, { repo }) {
    const all = org ? await labelsOfOrg(repo) : (await visibleLabels(repo)).labels;
    const labels = all.filter(({ name, description }) =>
      hasPart(name, search) || hasPart(description, search)
    );
    const create = ["label", "create", slot("name"), ...org ? ["--org"] : []];
    return {
      ...listing("labels", labelFields, firstPage(labels, limit), ["name"]),
      hints: [!labels.length && hint(create, "to create a label")],
    };
  },
});
