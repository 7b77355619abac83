import { command, invalid, item, items, plan } from "../../core/mod.ts";
import { whyRefused } from "../../domain/issues/links.ts";
import { ancestors, blockers, changeDependency } from "../../gitea/items/dependency.ts";
import { getIssue, type Issue } from "../../gitea/items/issue.ts";

const named = (issues: readonly Issue[]): string[] => issues.map(({ number }) => `#${number}`);

export default command({
  summary: "Make issues block a parent",
  scope: "repo",
  action: "remote_mutation",
  args: {
    parent: { ...item("issue"), label: "parent" },
    children: {
      ...items("issue"),
      label: "child",
      required: "subissue add requires at least one child issue number",
    },
  },
  examples: ["issue subissue add 16 20 101"],
  async run(given, { repo }) {
    const above = given.parent.number;
    const below = new Set(given.children.map(({ number }) => number));
    if (below.has(above)) throw invalid("An issue cannot be a sub-issue of itself");

    const [[parent, ...children], present, higher] = await Promise.all([
      Promise.all([above, ...below].map((number) => getIssue(repo, number))),
      blockers(repo, above),
      ancestors(repo, above),
    ]);
    if (children.some(({ id }) => higher.has(id))) {
      throw invalid("Cannot add sub-issue: would create a cycle");
    }
    const already = children.filter(({ id }) => present.some((child) => child.id === id));
    const added = children.filter((child) => !already.includes(child));
    const writes = added.map((child) => changeDependency(repo, "POST", parent, child));
    return plan(writes, () => ({
      block: "subissue_add",
      data: {
        parent: `#${parent.number}`,
        added: named(added),
        already: already.length ? named(already) : undefined,
      },
    }), (refusal, write) => {
      const done = named(added.slice(0, writes.findIndex((one) => one === write))).join(", ");
      return whyRefused(
        repo,
        refusal,
        (cause) => done ? `${cause}\nAdded before failure: ${done}` : cause,
      );
    });
  },
});
