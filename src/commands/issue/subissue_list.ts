import { command, item, limit, row } from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { blockers } from "../../gitea/items/dependency.ts";
import { getIssue } from "../../gitea/items/issue.ts";
import { homeOfItem } from "../../gitea/items/item_list.ts";
import { isHiddenIssue } from "../../gitea/items/timeline.ts";

export default command({
  summary: "List the issues that block one",
  scope: "repo",
  action: "read",
  args: { parent: { ...item("issue"), label: "parent" } },
  flags: { limit: limit(100) },
  fields: issueFields,
  examples: ["issue subissue list 16"],
  async run({ parent: { number: parent }, limit }, { repo }) {
    const [{ repository }, children] = await Promise.all([
      getIssue(repo, parent),
      blockers(repo, parent),
    ]);
    const rows = children.slice(0, limit).map((child) => {
      if (isHiddenIssue(child)) return { number: null, title: null, state: null, repo: "hidden" };
      const { full_name } = child.repository;
      return row(issueFields, child, ["number", "title", "state"], {
        repo: homeOfItem(repo.api, child),
        also: { repo: full_name === repository.full_name ? undefined : full_name },
      });
    });
    return { block: "subissues", rows, total: children.length, beside: { parent: `#${parent}` } };
  },
});
