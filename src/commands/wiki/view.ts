import { command, numberedText, type Reading, row, word } from "../../core/mod.ts";
import { wikiFields } from "../../domain/settings/fields.ts";
import { getWikiPage, pickWikiEntry, wikiText } from "../../gitea/wiki.ts";

export default command({
  summary: "Print a wiki page",
  scope: "repo",
  action: "read",
  args: { title: word("By default Home", { label: "title" }) },
  examples: ['wiki view "Getting started"'],
  async run({ title = "Home" }, { repo }): Promise<Reading> {
    const entry = await getWikiPage(repo, await pickWikiEntry(repo, title));
    const also = { content: numberedText("content", wikiText(entry)) };
    return {
      block: "page",
      data: row(wikiFields, entry, ["title", "author", "updated"], { also }),
    };
  },
});
