import {
  type Answer,
  at,
  command,
  confirmedByStatus,
  hasStatus,
  hint,
  type Outcome,
  plan,
  required,
  toggle,
} from "../../core/mod.ts";
import { tagArg } from "../../domain/releases/flags.ts";
import { taggedSha } from "../../domain/releases/tag.ts";
import { getRelease, LIST_RELEASES, noRelease } from "../../gitea/release.ts";

export default command({
  summary: "Delete a release and its assets",
  scope: "repo",
  action: "destructive",
  args: { tag: required(tagArg("The release's tag")) },
  flags: { cleanupTag: toggle("Delete the Git tag too") },
  examples: ["release delete v1.3.0-rc1 --cleanup-tag"],
  async run({ tag: { tag: given }, cleanupTag }, { repo }): Promise<Outcome> {
    // Gitea finds a release in any letter case, and Git a tag only in its own.
    const found = cleanupTag ? await getRelease(repo, given) : undefined;
    const tag = found?.tag_name ?? given;
    // A draft may have no tag yet, and Gitea then reports success for dropping its own record.
    const hasTag = found?.draft ? await taggedSha(repo, tag) !== undefined : true;
    const release = repo.write("DELETE", at`releases/tags/${tag}`, undefined, {
      what: `delete the release ${tag}`,
      check: hint(["release", "list"], "to check"),
      missing: noRelease(tag),
      help: [LIST_RELEASES],
      expects: confirmedByStatus,
    });
    const gitTag = repo.write("DELETE", at`tags/${tag}`, undefined, {
      what: `delete the tag ${tag}`,
      check: hint(["api", "repos/{owner}/{repo}/tags"], "to check"),
      expects: confirmedByStatus,
    });
    const answer = (tag_deleted: boolean): Answer => (
      { block: "release", data: { tag, deleted: true, tag_deleted } }
    );
    return plan(
      [release, cleanupTag ? gitTag : undefined],
      () => answer(cleanupTag && hasTag),
      (error, write) => {
        if (write === gitTag && hasStatus(error, 404)) return answer(false);
        throw error;
      },
    );
  },
});
