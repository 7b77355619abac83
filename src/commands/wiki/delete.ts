import { command, type Outcome, plan, required, word } from "../../core/mod.ts";
import { deleteWikiPage, pickWikiPage } from "../../gitea/wiki.ts";

export default command({
  summary: "Delete a wiki page",
  scope: "repo",
  action: "destructive",
  args: { title: required(word("The page's title", { label: "title" })) },
  examples: ['wiki delete "Old notes"'],
  async run({ title }, { repo }): Promise<Outcome> {
    const entry = await pickWikiPage(repo, title);
    return plan(
      [deleteWikiPage(repo, entry)],
      () => ({ block: "page", data: { title: entry.title, status: "deleted" } }),
    );
  },
});
