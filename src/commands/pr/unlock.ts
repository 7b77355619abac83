import { command, pullTarget } from "../../core/mod.ts";
import { lockPull } from "../../domain/pulls/lock.ts";

export default command({
  summary: "Let everyone comment again",
  scope: "repo",
  action: "remote_mutation",
  args: { number: pullTarget() },
  examples: ["pr unlock 42"],
  run: ({ number }, context) => lockPull(context, number, false),
});
