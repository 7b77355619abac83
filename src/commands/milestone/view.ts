import { command, row } from "../../core/mod.ts";
import { MILESTONE_COLUMNS, milestoneFields } from "../../domain/milestones/fields.ts";
import { milestoneTarget } from "../../domain/milestones/flags.ts";
import { pickMilestone } from "../../gitea/items/milestone.ts";

export default command({
  summary: "Show a milestone",
  scope: "repo",
  action: "read",
  args: { milestone: milestoneTarget },
  fields: milestoneFields,
  examples: ["milestone view v1.4"],
  async run(input, { repo }) {
    const milestone = await pickMilestone(repo, input.milestone);
    const picks = [...MILESTONE_COLUMNS, ...milestone.description ? ["description"] as const : []];
    return { block: "milestone", data: row(milestoneFields, milestone, picks) };
  },
});
