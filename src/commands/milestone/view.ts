import { command, row } from "../../core/mod.ts";
import { milestoneFields } from "../../domain/milestones/fields.ts";
import { MILESTONE_COLUMNS, milestoneTarget } from "../../domain/milestones/flags.ts";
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
    const { description } = milestone;
    return {
      block: "milestone",
      data: row(
        milestoneFields,
        milestone,
        description ? [...MILESTONE_COLUMNS, "description"] : MILESTONE_COLUMNS,
      ),
    };
  },
});
