import { AxiError, command, type Outcome, plan, required, text, word } from "../../core/mod.ts";
import { shaValue, startFlag, startSha } from "../../domain/commits/refs.ts";
import { checkNoTwin, checkTagName } from "../../domain/releases/tag.ts";
import { shortSha } from "../../git/object.ts";
import { bareRef } from "../../git/ref_name.ts";
import { createTag, taggedSha } from "../../gitea/git/tag.ts";

export default command({
  summary: "Create a tag",
  scope: "repo",
  action: "remote_mutation",
  args: { name: required(word("Its name")) },
  flags: {
    from: startFlag(undefined, "target"),
    message: text("Makes it an annotated tag", { short: "m" }),
  },
  examples: ['tag create v1.3.0 --from main -m "Version 1.3"'],
  async run({ name: given, from, message }, { repo }): Promise<Outcome> {
    const name = bareRef(given, "tags");
    checkTagName(name);
    const [sha, tagged] = await Promise.all([
      startSha(repo, from),
      taggedSha(repo, name),
      checkNoTwin(repo, name),
    ]);
    const data = { name, sha: shaValue(sha) };
    if (!tagged) return plan([createTag(repo, name, sha, message)], () => ({ block: "tag", data }));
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
