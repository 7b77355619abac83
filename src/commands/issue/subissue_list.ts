import { command, item, limit, row, shown } from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { withSubissues } from "../../gitea/items/dependency.ts";
import { homeOfItem } from "../../gitea/items/item_list.ts";
import { isHiddenIssue } from "../../gitea/items/timeline.ts";

const PICKS = ["number", "title", "state"] as const;

export default command({
  summary: "List the issues that block one",
  scope: "repo",
  action: "read",
  args: { parent: { ...item("issue"), label: "parent" } },
  flags: { limit: limit(100) },
  fields: issueFields,
  examples: ["issue subissue list 16"],
  async run({ parent: { number: parent }, limit }, { repo, showing }) {
    const [{ repository }, children] = await withSubissues(repo, parent);
    const columns = showing(PICKS);
    const unknown = Object.fromEntries(
      PICKS.map((name) => [name, shown(null, columns.has(name) ? null : undefined)]),
    );
    const rows = children.slice(0, limit).map((child) => {
      if (isHiddenIssue(child)) return { ...unknown, repo: "hidden" };
      const { full_name } = child.repository;
      return row(issueFields, child, PICKS, {
        repo: homeOfItem(repo.api, child),
        also: { repo: full_name === repository.full_name ? undefined : full_name },
      });
    });
    return { block: "subissues", rows, total: children.length, beside: { parent: `#${parent}` } };
  },
});
