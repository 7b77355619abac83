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
import { issueFields } from "../../domain/issues/fields.ts";
import { NO_PROJECTS, NO_TYPES } from "../../domain/issues/unsupported.ts";
import { triage } from "../../domain/items/change/edit.ts";
import { triageFlags } from "../../domain/items/change/flags.ts";
import { getIssue } from "../../gitea/issue.ts";
import { labelNames, loginsOf } from "../../gitea/item.ts";

export default command({
  summary: "Change issues",
  action: "remote_mutation",
  args: { numbers: items("issue") },
  flags: {
    ...triageFlags,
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
    triage(context, input, {
      noun: "issue",
      block: "issues",
      targets: input.numbers,
      read: (number) => getIssue(context.repo, number, "edit", slot("flags")),
      answer({ after }) {
        // gh-axi's block has these two even where they are empty.
        const flat = (all: readonly string[]): Shown => shown(all, all.join(","));
        const also = {
          labels: flat(labelNames(after)),
          assignees: flat(loginsOf(after)),
        };
        const title = input.numbers.length > 1 ? [] : ["title"] as const;
        return {
          block: "issue",
          data: row(issueFields, after, ["number", ...title, "state"], { also }),
        };
      },
    }),
});
