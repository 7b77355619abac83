import {
  body,
  command,
  invalid,
  required,
  row,
  unlessForbidden,
  unsupportedFlag,
  word,
} from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { NO_PROJECTS, NO_TYPES } from "../../domain/issues/unsupported.ts";
import { resolveChange } from "../../domain/items/change/change.ts";
import { createItem } from "../../domain/items/change/create.ts";
import { metadataFlags, metadataOf } from "../../domain/items/change/flags.ts";
import { titleFlag } from "../../domain/items/change/title.ts";
import { dueFlag } from "../../domain/items/due.ts";
import { checkForkIsMeant } from "../../domain/targets/fork.ts";
import type { Issue } from "../../gitea/issue.ts";
import { checkIssuesOn, getRepo } from "../../gitea/repo.ts";
import { pickTemplate, templateBody } from "../../gitea/template.ts";

export default command({
  summary: "Open an issue",
  scope: "repo",
  action: "remote_mutation",
  flags: {
    title: required(titleFlag),
    body: body(),
    template: word("Take the body from this template", { short: "T" }),
    ...metadataFlags,
    due: dueFlag(),
    type: unsupportedFlag(word(""), NO_TYPES, "Use --label, such as --label kind/bug"),
    project: unsupportedFlag(word("", { short: "p" }), NO_PROJECTS, "Use --milestone or --label"),
  },
  examples: ['issue create --title "Login fails" --body "Steps: ..." --label bug'],
  async run(input, context) {
    const { repo } = context;
    const { title, due } = input;
    if (input.template && input.body !== undefined) {
      throw invalid("Give --template or a body, not both");
    }
    await checkForkIsMeant(context);
    if (input.label.length || input.assignee.length) repo.api.expectList();
    const [change, body, about] = await Promise.all([
      resolveChange(repo, { ...metadataOf(input), due }),
      input.template ? pickTemplate(repo, input.template).then(templateBody) : input.body,
      unlessForbidden(getRepo(repo), undefined),
    ]);
    // Gitea lets an admin create an issue where no one can then read it.
    if (about) checkIssuesOn(about);
    return createItem<Issue>(repo, "issue", { ...change, title, body }, (issue) => ({
      block: "issue",
      data: row(issueFields, issue, ["number", "title", "state", "url"]),
    }));
  },
});
