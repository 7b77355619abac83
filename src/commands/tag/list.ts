import {
  command,
  fetched,
  field,
  type Fields,
  limit,
  type Reading,
  row,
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
    const { items, total } = await listTags(repo, limit);
    return {
      block: "tags",
      rows: items.map((tag) => row(fields, tag, ["name", "sha", "date"], { repo })),
      total,
    };
  },
});
