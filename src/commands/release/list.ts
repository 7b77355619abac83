import {
  at,
  command,
  hint,
  limit,
  type Reading,
  row,
  slot,
  toggle,
  withQuery,
} from "../../core/mod.ts";
import { releaseFields } from "../../domain/releases/fields.ts";
import type { Release } from "../../gitea/release.ts";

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
    const endpoint = withQuery(at`releases`, {
      draft: excludeDrafts ? false : undefined,
      "pre-release": excludePreReleases ? false : undefined,
    });
    const { items, total } = await repo.list<Release>(endpoint, { limit });
    return {
      block: "releases",
      rows: items.map((one) => row(releaseFields, one, ["tag", "name", "state", "published"])),
      total,
      hints: [
        total === 0 && !excludeDrafts && !excludePreReleases &&
        hint(["release", "create", slot("tag"), "--generate-notes"], "to make one"),
      ],
    };
  },
});
