import {
  AxiError,
  choice,
  command,
  invalid,
  prefetch,
  quoted,
  sameName,
  toggle,
} from "../../core/mod.ts";
import { changeMilestone } from "../../domain/milestones/change.ts";
import { detailFlags, milestoneTarget, titleParam } from "../../domain/milestones/flags.ts";
import { allMilestones, pickMilestone } from "../../gitea/items/milestone.ts";
import { getRepo } from "../../gitea/repo.ts";

export default command({
  summary: "Change a milestone",
  scope: "repo",
  action: "remote_mutation",
  args: { milestone: milestoneTarget },
  flags: {
    title: titleParam("New title", { short: "t", label: "text" }),
    ...detailFlags,
    removeDue: toggle("Remove the due date"),
    state: choice("Close or reopen", ["open", "closed"], { short: "s", hidden: true }),
  },
  examples: ["milestone edit v1.4 --due 14d"],
  async run({ milestone, title, description, due, removeDue, state }, context) {
    if (due && removeDue) throw invalid("Give --due or --remove-due, not both");
    const wanted = { title, description, state, due: removeDue ? null : due };
    if (Object.values(wanted).every((value) => value === undefined)) {
      throw invalid("Nothing to change: give --title, --description, --due or --remove-due");
    }
    const { repo } = context;
    // An edit must confirm the repository's name.
    prefetch(getRepo(repo));
    const [before, all] = await Promise.all([pickMilestone(repo, milestone), allMilestones(repo)]);
    const taken = title && title !== before.title &&
      all.find((other) => other.id !== before.id && sameName(other.title, title));
    if (taken) throw new AxiError("CONFLICT", `A milestone ${quoted(taken.title)} already exists`);
    return changeMilestone(repo, before, wanted);
  },
});
