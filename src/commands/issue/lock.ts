import { command, items } from "../../core/mod.ts";
import { lockBody, lockReasonFlag, mark } from "../../domain/issues/marks.ts";

export default command({
  summary: "Let only collaborators comment",
  scope: "repo",
  action: "remote_mutation",
  args: { numbers: items("issue") },
  flags: { reason: lockReasonFlag },
  examples: ["issue lock 42 --reason resolved"],
  run: ({ numbers, reason }, { repo }) => mark(repo, numbers, "lock", true, lockBody(reason)),
});
