import { command, item, limit, row } from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { blockers } from "../../gitea/items/dependency.ts";
import { getIssue } from "../../gitea/items/issue.ts";
import { homeOfItem } from "../../gitea/items/item_list.ts";
import { isHiddenIssue } from "../../gitea/items/timeline.ts";
import { commentCount } from "../../gitea/pulls/pull.ts";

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
    const rows = await Promise.all(
      children.slice(0, limit).map(async (child) => {
        if (isHiddenIssue(child)) return { number: null, title: null, state: null, repo: "hidden" };
        const { full_name } = child.repository;
        const home = homeOfItem(repo.api, child);
        const comments = child.pull_request ? await commentCount(child, home) : child.comments;
        return row(issueFields, { ...child, comments }, ["number", "title", "state"], {
          repo: home,
          also: { repo: full_name === repository.full_name ? undefined : full_name },
        });
      }),
    );
    return { block: "subissues", rows, total: children.length, beside: { parent: `#${parent}` } };
  },
});
