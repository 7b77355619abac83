import { choice, command, items } from "../../core/mod.ts";
import { mark } from "../../domain/issues/marks.ts";

const REASONS = {
  off_topic: "Off-topic",
  resolved: "Resolved",
  spam: "Spam",
  too_heated: "Too heated",
};

export default command({
  summary: "Let only collaborators comment",
  scope: "repo",
  action: "remote_mutation",
  args: { numbers: items("issue") },
  flags: { reason: choice("Why", ["off_topic", "resolved", "spam", "too_heated"]) },
  examples: ["issue lock 42 --reason resolved"],
  run: ({ numbers, reason }, { repo }) =>
    mark(repo, numbers, "lock", true, { lock_reason: reason ? REASONS[reason] : "" }),
});
