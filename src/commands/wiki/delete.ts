import { command, type Outcome, plan, required, word } from "../../core/mod.ts";
import { deleteWikiPage, getWikiPage, pickWikiEntry, wikiEntries } from "../../gitea/wiki.ts";

export default command({
  summary: "Delete a wiki page",
  scope: "repo",
  action: "destructive",
  args: { title: required(word("The page's title", { label: "title" })) },
  examples: ['wiki delete "Old notes"'],
  async run({ title }, { repo }): Promise<Outcome> {
    const listed = await pickWikiEntry(repo, title);
    // Only a title that needs escaping can have a file of another name.
    const isPlain = listed.sub_url === listed.title;
    const entry = isPlain ? listed : await getWikiPage(repo, listed);
    return plan([deleteWikiPage(repo, entry)], async () => {
      const remains = !isPlain &&
        (await wikiEntries(repo)).some((one) => one.title === entry.title);
      return {
        block: "page",
        data: { title: entry.title, status: "deleted" },
        warnings: remains ? ["Another file has the same title, and is now that page"] : [],
      };
    });
  },
});
