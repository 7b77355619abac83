import { AxiError, command, confirmedByStatus, hint, type Outcome, plan } from "../../core/mod.ts";
import {
  checkUnreserved,
  descriptionFlag,
  scopeFlags,
  scopeToWrite,
  settingName,
  valueFlag,
} from "../../domain/settings/scope.ts";
import type { Variable } from "../../gitea/variable.ts";

export default command({
  summary: "Create or update a variable",
  scope: "either",
  action: "remote_mutation",
  args: { name: settingName("variable") },
  flags: { ...scopeFlags, description: descriptionFlag, body: valueFlag },
  examples: ["variable set REGION --body eu-west-1"],
  async run({ name, org, body, description }, context): Promise<Outcome> {
    checkUnreserved(name);
    const { client, endpoint, flags, missing } = scopeToWrite("variable", org, context);
    const stored = body.replaceAll("\r\n", "\n");
    const warnings = stored === body ? [] : ["Gitea stores CRLF as LF"];
    const before = await client.find<Variable>(endpoint(name));
    // Gitea clears a description that is not sent again.
    const about = description ?? before?.description ?? "";
    const isSet = (variable: Variable | undefined): boolean =>
      variable?.data === stored && (variable.description ?? "") === about;
    if (isSet(before)) return { block: "variable", data: { name, status: "unchanged" }, warnings };

    const fields = { value: body, description: about || undefined };
    const set = client.write(before ? "PUT" : "POST", endpoint(name), fields, {
      what: `set the variable ${name}`,
      check: hint(["variable", "get", name, ...flags], "to check"),
      expects: confirmedByStatus,
      missing,
    });
    return plan([set], async () => {
      if (!isSet(await client.find(endpoint(name)))) {
        throw new AxiError("UNKNOWN", `Gitea accepted ${name}, but holds another value for it`);
      }
      return {
        block: "variable",
        data: { name, status: before ? "updated" : "created" },
        warnings,
      };
    });
  },
});
