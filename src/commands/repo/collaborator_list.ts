import { command, limit, type Reading, row } from "../../core/mod.ts";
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
    const { items, total } = await listCollaborators(repo, limit);
    const rows = items.map((user) =>
      row(collaboratorFields, user, ["login", "permission"], { repo })
    );
    return { block: "collaborators", rows, total };
  },
});
