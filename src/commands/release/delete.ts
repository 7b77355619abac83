import {
  type Answer,
  command,
  hasStatus,
  type Outcome,
  plan,
  required,
  toggle,
} from "../../core/mod.ts";
import { tagArg } from "../../domain/releases/flags.ts";
import { deleteRelease, getRelease } from "../../gitea/release.ts";
import { deleteTag, taggedSha } from "../../gitea/git/tag.ts";

export default command({
  summary: "Delete a release and its assets",
  scope: "repo",
  action: "destructive",
  args: { tag: required(tagArg("The release's tag")) },
  flags: { cleanupTag: toggle("Delete the Git tag too") },
  examples: ["release delete v1.3.0-rc1 --cleanup-tag"],
  async run({ tag: { tag: given }, cleanupTag }, { repo }): Promise<Outcome> {
    const release = await getRelease(repo, given);
    const { tag_name: tag, draft } = release;
    // A draft may have no Git tag yet. Gitea still answers the deletion of that tag with success.
    const hasTag = cleanupTag && draft ? await taggedSha(repo, tag) !== undefined : true;
    const gitTag = deleteTag(repo, tag);
    const answer = (tag_deleted: boolean): Answer => (
      { block: "release", data: { tag, deleted: true, tag_deleted } }
    );
    return plan(
      [deleteRelease(repo, release), cleanupTag ? gitTag : undefined],
      () => answer(cleanupTag && hasTag),
      (error, write) => {
        if (write === gitTag && hasStatus(error, 404)) return answer(false);
        throw error;
      },
    );
  },
});
