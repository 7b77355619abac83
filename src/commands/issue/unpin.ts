import { command, items } from "../../core/mod.ts";
import { mark } from "../../domain/issues/marks.ts";

export default command({
  summary: "Unpin issues",
  scope: "repo",
  action: "remote_mutation",
  args: { numbers: items("issue") },
  examples: ["issue unpin 42"],
  run: ({ numbers }, { repo }) => mark(repo, numbers, "pin", false),
});
