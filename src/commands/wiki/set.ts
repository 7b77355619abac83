import {
  type Answer,
  AxiError,
  body,
  command,
  invalid,
  note,
  type Outcome,
  plan,
  quoted,
  required,
  row,
  sameName,
  text,
  word,
} from "../../core/mod.ts";
import { wikiFields } from "../../domain/settings/fields.ts";
import {
  findWikiEntry,
  getWikiPage,
  type WikiEntry,
  wikiText,
  writeWikiPage,
} from "../../gitea/wiki.ts";

export default command({
  summary: "Create or replace a wiki page",
  scope: "repo",
  action: "remote_mutation",
  args: { title: required(word("The page's title", { label: "title" })) },
  flags: {
    body: required(body("The whole page, in Markdown")),
    message: text("The commit's message", { short: "m" }),
  },
  examples: ['wiki set "Getting started" --body-file start.md'],
  async run({ title, body, message }, { repo }): Promise<Outcome> {
    // Gitea would call the page "unnamed".
    if (/^[./]+$/.test(title)) throw invalid(`${quoted(title)} is no title for a page`);
    const answer = (page: WikiEntry, status: string): Answer => (
      { block: "page", data: row(wikiFields, page, ["title", "url"], { also: { status } }) }
    );
    const entry = await findWikiEntry(repo, title);
    const before = entry && await getWikiPage(repo, entry);
    if (before && !sameName(before.title, title)) {
      const message = `${quoted(title)} is no page's title, but the URL of ${quoted(before.title)}`;
      throw new AxiError("CONFLICT", message, [note("Give that title to replace the page")]);
    }
    if (before && wikiText(before) === body) return answer(before, "unchanged");
    return plan(
      [writeWikiPage(repo, before, { title: before?.title ?? title, text: body, message })],
      ([page]) => answer(page, before ? "updated" : "created"),
    );
  },
});
