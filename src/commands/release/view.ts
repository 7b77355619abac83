import { command, type Reading, row } from "../../core/mod.ts";
import { releaseFields } from "../../domain/releases/fields.ts";
import { tagArg } from "../../domain/releases/flags.ts";
import { getRelease, releaseHint } from "../../gitea/release.ts";

export default command({
  summary: "Show a release with its notes and assets",
  scope: "repo",
  action: "read",
  args: { tag: tagArg("By default the latest") },
  fields: releaseFields,
  examples: ["release view", "release view v1.3.0 -q .body"],
  async run({ tag }, { repo }): Promise<Reading> {
    const release = await getRelease(repo, tag?.tag);
    const body = release.body.trim() ? ["body"] as const : [];
    const picks = ["tag", "name", "state", "author", "published", ...body, "assets"] as const;
    return {
      block: "release",
      data: row(releaseFields, release, picks),
      hints: [
        release.draft && releaseHint("edit", release.tag_name, "to publish", "--draft=false"),
      ],
    };
  },
});
