import { command, pullTarget } from "../../core/mod.ts";
import { lockBody, lockReasonFlag } from "../../domain/issues/marks.ts";
import { lockPull } from "../../domain/pulls/lock.ts";

export default command({
  summary: "Let only collaborators comment",
  scope: "repo",
  action: "remote_mutation",
  args: { number: pullTarget() },
  flags: { reason: lockReasonFlag },
  examples: ["pr lock 42 --reason resolved"],
  run: ({ number, reason }, context) => lockPull(context, number, true, lockBody(reason)),
});
