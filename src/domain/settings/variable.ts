import {
  type Answer,
  created,
  differences,
  hasStatus,
  hint,
  type Outcome,
  plan,
} from "../../core/mod.ts";
import type { Variable } from "../../gitea/actions/setting.ts";
import type { Assignment } from "./env_file.ts";
import type { Scope } from "./scope.ts";

/** Creates or updates a variable. Where another call creates it first, this one updates it. */
export async function setVariable(
  scope: Scope,
  { name, value }: Assignment,
  description?: string,
): Promise<Outcome> {
  const { client, endpoint, flags, missing } = scope;
  const read = (): Promise<Variable | undefined> => client.find(endpoint(name));
  const before = await read();
  // Gitea clears a description that is not sent again.
  const wanted = {
    data: value.replaceAll("\r\n", "\n"),
    description: description ?? before?.description ?? "",
  };
  const unmet = (now: Variable): string[] =>
    differences({ ...now, description: now.description ?? "" }, wanted);
  const answer = (status: string, ...warnings: string[]): Answer => ({
    block: "variable",
    data: { name, status },
    warnings: [...wanted.data === value ? [] : ["The server stores CRLF as LF"], ...warnings],
  });
  if (before && !unmet(before).length) return answer("unchanged");

  // A value that is neither the old one, nor ours, nor a damaged copy of ours, is a later call's.
  const isReplaced = ({ data }: Variable): boolean =>
    data !== before?.data && data.trim() !== wanted.data.trim() && !data.includes("\ufffd");
  const fields = { value, description: wanted.description || undefined };
  const write = client.write(before ? "PUT" : "POST", endpoint(name), fields, {
    what: `set the variable ${name}`,
    check: hint(["variable", "get", name, ...flags], "to check"),
    expects: created(async () => {
      const now = await read();
      return !now ? ["data"] : isReplaced(now) ? [] : unmet(now);
    }),
    missing,
  });
  return plan([write], async () => {
    const replaced = isReplaced((await read())!) ? [`Another call has set ${name} since`] : [];
    return answer(before ? "updated" : "created", ...replaced);
  }, async (error) => {
    // Gitea refuses the second of two creations with 409, or with 500 where they overlap.
    if (before || !hasStatus(error, 409, 500) || !await read().catch(() => undefined)) throw error;
    return await setVariable(scope, { name, value }, description);
  });
}
