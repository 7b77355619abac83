import { command, item, limit, row } from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { blockers } from "../../gitea/items/dependency.ts";
import { getIssue } from "../../gitea/items/issue.ts";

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
      // Of an issue that the caller may not read, Gitea tells no repository.
      const { full_name = "", owner = "", name = "" } = child.repository ?? {};
      const isHere = full_name === repository.full_name;
      return row(issueFields, child, ["number", "title", "state"], {
        repo: isHere ? repo : owner ? repo.api.repo(owner, name) : undefined,
        also: { repo: isHere ? undefined : full_name || "hidden" },
      });
    });
    return { block: "subissues", rows, total: children.length, beside: { parent: `#${parent}` } };
  },
});
