import { again, command, hint, limit, row, slot } from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { withActivity } from "../../domain/issues/prefetch.ts";
import { EXACT_FORMS } from "../../gitea/search.ts";
import { filterFlags, filtersOf } from "./filters.ts";
import { findIssues } from "./find.ts";

const COLUMNS = ["number", "title", "state", "author", "created"] as const;
const SORTED_BY = { created: [], updated: ["updated_at"], comments: ["comment_count"] } as const;

export default command({
  summary: "List issues",
  action: "read",
  flags: { ...filterFlags, limit: limit() },
  fields: issueFields,
  examples: [
    "issue list --label bug --no-assignee",
    'issue list --state all --search "login fails"',
    "issue list --only number,title,last_comment,linked_prs",
  ],
  async run(input, context) {
    const now = context.host.now();
    const filters = filtersOf(input, now);
    const { repo } = context;
    const picks = [...COLUMNS, ...SORTED_BY[filters.sort ?? "created"]];
    const { items, total, leanedOnIndex } = await findIssues(repo, filters, input.limit, now);
    const issues = await withActivity(repo, items, context.showing(picks));
    // A caller who filters knows the way to one issue.
    const isFiltered = Object.entries(filters)
      .some(([name, value]) => name in filterFlags && [value].flat().some(Boolean));
    return {
      block: "issues",
      rows: issues.map((issue) => row(issueFields, issue, picks, { repo })),
      total,
      hints: [
        leanedOnIndex && EXACT_FORMS,
        items.length
          ? !isFiltered && hint(["issue", "view", slot("number")], "to view details")
          : !filters.state && again(["--state", "closed"], "to see closed issues"),
      ],
    };
  },
});
