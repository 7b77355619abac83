import { AxiError, command, hint, integer, type Outcome, plan, required } from "../../core/mod.ts";
import { deleteDeployKey, listDeployKeys } from "../../gitea/deploy_key.ts";

export default command({
  summary: "Delete a deploy key",
  scope: "repo",
  action: "destructive",
  args: { id: required(integer("The key's id", { label: "id" })) },
  examples: ["repo deploy-key delete 3"],
  async run({ id }, { repo }): Promise<Outcome> {
    const key = (await listDeployKeys(repo)).items.find((one) => one.id === id);
    if (!key) {
      throw new AxiError("NOT_FOUND", `${repo.fullName} has no deploy key ${id}`, [
        hint(["repo", "deploy-key", "list"], "for the ids"),
      ]);
    }
    return plan(
      [deleteDeployKey(repo, id)],
      () => ({ block: "deploy_key", data: { id, title: key.title, status: "deleted" } }),
    );
  },
});
