import { AxiError, command, hint, item, plan } from "../../core/mod.ts";
import { whyRefused } from "../../domain/issues/subissue_refusal.ts";
import { blockers, changeDependency } from "../../gitea/items/dependency.ts";
import { getIssue } from "../../gitea/items/issue.ts";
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
  async run(given, { repo }) {
    const input = { parent: given.parent.number, child: given.child.number };
    const [parent, children] = await Promise.all([
      getIssue(repo, input.parent),
      blockers(repo, input.parent),
    ]);
    const data = { parent: `#${input.parent}`, removed: `#${input.child}` };
    const child = children.find((issue) =>
      reference(issue, parent.repository.full_name) === data.removed
    );
    if (!child) {
      throw new AxiError("NOT_FOUND", `${data.removed} is not a sub-issue of ${data.parent}`, [
        hint(["issue", "subissue", "list", input.parent], "to see which are"),
      ]);
    }
    return plan(
      [changeDependency(repo, "DELETE", parent, child)],
      () => ({ block: "subissue_remove", data }),
      async (error) => {
        throw await whyRefused(repo, error);
      },
    );
  },
});
