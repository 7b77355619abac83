import { AxiError, command, invalid, item, items, plan } from "../../core/mod.ts";
import { whyRefused } from "../../domain/issues/subissue_refusal.ts";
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
  async run(given, context) {
    const input = {
      parent: given.parent.number,
      children: [...new Set(given.children.map(({ number }) => number))],
    };
    if (input.children.includes(input.parent)) {
      throw invalid("An issue cannot be a sub-issue of itself");
    }
    const { repo } = context;
    const [[parent, ...children], present, above] = await Promise.all([
      Promise.all([input.parent, ...input.children].map((number) => getIssue(repo, number))),
      blockers(repo, input.parent),
      ancestors(repo, input.parent),
    ]);
    if (children.some(({ id }) => above.has(id))) {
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
    }), async (refusal, write) => {
      const { code, message, help, failure } = await whyRefused(repo, refusal);
      const done = named(added.slice(0, writes.findIndex((one) => one === write))).join(", ");
      throw new AxiError(
        code,
        done ? `${message}\nAdded before failure: ${done}` : message,
        help,
        failure,
      );
    });
  },
});
