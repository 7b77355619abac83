import {
  AxiError,
  command,
  hasStatus,
  hint,
  type Outcome,
  plan,
  required,
} from "../../core/mod.ts";
import { locateRun, runTarget } from "../../domain/runs/target.ts";
import { deleteRunWrite } from "../../gitea/actions/run_writes.ts";

export default command({
  summary: "Delete a finished run and its logs",
  scope: "repo",
  action: "destructive",
  args: { id: required(runTarget()) },
  examples: ["run delete 128"],
  async run({ id: target }, context): Promise<Outcome> {
    const { id } = await locateRun(context, target);
    const remove = deleteRunWrite(context.repo, id);
    return plan([remove], () => ({ block: "run", data: { id, status: "deleted" } }), (error) => {
      if (!hasStatus(error, 400)) throw error;
      throw new AxiError("CONFLICT", error.message, [
        hint(["run", "watch", id], "to wait for its end"),
      ]);
    });
  },
});
