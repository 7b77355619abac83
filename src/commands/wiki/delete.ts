import { command, type Outcome, plan, required, word } from "../../core/mod.ts";
import { deleteWikiPage, getWikiPage, pickWikiEntry } from "../../gitea/wiki.ts";

export default command({
  summary: "Delete a wiki page",
  scope: "repo",
  action: "destructive",
  args: { title: required(word("The page's title", { label: "title" })) },
  examples: ['wiki delete "Old notes"'],
  async run({ title }, { repo }): Promise<Outcome> {
    const listed = await pickWikiEntry(repo, title);
    // Only a title that needs escaping can have a file of another name.
    const entry = listed.sub_url === listed.title ? listed : await getWikiPage(repo, listed);
    return plan(
      [deleteWikiPage(repo, entry)],
      () => ({ block: "page", data: { title: entry.title, status: "deleted" } }),
    );
  },
});
