import {
  at,
  command,
  confirmedByStatus,
  hint,
  invalid,
  plan,
  quoted,
  sameName,
} from "../../core/mod.ts";
import { milestoneTarget } from "../../domain/milestones/flags.ts";
import { MILESTONE_CHECK, milestonesNamed, pickMilestone } from "../../gitea/milestone.ts";

export default command({
  summary: "Delete a milestone, but not its issues",
  scope: "repo",
  action: "destructive",
  args: { milestone: milestoneTarget },
  examples: ["milestone delete v1.4"],
  async run({ milestone }, { repo }) {
    const { id, title } = await pickMilestone(repo, milestone, "neither");
    // Repeated, the delete of a milestone called "2" would take the one whose id is 2.
    if (!sameName(title, milestone) && (await milestonesNamed(repo, title)).length < 2) {
      throw invalid(
        `No milestone is called ${quoted(milestone)}; that is the id of ${quoted(title)}`,
        hint(["milestone", "delete", "--", title], "if that one is meant"),
      );
    }
    const write = repo.write("DELETE", at`milestones/${id}`, undefined, {
      what: `delete the milestone ${title}`,
      check: MILESTONE_CHECK,
      expects: confirmedByStatus,
    });
    return plan([write], () => ({ block: "milestone", data: { title, status: "deleted" } }));
  },
});
