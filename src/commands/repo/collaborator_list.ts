import { command, limit, listing, type Reading } from "../../core/mod.ts";
import { collaboratorFields } from "../../domain/settings/access_fields.ts";
import { listCollaborators } from "../../gitea/collaborator.ts";

export default command({
  summary: "List collaborators; teams' members are not among them",
  scope: "repo",
  action: "read",
  flags: { limit: limit() },
  fields: collaboratorFields,
  examples: ["repo collaborator list"],
  async run({ limit }, { repo }): Promise<Reading> {
    const page = await listCollaborators(repo, limit);
    return listing("collaborators", collaboratorFields, page, ["login", "permission"], repo);
  },
});
