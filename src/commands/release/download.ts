import { AxiError, choice, command, invalid, type Outcome } from "../../core/mod.ts";
import {
  patternFlag,
  pickAssets,
  saveFiles,
  saveFlags,
  savingAction,
} from "../../domain/downloads/assets.ts";
import { tagArg } from "../../domain/releases/flags.ts";
import { taggedSha } from "../../gitea/git/tag.ts";
import { archiveEndpoint, getRelease, releaseHint } from "../../gitea/release.ts";

export default command({
  summary: "Save a release's assets",
  scope: "repo",
  ...savingAction,
  args: { tag: tagArg("By default the latest") },
  flags: {
    pattern: patternFlag,
    archive: choice("The source, in place of assets", ["zip", "tar.gz"], { short: "A" }),
    ...saveFlags,
  },
  examples: ['release download v1.3.0 --pattern "*.tar.gz" --dir /tmp'],
  async run({ tag: given, pattern, archive, ...where }, context): Promise<Outcome> {
    if (archive && pattern.length) throw invalid("Give --pattern or --archive, not both");
    const { repo } = context;
    const { tag_name: tag, assets, draft } = await getRelease(repo, given?.tag);
    // Gitea would send a branch of that name.
    if (archive && draft && !await taggedSha(repo, tag)) {
      throw new AxiError("NOT_FOUND", `The draft ${tag} has no Git tag yet, and so no source`);
    }
    if (!archive && !assets.length) {
      throw new AxiError("NOT_FOUND", `${tag} has no assets`, [
        ...draft ? [] : [releaseHint("download", tag, "for its source", "--archive", "tar.gz")],
      ]);
    }
    const files = archive
      ? [{ name: `${repo.name}-${tag}.${archive}`, endpoint: archiveEndpoint(tag, archive) }]
      : pickAssets(tag, assets, pattern);
    return await saveFiles(context, files, where, { tag });
  },
});
