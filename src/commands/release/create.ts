import {
  AxiError,
  command,
  invalid,
  type Outcome,
  refFlag,
  required,
  row,
  tagFlag,
  texts,
  toggle,
  unitOff,
} from "../../core/mod.ts";
import { startSha } from "../../domain/commits/refs.ts";
import { titleFlag } from "../../domain/items/change/title.ts";
import { uploadAssets, uploadsOf } from "../../domain/releases/assets.ts";
import { releasing } from "../../domain/releases/create.ts";
import { releaseFields } from "../../domain/releases/fields.ts";
import { checkLatest, latestFlag, notesFlag, unlessLatest } from "../../domain/releases/flags.ts";
import { generateNotes } from "../../domain/releases/notes.ts";
import {
  checkNoLocalTag,
  checkTagIsFree,
  checkTagName,
  commitish,
  pushTag,
  targetSha,
} from "../../domain/releases/tag.ts";
import { taggedSha } from "../../gitea/git/tag.ts";
import { getRelease, releaseHint } from "../../gitea/release.ts";
import { getRepo } from "../../gitea/repo.ts";

export default command({
  summary: "Make a release, with its files",
  scope: "repo",
  action: "remote_mutation",
  args: {
    tag: required(tagFlag("Made if it does not exist")),
    files: texts("Files or patterns", { label: "file" }),
  },
  flags: {
    title: { ...titleFlag, help: "By default the tag" },
    notes: notesFlag,
    generateNotes: toggle("List the PRs merged since the last release"),
    notesStartTag: tagFlag("List them since this tag"),
    target: refFlag("Branch or commit for a new tag"),
    verifyTag: toggle("Fail unless the tag exists"),
    draft: toggle("Do not publish yet", { short: "d" }),
    prerelease: toggle("Mark as a prerelease", { short: "p" }),
    latest: latestFlag,
  },
  examples: ["release create v1.3.0 dist/app.tar.gz --generate-notes"],
  async run(input, context): Promise<Outcome> {
    const { repo, host } = context;
    const { tag, target, draft, prerelease, notesStartTag: startTag } = input;
    checkTagName(tag);
    checkLatest(input.latest, input);
    if (startTag && !input.generateNotes) throw invalid("--notes-start-tag needs --generate-notes");
    const uploads = await uploadsOf(host, input.files);
    const [about, tagged, targeted] = await Promise.all([
      getRepo(repo),
      input.verifyTag || input.generateNotes ? taggedSha(repo, tag) : undefined,
      target && targetSha(repo, tag, target),
      checkTagIsFree(repo, tag),
      target || input.verifyTag || checkNoLocalTag(context, tag, "--target"),
    ]);
    const off = unitOff(about, "releases");
    if (off) throw off;
    if (about.empty) throw new AxiError("CONFLICT", `${about.full_name} has no commit to release`);
    if (input.verifyTag && !tagged) {
      throw new AxiError("NOT_FOUND", `The tag ${tag} is not on the server`, [
        await pushTag(context, tag),
      ]);
    }
    const ref = targeted ?? tagged ?? `refs/heads/${about.default_branch}`;
    const generated = input.generateNotes
      ? await generateNotes(repo, about, { tag, ref, prerelease, startTag })
      : undefined;
    const fields = {
      tag_name: tag,
      name: input.title ?? tag,
      body: generated ? [input.notes, generated.text].filter(Boolean).join("\n\n") : input.notes,
      target_commitish: await commitish(repo, target ?? about.default_branch),
      draft,
      prerelease,
    };
    const files = uploads.length ? uploadAssets(repo, about.full_name, tag, uploads) : undefined;
    const isShadowed = !target && fields.target_commitish !== about.default_branch;
    const start = isShadowed ? await startSha(repo, undefined) : targeted;
    return await releasing(repo, fields, start, files, async (made) => {
      const release = files ? await getRelease(repo, tag) : made;

      return {
        block: "release",
        data: row(releaseFields, release, ["tag", "state", "url", "assets"], {
          also: { prs_listed: generated?.pulls, since: generated?.since },
        }),
        warnings: await unlessLatest(repo, release, input.latest),
        hints: [draft && releaseHint("edit", tag, "to publish", "--draft=false")],
      };
    });
  },
});
