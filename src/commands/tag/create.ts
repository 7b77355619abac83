import {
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
  tagFlag,
  text,
} from "../../core/mod.ts";
import { shaValue, START_HELP, startSha } from "../../domain/commits/refs.ts";
import { checkNoLocalTag, checkTagIsFree, checkTagName } from "../../domain/releases/tag.ts";
import { shortSha } from "../../git/object.ts";
import { createTag, freeTagName, taggedSha } from "../../gitea/git/tag.ts";
import { findRelease, releaseHint } from "../../gitea/release.ts";

export default command({
  summary: "Create a tag",
  scope: "repo",
  action: "remote_mutation",
  args: { name: required(tagFlag("Its name", { label: "name" })) },
  flags: {
    from: refFlag(START_HELP, { aliases: ["target"] }),
    message: text("Makes it an annotated tag", { short: "m" }),
  },
  examples: ['tag create v1.3.0 --from main -m "Version 1.3"'],
  async run({ name, from, message }, context): Promise<Outcome> {
    const { repo } = context;
    checkTagName(name);
    const dropped = message?.split("\n").find((line) => line.startsWith("#"));
    if (dropped) {
      const why = `Git would drop the line ${quoted(dropped)} from a tag's message, as a comment`;
      throw invalid(why, note("Put a space before each # that starts a line"));
    }
    const [sha, tagged] = await Promise.all([
      startSha(repo, from),
      taggedSha(repo, name),
      checkTagIsFree(repo, name),
      from ?? checkNoLocalTag(context, name, "--from"),
    ]);
    const data = { name, sha: shaValue(sha) };
    if (!tagged) {
      const write = createTag(repo, name, sha, message);
      return plan([write], () => ({ block: "tag", data }), async (error) => {
        if (!hasStatus(error, 409) || await taggedSha(repo, name)) throw error;
        const release = await findRelease(repo, name);
        if (!release) {
          throw new AxiError("CONFLICT", `The server keeps the name ${name} for a deleted draft`, [
            freeTagName(repo, name),
          ]);
        }
        if (!release.draft) throw error;
        throw new AxiError("CONFLICT", `The draft release ${release.tag_name} holds that name`, [
          releaseHint("edit", release.tag_name, "to publish it with its tag", "--draft=false"),
        ]);
      });
    }
    if (tagged !== sha) {
      throw new AxiError(
        "CONFLICT",
        `The tag ${name} already exists at ${shortSha(tagged)}, not at ${shortSha(sha)}`,
      );
    }
    const warnings = message ? ["The tag's message was left as it is"] : [];
    return { block: "tag", data: { ...data, already: true }, warnings };
  },
});
