import { command, pullTarget } from "../../core/mod.ts";
import { waitFlags, waitForItem } from "../../domain/events/wait.ts";
import { pullFields } from "../../domain/pulls/fields.ts";
import { resolvePull } from "../../domain/targets/pull.ts";

export default command({
  summary: "Wait until someone else acts on a PR, and show what is new",
  scope: "repo",
  action: "read",
  args: { number: pullTarget() },
  flags: waitFlags("pr"),
  fields: pullFields,
  examples: ["pr wait 42 --for review", "pr wait --since c1798885451 --timeout 3600"],
  run: async ({ number, ...input }, context) =>
    waitForItem(context, await resolvePull(context, number), input),
});
