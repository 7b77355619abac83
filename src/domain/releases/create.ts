import {
  AxiError,
  differences,
  hasStatus,
  note,
  type Outcome,
  type Plan,
  plan,
  type Repo,
  type Write,
} from "../../core/mod.ts";
import { namesOfRefs } from "../../gitea/git/refs.ts";
import { createTag } from "../../gitea/git/tag.ts";
import {
  createRelease,
  deleteRelease,
  editRelease,
  type Release,
  releaseHint,
} from "../../gitea/release.ts";

// Gitea keeps a record of a deleted draft's tag, which no read shows. A new release takes that
// record's letter case, and gets a Git tag of that name. So no release is published in a way that
// could make such a tag: Gitea fails at it where it is given no target. It is then made as a draft,
// whose name can be corrected unseen.

type NewRelease = Parameters<typeof createRelease>[1];

/** Makes a release and uploads its `files`. `start` is its commit, where the server's default will not do. */
export async function releasing(
  repo: Repo,
  fields: NewRelease,
  start: string | undefined,
  files: Write | undefined,
  then: (made: Release) => Promise<Outcome>,
): Promise<Outcome> {
  const { tag_name, draft, target_commitish } = fields;
  const wanted = { tag_name, draft, target_commitish: start && target_commitish };

  function make(body: NewRelease, tagging?: Write): Plan {
    const making = plan([tagging, createRelease(repo, body)], ([, made]) => {
      const edit = differences(made, wanted).length ? editRelease(repo, made, wanted) : undefined;
      return plan([edit, files], ([edited]) => then(edited ?? made), (error) => {
        if (!hasStatus(error, 500) || made.tag_name === tag_name) throw error;
        // A pushed tag has a record of its own, and no request can tell the two apart.
        return plan([deleteRelease(repo, made)], () => {
          const message =
            `The server cannot tell the pushed tag ${tag_name} from ${made.tag_name}, a deleted draft's`;
          throw new AxiError("CONFLICT", message, [
            note("Delete the server's tag with git push --delete, and have --target make it again"),
          ]);
        });
      });
    }, (error, write) => {
      // A team may have the right to make releases, and not tags.
      const statuses = write === tagging ? [403, 409] : body.target_commitish ? [] : [500];
      if (hasStatus(error, ...statuses)) return make({ ...fields, draft: true });
      if (!hasStatus(error, 409)) throw error;
      throw new AxiError("CONFLICT", `The release ${tag_name} already exists`, [
        releaseHint("view", tag_name, "to see it"),
      ]);
    });
    return { ...making, later: files && [files] };
  }

  const isTagged = (await namesOfRefs(repo, "tags")).includes(tag_name);
  if (draft && (start || !isTagged)) return make(fields);
  // The making of a tag is refused where there is such a record.
  return start && !isTagged
    ? make(fields, createTag(repo, tag_name, start))
    : make({ ...fields, target_commitish: undefined });
}
