import { command, hint, invalid, plan, quoted, sameName } from "../../core/mod.ts";
import { milestoneTarget } from "../../domain/milestones/flags.ts";
import { deleteMilestone, milestonesNamed, pickMilestone } from "../../gitea/items/milestone.ts";

export default command({
  summary: "Delete a milestone, but not its issues",
  scope: "repo",
  action: "destructive",
  args: { milestone: milestoneTarget },
  examples: ["milestone delete v1.4"],
  async run({ milestone }, { repo }) {
    const found = await pickMilestone(repo, milestone, "neither");
    const { title } = found;
    // An id counts only among namesakes. Otherwise, deleting "2" twice would also delete id 2.
    if (!sameName(title, milestone) && (await milestonesNamed(repo, title, sameName)).length < 2) {
      throw invalid(
        `No milestone is called ${quoted(milestone)}; that is the id of ${quoted(title)}`,
        hint(["milestone", "delete", "--", title], "if that one is meant"),
      );
    }
    return plan(
      [deleteMilestone(repo, found)],
      () => ({ block: "milestone", data: { title, status: "deleted" } }),
    );
  },
});
