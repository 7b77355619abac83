import { command, type Outcome } from "../../core/mod.ts";
import { assignAll, assignmentFlags, assignmentsOf } from "../../domain/settings/env_file.ts";
import { optionalName, scopeOf } from "../../domain/settings/scope.ts";
import { setVariable } from "../../domain/settings/variable.ts";

export default command({
  summary: "Create or update a variable",
  scope: "either",
  action: "remote_mutation",
  args: { name: optionalName("variable") },
  flags: assignmentFlags,
  examples: ["variable set REGION --body eu-west-1", "variable set --env-file .env"],
  async run({ org, description, ...input }, context): Promise<Outcome> {
    const all = await assignmentsOf(input, context);
    return assignAll(context, scopeOf("variable", org, context), all, description, setVariable);
  },
});
