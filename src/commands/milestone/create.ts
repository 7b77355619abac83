import { type Answer, command, invalid, note, plan } from "../../core/mod.ts";
import { changeMilestone, milestoneAnswer } from "../../domain/milestones/change.ts";
import { detailFlags, titleParam } from "../../domain/milestones/flags.ts";
import { leavesRoomForDate } from "../../gitea/compat/old_tea.ts";
import { dayOf, endOfDay, isEndOf } from "../../gitea/items/due.ts";
import { createMilestone, findMilestone, type Milestone } from "../../gitea/items/milestone.ts";

export default command({
  summary: "Make a milestone",
  scope: "repo",
  action: "remote_mutation",
  args: { milestone: titleParam("Its title") },
  flags: {
    title: titleParam("Its title, as tea takes it", { short: "t", hidden: true }),
    ...detailFlags,
  },
  examples: ["milestone create v1.4 --due 2027-03-31"],
  async run({ milestone, title = milestone, description, due }, context) {
    if (title === undefined) {
      throw invalid("Missing milestone title", note("Example: tea-axi milestone create v1.4"));
    }
    if (milestone !== undefined && milestone !== title) {
      throw invalid("Give the title once, not also as --title");
    }
    const { repo } = context;
    const existing = (old: Milestone): Answer => {
      const differs = (due && due !== dayOf(old.due_on)) ||
        (description ?? old.description) !== old.description;
      const warnings = differs
        ? ["It keeps its own description and due date; milestone edit changes them"]
        : [];
      return { ...milestoneAnswer(old, "Already exists"), warnings };
    };
    const old = await findMilestone(repo, title);
    if (old) return existing(old);
    const due_on = due && leavesRoomForDate(title, description) ? endOfDay(due) : undefined;
    return plan([createMilestone(repo, { title, description, due_on })], ([made], twinned) => {
      if (twinned) return existing(made);
      return due && !isEndOf(due, made.due_on)
        ? changeMilestone(repo, made, { due })
        : milestoneAnswer(made);
    });
  },
});
