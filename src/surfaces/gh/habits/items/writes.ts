import { type Context, invalid } from "../../../../core/mod.ts";
import { editFlags } from "../../../../domain/items/change/flags.ts";
import type { Item } from "../../../../gitea/items/item_list.ts";
import type { Pull } from "../../../../gitea/pulls/pull.ts";
import type { FaceCall, Habit, Middleware } from "../../adapt.ts";
import { partOf, rowsOf } from "../../print.ts";

/** Without a terminal, gh creates nothing whose title or body it would have to ask for. */
export const creatingAsGh: Middleware = (input, _, next) => {
  const isWhole = input.title !== undefined && (input.body !== undefined || input.template);
  if (isWhole || input.fill) return next(input);
  const or = "fill" in input ? " (or `--fill`)" : "";
  throw invalid(`must provide \`--title\` and \`--body\`${or} when not running interactively`);
};

/** What the `edit` of issues and of PRs have alike. An empty `--milestone` removes it. */
export const editingAsGh: Habit & { run: Middleware } = {
  blanks: "addLabel removeLabel addAssignee removeAssignee addReviewer removeReviewer",
  flags: { milestone: { ...editFlags.milestone, mayBeEmpty: true } },
  run: (input, _, next) =>
    next(
      input.milestone === "" ? { ...input, milestone: undefined, removeMilestone: true } : input,
    ),
};

export const commentingAsGh: Habit = {
  needs: ["yes", "--yes required", "deleteLast"],
  async print(answer, { input, ending }): Promise<string> {
    if (!input.deleteLast && !input.delete) return `${await partOf(answer, "url")}\n`;
    ending.notes.push("Comment deleted");
    return "";
  },
};

/** Where the items have that state already, gh does nothing of what should go with the change. */
export function unlessAlready(
  input: FaceCall["input"],
  { api }: Context,
  items: readonly Item[],
  state: Item["state"],
): FaceCall["input"] {
  if (items.some((item) => item.state !== state)) return input;
  if (input.comment) api.warn("The comment was not posted");
  if (input.deleteBranch) api.warn("The branch was not deleted");
  return { ...input, comment: undefined, deleteBranch: false };
}

/**
 * gh's line on stderr for each item of a write, which it prints without a terminal too. `%n` stands
 * for the item's name and `%t` for its title.
 */
export function confirming(done: string, already: string): NonNullable<Habit["inspect"]> {
  return (answer, { context, ending }) => {
    for (const { entity, also } of rowsOf(answer)) {
      const { number, title, head } = entity as Pull;
      const line = also.already || also.message ? `! ${already}` : `✓ ${done}`;
      const name = `${context.repo.fullName}#${number}`;
      ending.notes.push(line.replace(/%[nt]/g, (slot) => slot === "%n" ? name : title));
      if (also.branch_deleted) ending.notes.push(`✓ Deleted branch ${head.label}`);
    }
  };
}
