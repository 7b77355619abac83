import { command } from "../../core/mod.ts";
import { changeMilestoneState } from "../../domain/milestones/change.ts";
import { milestoneTarget } from "../../domain/milestones/flags.ts";

export default command({
  summary: "Reopen a milestone",
  scope: "repo",
  action: "remote_mutation",
  args: { milestone: milestoneTarget },
  examples: ["milestone reopen v1.4"],
  run: ({ milestone }, { repo }) => changeMilestoneState(repo, milestone, "open"),
});
