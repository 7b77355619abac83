import {
  command,
  items,
  names,
  row,
  type Shown,
  shown,
  slot,
  toggle,
  unsupportedFlag,
  word,
} from "../../core/mod.ts";
import { changeIssues } from "../../domain/issues/change.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { NO_PROJECTS, NO_TYPES } from "../../domain/issues/unsupported.ts";
import { changeOf, editFlags } from "../../domain/items/change/flags.ts";
import { taskReport } from "../../domain/items/change/tasks.ts";
import { labelNames, loginsOf } from "../../gitea/items/item.ts";

export default command({
  summary: "Change issues",
  scope: "repo",
  action: "remote_mutation",
  args: { numbers: items("issue") },
  flags: {
    ...editFlags,
    type: unsupportedFlag(word(""), NO_TYPES, "Use --add-label, such as --add-label kind/bug"),
    noType: unsupportedFlag(toggle(""), NO_TYPES, "Use --remove-label"),
    addProject: unsupportedFlag(
      names("", { aliases: ["project", "remove-project"] }),
      NO_PROJECTS,
      "Use --milestone or --add-label",
    ),
  },
  examples: [
    "issue edit 4 7 9 --add-label bug --milestone v1.4 --add-assignee @me",
    'issue edit 42 --append-body "Also on Safari."',
  ],
  run: (input, context) =>
    changeIssues(
      context,
      input.numbers,
      changeOf(input),
      ["edit", slot("flags")],
      async ({ after }) => {
        // gh-axi's block has these two even where they are empty.
        const flat = (all: readonly string[]): Shown => shown(all, all.join(","));
        const also = {
          labels: flat(labelNames(after)),
          assignees: flat(loginsOf(after)),
          ...await taskReport(after.body, input),
        };
        const title = input.numbers.length > 1 ? [] : ["title"] as const;
        const set = (["milestone", "due"] as const).filter((name) => input[name]);
        const picks = ["number", ...title, "state", ...set] as const;
        return { block: "issue", data: row(issueFields, after, picks, { also }) };
      },
    ),
});
