import {
  body,
  command,
  type Outcome,
  required,
  row,
  unlessForbidden,
  unsupportedFlag,
  word,
} from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { linking, otherIssues, resolveLinks } from "../../domain/issues/links.ts";
import { NO_PROJECTS, NO_TYPES } from "../../domain/issues/unsupported.ts";
import { resolveChange } from "../../domain/items/change/change.ts";
import { createItem } from "../../domain/items/change/create.ts";
import { metadataFlags, metadataOf } from "../../domain/items/change/flags.ts";
import {
  templateFlag,
  withTemplateMetadata,
  withTitlePrefix,
} from "../../domain/items/change/template.ts";
import { titleFlag } from "../../domain/items/change/title.ts";
import { dueFlag } from "../../domain/items/due.ts";
import { checkForkIsMeant } from "../../domain/targets/fork.ts";
import type { Issue } from "../../gitea/items/issue.ts";
import { pickTemplate, templateBody } from "../../gitea/items/template.ts";
import { checkIssuesOn, getRepo } from "../../gitea/repo.ts";

export default command({
  summary: "Open an issue",
  scope: "repo",
  action: "remote_mutation",
  flags: {
    title: required(titleFlag),
    body: body(),
    template: templateFlag,
    ...metadataFlags,
    due: dueFlag(),
    blocks: otherIssues("Issues that it blocks"),
    blockedBy: otherIssues("Issues that block it"),
    type: unsupportedFlag(word(""), NO_TYPES, "Use --label, such as --label kind/bug"),
    project: unsupportedFlag(word("", { short: "p" }), NO_PROJECTS, "Use --milestone or --label"),
  },
  examples: ['issue create --title "Login fails" --body "Steps: ..." --label bug'],
  async run(input, context) {
    const { repo } = context;

    await checkForkIsMeant(context);
    if (input.label.length || input.assignee.length) repo.api.expectList();
    const [asked, template, about, links] = await Promise.all([
      resolveChange(repo, { ...metadataOf(input), due: input.due }),
      input.template ? pickTemplate(repo, input.template) : undefined,
      unlessForbidden(getRepo(repo), undefined),
      resolveLinks(repo, input),
    ]);
    // Gitea lets an admin create an issue where no one can then read it.
    if (about) checkIssuesOn(about);
    const issue = {
      ...await withTemplateMetadata(repo, asked, template),
      title: withTitlePrefix(input.title, template),
      body: input.body ?? (template && templateBody(template)),
    };
    const then = (made: Issue): Outcome =>
      linking(repo, made, links, {
        block: "issue",
        data: row(issueFields, made, ["number", "title", "state", "url"]),
      });
    return createItem<Issue>(repo, "issue", issue, then, { standIn: links && { number: 0 } });
  },
});
