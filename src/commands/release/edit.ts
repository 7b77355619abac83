import {
  again,
  AxiError,
  command,
  hasStatus,
  invalid,
  note,
  type Outcome,
  plan,
  quoted,
  refFlag,
  required,
  row,
  setting,
  slot,
  tagFlag,
} from "../../core/mod.ts";
import { titleFlag } from "../../domain/items/change/title.ts";
import { releaseFields } from "../../domain/releases/fields.ts";
import {
  checkLatest,
  latestFlag,
  notesFlag,
  tagArg,
  unlessLatest,
} from "../../domain/releases/flags.ts";
import {
  checkNoLocalTag,
  checkTagIsFree,
  checkTagName,
  commitish,
  targetSha,
} from "../../domain/releases/tag.ts";
import { findAncestor } from "../../gitea/git/commit.ts";
import { taggedSha } from "../../gitea/git/tag.ts";
import { editRelease, findRelease, getRelease, releaseHint } from "../../gitea/release.ts";

export default command({
  summary: "Change or publish a release",
  scope: "repo",
  action: "remote_mutation",
  args: { release: required(tagArg("The release's tag")) },
  flags: {
    title: titleFlag,
    notes: notesFlag,
    tag: tagFlag("Move it to this tag"),
    target: refFlag("Branch or commit for a new tag"),
    draft: setting("=false publishes"),
    prerelease: setting("Mark as a prerelease"),
    latest: latestFlag,
  },
  examples: ["release edit v1.3.0 --draft=false"],
  async run(
    { release, title, notes, tag, target, draft, prerelease, latest },
    context,
  ): Promise<Outcome> {
    const { repo } = context;
    checkLatest(latest, { draft, prerelease });
    // Gitea takes empty notes for no change.
    const body = notes === "" ? " " : notes;
    const fields = {
      name: title,
      body,
      tag_name: tag,
      target_commitish: target && await commitish(repo, target),
      draft,
      prerelease,
    };
    if (!latest && Object.values(fields).every((value) => value === undefined)) {
      throw invalid(
        "Nothing to change",
        note("Pass --title, --notes, --draft=false or another flag"),
      );
    }
    if (tag) checkTagName(tag);
    const [before, taken] = await Promise.all([
      getRelease(repo, release.tag),
      tag && findRelease(repo, tag),
    ]);
    if (taken && taken.id !== before.id) {
      throw new AxiError("CONFLICT", `The release ${taken.tag_name} already exists`);
    }
    if (latest) checkLatest(latest, { prerelease: prerelease ?? before.prerelease });
    if (tag) await checkTagIsFree(repo, tag);
    const name = tag ?? before.tag_name;
    if (target) await targetSha(repo, name, target);
    const moves = name !== before.tag_name;
    const [released, existing] = moves
      ? await Promise.all([taggedSha(repo, before.tag_name), taggedSha(repo, name)])
      : [];
    const cannotMove = (why: string): AxiError =>
      new AxiError("CONFLICT", `The server cannot move a release to the ${why}`, [
        releaseHint("create", name, "for a release of that tag"),
      ]);
    // Gitea answers a move to an existing tag with an empty 500.
    if (existing) throw cannotMove(`existing tag ${name}`);
    if (!target && !(draft ?? before.draft) && (moves || before.draft)) {
      const start = released ?? (before.target_commitish || undefined);
      await checkNoLocalTag(context, name, "--target", { start, moves });
      // A tag may have taken the name of the draft's branch since.
      const full = start && !released && await commitish(repo, start);
      if (full && full !== start) fields.target_commitish = full;
    }
    // Gitea would make the new tag wherever the release's branch is by now.
    fields.target_commitish ??= released;
    return plan([editRelease(repo, before, fields)], async ([after]) => ({
      block: "release",
      data: row(releaseFields, after, ["tag", "state", "url"]),
      warnings: [
        ...await unlessLatest(repo, after, latest),
        ...released ? [`The Git tag ${before.tag_name} stays`] : [],
        ...notes === "" ? ["The server cannot empty notes, so they are one space"] : [],
      ],
    }), async (error) => {
      if (!hasStatus(error, 500)) throw error;
      // Gitea keeps a record of a deleted draft's tag, and makes the new tag before it meets that.
      if (moves && await taggedSha(repo, name)) {
        throw cannotMove(`tag ${name}, but has made it: a deleted draft may have had that name`);
      }
      // Gitea answers an empty 500 where a draft's branch was deleted.
      const start = !fields.target_commitish && before.draft &&
        !await taggedSha(repo, before.tag_name) && before.target_commitish;
      if (!start || await findAncestor(repo, start, "")) throw error;
      throw new AxiError("CONFLICT", `The draft's target ${quoted(start)} no longer exists`, [
        again(["--target", slot("ref")]),
      ]);
    });
  },
});
