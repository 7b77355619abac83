import {
  AxiError,
  command,
  each,
  hasStatus,
  hint,
  type Outcome,
  plan,
  quoted,
  required,
} from "../../core/mod.ts";
import { refNames, shaValue } from "../../domain/commits/refs.ts";
import { pushTag, twinOfTag } from "../../domain/releases/tag.ts";
import { namesOfRefs } from "../../gitea/git/refs.ts";
import { deleteTag, taggedSha } from "../../gitea/git/tag.ts";

export default command({
  summary: "Delete tags",
  scope: "repo",
  action: "destructive",
  args: { name: required(refNames("Their names", "tags")) },
  examples: ["tag delete v1.3.0-rc1"],
  run: ({ name: given }, context) =>
    each("deleted", given, async (name): Promise<Outcome> => {
      const { repo } = context;
      // Gitea would delete a tag that differs in letter case.
      const [sha, tags] = await Promise.all([taggedSha(repo, name), namesOfRefs(repo, "tags")]);
      if (!sha) {
        throw new AxiError("NOT_FOUND", `No tag ${quoted(name)}`, [
          hint(["tag", "list"], "to see the tags"),
        ]);
      }
      const onlyGit = async (why: string): Promise<AxiError> =>
        new AxiError("NOT_SUPPORTED", `Only Git can delete ${name}: the server ${why}`, [
          await pushTag(context, name, "--delete"),
        ]);
      const twin = twinOfTag(tags, name);
      if (twin) throw await onlyGit(`cannot tell it from ${twin}`);
      const answer = { block: "deleted", data: { name, sha: shaValue(sha) } };
      return plan([deleteTag(repo, name)], () => answer, async (error) => {
        // Gitea deletes by its own record of a tag, which `release edit --tag` gives to the new one.
        if (hasStatus(error, 404) && await taggedSha(repo, name)) {
          throw await onlyGit("has no record of it");
        }
        if (!hasStatus(error, 409)) throw error;
        throw new AxiError("CONFLICT", `The tag ${name} has a release`, [
          hint(["release", "delete", name, "--cleanup-tag"], "to delete both"),
        ]);
      });
    }, "name"),
});
