import { again, choice, command, firstPage, limit, listing } from "../../core/mod.ts";
import { MILESTONE_COLUMNS, milestoneFields } from "../../domain/milestones/fields.ts";
import { allMilestones, type Milestone } from "../../gitea/items/milestone.ts";

export default command({
  summary: "List milestones",
  scope: "repo",
  action: "read",
  flags: {
    state: choice("Open by default", ["open", "closed", "all"], { short: "s" }),
    limit: limit(),
  },
  fields: milestoneFields,
  examples: ["milestone list --state all"],
  async run({ state, limit }, { repo }) {
    const all = await allMilestones(repo);
    const found = all.filter((milestone) => [milestone.state, "all"].includes(state ?? "open"));
    const due = ({ due_on }: Milestone): number => Date.parse(due_on ?? "9999-12-31");
    found.sort((a, b) => due(a) - due(b));
    const picks = MILESTONE_COLUMNS.filter((name) => name !== "state" || state === "all");
    return {
      ...listing("milestones", milestoneFields, firstPage(found, limit), picks),
      order: "soonest due first",
      hints: [
        !state && !found.length && all.length > 0 &&
        again(["--state", "closed"], "to see closed ones"),
      ],
    };
  },
});
