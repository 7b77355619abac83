import {
  AxiError,
  type Context,
  fix,
  hint,
  invalid,
  note,
  type Param,
  placeOf,
  quoted,
  type Reference,
  referring,
  type Repo,
  webUrl,
  wholeNumber,
} from "../../core/mod.ts";
import type { Run } from "../../gitea/actions/run.ts";
import { findRuns } from "../../gitea/actions/run_number.ts";
import { getRun } from "../../gitea/actions/run_reads.ts";

/** A run by its id, by its number (`#7`), or by the numbers in its URL. */
export interface RunTarget extends Reference {
  by: "id" | "number" | "link";
  value: number;
  job?: number;
  attempt?: number;
}

export function runTarget(help = "Id, #number or URL"): Param<RunTarget | undefined> {
  return referring(help, "id", (label, name): RunTarget => {
    const url = webUrl(label);
    if (url) {
      const parts = placeOf(url, "/actions/runs/(\\d+)(?:/jobs/(\\d+)|/attempts/(\\d+))?(?:/.*)?");
      if (!parts) throw invalid(`${quoted(url.href)} is not the URL of a run`);

      const [run, job, attempt] = parts.found;
      return {
        place: parts.place,
        label,
        by: "link",
        value: wholeNumber(run, name),
        job: job ? Number(job) : undefined,
        attempt: attempt ? Number(attempt) : undefined,
      };
    }
    const [, hash, digits] = /^(#?)(\d+)$/.exec(label.trim()) ?? [];
    if (!digits) throw invalid(`Invalid run id: ${quoted(label)}`, fix(["run", "list"]));
    const by = hash ? "number" : "id";
    return { place: undefined, label, by, value: wholeNumber(digits, name) };
  });
}

export const LATEST = "Id, #number or URL; by default the branch's latest";

export function idWithheld({ api, fullName }: Repo, number: number): AxiError {
  const message = `Run #${number} does not exist, or this server gives its id only to the owner`;
  return new AxiError("NOT_FOUND", message, [
    note(`Its page is ${api.login.url}/${fullName}/actions/runs/${number}`),
  ]);
}

/** The run's id, at once, and the run, which may still be on its way. */
export async function locateRun(
  { repo }: Context,
  { by, value }: RunTarget,
): Promise<{ id: number; fetch(): Promise<Run> }> {
  if (by === "id") return { id: value, fetch: () => getRun(repo, value) };
  const { ids, runs } = await findRuns(repo, [value], by);
  const id = ids.get(value);
  if (id) return { id, fetch: async () => runs?.[0] ?? await getRun(repo, id) };
  if (!runs) throw idWithheld(repo, value);
  throw new AxiError("NOT_FOUND", `Run #${value} not found`, [
    hint(["run", "list"], "for the runs"),
  ]);
}

/** The words that keep a hint on the attempt that was asked for. */
export function attemptFlag({ askedAttempt }: Run): (string | number)[] {
  return askedAttempt ? ["--attempt", askedAttempt] : [];
}
