import {
  command,
  fetched,
  field,
  type Fields,
  limit,
  listing,
  type Reading,
  time,
} from "../../core/mod.ts";
import { subjectOf } from "../../git/message.ts";
import { shortSha } from "../../git/object.ts";
import { commitOfTag, listTags, type Tag } from "../../gitea/git/tag.ts";

const fields = {
  name: field((tag) => tag.name),
  sha: fetched((tag: Tag, repo) => commitOfTag(repo, tag), shortSha),
  date: time((tag) => tag.commit.created),
  subject: field((tag) => subjectOf(tag.message)),
} satisfies Fields<Tag>;

export default command({
  summary: "List tags, newest first",
  scope: "repo",
  action: "read",
  flags: { limit: limit() },
  fields,
  examples: ["tag list --fields subject"],
  async run({ limit }, { repo }): Promise<Reading> {
    return listing("tags", fields, await listTags(repo, limit), ["name", "sha", "date"], repo);
  },
});
