import {
  AxiError,
  command,
  hint,
  type Outcome,
  plan,
  quoted,
  required,
  unlessStatus,
  word,
} from "../../core/mod.ts";
import { isCollaborator, permissionOf, removeCollaborator } from "../../gitea/collaborator.ts";
import { getRepo } from "../../gitea/repo.ts";
import { userName } from "../../gitea/user.ts";

export default command({
  summary: "Remove a collaborator",
  scope: "repo",
  action: "destructive",
  args: { user: required(word("The user", { label: "login" })) },
  examples: ["repo collaborator remove alice"],
  async run({ user }, { repo }): Promise<Outcome> {
    const login = await userName(repo.api, user);
    const [isOne, about] = await Promise.all([isCollaborator(repo, login), getRepo(repo)]);
    if (!isOne) {
      throw new AxiError("NOT_FOUND", `${quoted(login)} is no collaborator of ${repo.fullName}`, [
        hint(["repo", "collaborator", "list"], "to see who is"),
      ]);
    }
    return plan([removeCollaborator(repo, login)], async () => {
      // One who removes themself may no longer ask.
      const left = await unlessStatus(permissionOf(repo, login), [403, 404], "none");
      return {
        block: "collaborator",
        data: { login, status: "removed" },
        warnings: left === "none" || (left === "read" && !about.private)
          ? []
          : [`${login} keeps ${left} access by another right, such as a team's`],
      };
    });
  },
});
