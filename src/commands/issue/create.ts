import {
  at,
  AxiError,
  body,
  command,
  fix,
  hint,
  invalid,
  type Outcome,
  plan,
  required,
  row,
  unsupportedFlag,
  word,
} from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { NO_PROJECTS, NO_TYPES } from "../../domain/issues/unsupported.ts";
import { dueFlag } from "../../domain/items/due.ts";
import {
  checkFiling,
  filingBody,
  filingFlags,
  pickFiling,
  titleFlag,
} from "../../domain/items/metadata.ts";
import { endOfDay, isEndOf, leavesRoomForDate, setDue } from "../../gitea/due.ts";
import type { Issue } from "../../gitea/issue.ts";
import { getRepo } from "../../gitea/repo.ts";
import { pickTemplate, templateBody } from "../../gitea/template.ts";

export default command({
  summary: "Open an issue",
  action: "remote_mutation",
  flags: {
    title: required(titleFlag),
    body: body(),
    template: word("Take the body from this template", { short: "T" }),
    ...filingFlags,
    due: dueFlag(),
    type: unsupportedFlag(word(""), NO_TYPES, "Use --label, such as --label kind/bug"),
    project: unsupportedFlag(word("", { short: "p" }), NO_PROJECTS, "Use --milestone or --label"),
  },
  examples: ['issue create --title "Login fails" --body "Steps: ..." --label bug'],
  async run(input, { repo, dryRun }) {
    const { title, due } = input;
    if (input.template && input.body !== undefined) {
      throw invalid("Give --template or a body, not both");
    }
    const [filing, text] = await Promise.all([
      pickFiling(repo, input),
      input.template ? pickTemplate(repo, input.template).then(templateBody) : input.body,
    ]);
    const filed = filingBody(filing);
    const isFlat = !filed.labels && !filed.assignees && leavesRoomForDate(title, text);
    const fields = {
      title,
      body: text,
      ...filed,
      due_date: due && isFlat ? endOfDay(due) : undefined,
    };
    const create = repo.write<Issue>("POST", at`issues`, fields, {
      what: "create the issue",
      check: hint(["issue", "list", "--limit", 5], "to check"),
      never200: true,
    });
    // Gitea lets an admin create an issue where issues are off, and then shows it to no one. A label,
    // an assignee or a milestone would be dropped there, which tells as much without this read.
    const isBare = Object.values(filed).every((value) => value === undefined);
    const about = isBare && !dryRun ? getRepo(repo).catch(() => undefined) : undefined;
    return plan([create], async ([issue]): Promise<Outcome> => {
      const { number } = issue;
      if ((await about)?.has_issues === false) {
        const message =
          `Created #${number}, but it is hidden: issues are turned off in ${repo.fullName}`;
        throw new AxiError("NOT_SUPPORTED", message, [fix(["repo", "edit", "--enable-issues"])]);
      }
      checkFiling(filing, issue, `Created #${number}`);
      if (issue.title !== title || issue.body !== (text ?? "")) {
        const message = `Created #${number}, but Gitea changed its ${
          issue.title === title ? "body" : "title"
        }`;
        throw new AxiError("UNKNOWN", message, [hint(["issue", "view", number], "to see how")]);
      }
      const dating = due && !isEndOf(due, issue.due_date)
        ? setDue(repo, { noun: "issue", number }, due)
        : undefined;
      return plan(
        [dating],
        () => ({
          block: "issue",
          data: row(issueFields, issue, ["number", "title", "state", "url"]),
        }),
      );
    });
  },
});
