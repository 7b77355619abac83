import {
  at,
  AxiError,
  command,
  confirmedByStatus,
  hasStatus,
  hint,
  type Outcome,
  plan,
  required,
} from "../../core/mod.ts";
import { locateRun, runTarget } from "../../domain/runs/target.ts";

export default command({
  summary: "Delete a finished run and its logs",
  scope: "repo",
  action: "destructive",
  args: { id: required(runTarget()) },
  examples: ["run delete 128"],
  async run({ id: target }, context): Promise<Outcome> {
    const { id } = await locateRun(context, target);
    const remove = context.repo.write("DELETE", at`actions/runs/${id}`, undefined, {
      what: `delete run ${id}`,
      check: hint(["run", "view", id], "to check"),
      missing: `Run ${id} not found`,
      expects: confirmedByStatus,
    });
    return plan([remove], () => ({ block: "run", data: { id, status: "deleted" } }), (error) => {
      if (!hasStatus(error, 400)) throw error;
      throw new AxiError("CONFLICT", error.message, [
        hint(["run", "watch", id], "to wait for its end"),
      ]);
    });
  },
});
