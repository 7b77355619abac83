import { command, orUnseen, prefetch, type Reading } from "../../core/mod.ts";
import { myItems } from "../../domain/items/query/mine.ts";
import { itemRow } from "../../domain/items/row.ts";
import { pullFields } from "../../domain/pulls/fields.ts";
import { currentPull } from "../../domain/targets/pull.ts";

const PICKS = ["number", "title", "review", "checks"];

export default command({
  summary: "This branch's PR, mine, and those to review",
  scope: "repo",
  action: "read",
  fields: pullFields,
  examples: ["pr status"],
  async run(_, context): Promise<Reading> {
    const filters = { created_by: { author: "@me" }, needs_review: { reviewRequested: "@me" } };
    const { api } = context;
    const current = currentPull(context).then((pull) => pull ? itemRow(api, pull, PICKS) : null);
    prefetch(current);
    const lists = await myItems(context, "pr", filters, PICKS);
    return { data: { current_branch: await orUnseen(api, "current_branch", current), ...lists } };
  },
});
