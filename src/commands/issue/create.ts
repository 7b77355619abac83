import {
  body,
  command,
  type Outcome,
  prefetch,
  required,
  row,
  unsupportedFlag,
  word,
} from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { linking, linkWrites, otherIssues, resolveLinks } from "../../domain/issues/links.ts";
import { NO_PROJECTS, NO_TYPES } from "../../domain/issues/unsupported.ts";
import { resolveChange } from "../../domain/items/change/change.ts";
import { createIssue } from "../../domain/items/change/create.ts";
import { metadataFlags, metadataOf } from "../../domain/items/change/flags.ts";
import {
  templateFlag,
  withTemplateMetadata,
  withTitlePrefix,
} from "../../domain/items/change/template.ts";
import { titleFlag } from "../../domain/items/change/title.ts";
import { dueFlag } from "../../domain/items/due.ts";
import { checkForkIsMeant } from "../../domain/targets/fork.ts";
import { getIssue, type Issue } from "../../gitea/items/issue.ts";
import { pickTemplate, templateBody } from "../../gitea/items/template.ts";
import { getRepo } from "../../gitea/repo.ts";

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
    prefetch(getRepo(repo));
    const [asked, template, links] = await Promise.all([
      resolveChange(repo, { ...metadataOf(input), due: input.due }),
      input.template ? pickTemplate(repo, input.template) : undefined,
      resolveLinks(repo, input),
    ]);

    const issue = {
      ...await withTemplateMetadata(repo, asked, template),
      title: withTitlePrefix("issue", input.title, template),
      body: input.body ?? (template && templateBody(template)),
    };
    // Only JSON and `-q` show the time of the last change, which a later write moves on.
    const isStale = context.uncut && (input.due || links);
    const then = (made: Issue): Outcome =>
      linking(repo, made, links, async () => {
        const now = isStale ? await getIssue(repo, made.number) : made;
        return { block: "issue", data: row(issueFields, now, ["number", "title", "state", "url"]) };
      });
    return createIssue(repo, issue, then, linkWrites(repo, 0, links));
  },
});
