import { AxiError, command, hint, item, plan } from "../../core/mod.ts";
import { whyRefused } from "../../domain/issues/links.ts";
import { changeDependency, withSubissues } from "../../gitea/items/dependency.ts";
import { reference } from "../../gitea/items/timeline.ts";

export default command({
  summary: "Stop an issue blocking its parent",
  scope: "repo",
  action: "remote_mutation",
  args: {
    parent: { ...item("issue"), label: "parent" },
    child: {
      ...item("issue"),
      label: "child",
      required: "subissue remove requires a child issue number",
    },
  },
  examples: ["issue subissue remove 16 101"],
  async run({ parent: { number }, child: given }, { repo }) {
    const [parent, children] = await withSubissues(repo, number);
    const data = { parent: `#${number}`, removed: `#${given.number}` };
    const child = children.find((issue) =>
      reference(issue, parent.repository.full_name) === data.removed
    );
    if (!child) {
      throw new AxiError("NOT_FOUND", `${data.removed} is not a sub-issue of ${data.parent}`, [
        hint(["issue", "subissue", "list", number], "to see which are"),
      ]);
    }
    return plan(
      [changeDependency(repo, "DELETE", parent, child)],
      () => ({ block: "subissue_remove", data }),
      (error) => whyRefused(repo, error),
    );
  },
});
