import { command, each, invalid, type Outcome, toggle } from "../../core/mod.ts";
import { deletingBranch, deletingMerged } from "../../domain/branches/delete.ts";
import { refNames } from "../../domain/commits/refs.ts";

export default command({
  summary: "Delete branches that nothing uses",
  scope: "repo",
  action: "destructive",
  args: { name: refNames("Their names", "heads") },
  flags: { merged: toggle("Every branch whose tip is the head of a merged PR") },
  examples: ["branch delete fix/login spike", "branch delete --merged"],
  run({ name: given, merged }, context): Outcome | Promise<Outcome> {
    if (merged === given.length > 0) throw invalid("Give either names of branches or --merged");
    const { repo } = context;
    if (merged) return deletingMerged(repo);
    return each("deleted", given, (name) => deletingBranch(repo, name), "name");
  },
});
