import { command } from "../../core/mod.ts";
import { changeMilestoneState } from "../../domain/milestones/change.ts";
import { milestoneTarget } from "../../domain/milestones/flags.ts";

export default command({
  summary: "Close a milestone",
  scope: "repo",
  action: "remote_mutation",
  args: { milestone: milestoneTarget },
  examples: ["milestone close v1.4"],
  run: ({ milestone }, { repo }) => changeMilestoneState(repo, milestone, "closed"),
});
