import { command, hint, limit, listing, type Reading, slot, toggle } from "../../core/mod.ts";
import { releaseFields } from "../../domain/releases/fields.ts";
import { listReleases } from "../../gitea/release.ts";

export default command({
  summary: "List releases, newest first",
  scope: "repo",
  action: "read",
  flags: {
    excludeDrafts: toggle("Leave out drafts"),
    excludePreReleases: toggle("Leave out prereleases", { aliases: ["exclude-prereleases"] }),
    limit: limit(),
  },
  fields: releaseFields,
  examples: ["release list --exclude-drafts"],
  async run({ excludeDrafts, excludePreReleases, limit }, { repo }): Promise<Reading> {
    const kinds = { drafts: !excludeDrafts, prereleases: !excludePreReleases };
    const page = await listReleases(repo, kinds, limit);
    return {
      ...listing("releases", releaseFields, page, ["tag", "name", "state", "published"]),
      hints: [
        page.total === 0 && !excludeDrafts && !excludePreReleases &&
        hint(["release", "create", slot("tag"), "--generate-notes"], "to make one"),
      ],
    };
  },
});
