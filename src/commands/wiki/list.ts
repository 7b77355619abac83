import { command, limit, type Reading, row } from "../../core/mod.ts";
import { wikiFields } from "../../domain/settings/fields.ts";
import { wikiEntries, type WikiEntry } from "../../gitea/wiki.ts";

export default command({
  summary: "List wiki pages, last changed first",
  scope: "repo",
  action: "read",
  flags: { limit: limit(100) },
  fields: wikiFields,
  examples: ["wiki list"],
  async run({ limit }, { repo }): Promise<Reading> {
    const changed = ({ last_commit }: WikiEntry): number => Date.parse(last_commit.author.date);
    const all = (await wikiEntries(repo)).toSorted((a, b) => changed(b) - changed(a));
    const rows = all.slice(0, limit).map((page) => row(wikiFields, page, ["title", "updated"]));
    return { block: "pages", rows, total: all.length, order: "last updated first" };
  },
});
