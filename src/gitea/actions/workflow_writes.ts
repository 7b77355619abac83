import {
  at,
  confirmedByStatus,
  created,
  type Hint,
  hint,
  note,
  type Repo,
  updated,
  withQuery,
  type Write,
} from "../../core/mod.ts";
import { can, demand, needs } from "../capabilities.ts";
import { hasBranch } from "../git/branch.ts";
import { checkActionsOn } from "./run_list.ts";
import { isEnabled, type Workflow } from "./workflow.ts";
import type { Input } from "./workflow_triggers.ts";

export function switchWrite(repo: Repo, { id }: Workflow, verb: "enable" | "disable"): Write {
  return repo.write("PUT", at`actions/workflows/${id}/${verb}`, undefined, {
    what: `${verb} ${id}`,
    check: hint(["workflow", "list"], "to check"),
    lacking: needs("switchWorkflow"),
    help: [note(`Do it at ${repo.api.login.url}/${repo.fullName}/actions`)],
    expects: created(async () => {
      const after = await repo.get<Workflow>(at`actions/workflows/${id}`);
      if (isEnabled(after) === (verb === "enable")) return [];
      await checkActionsOn(repo);
      return ["state"];
    }),
  });
}

/** The ref's full name. Gitea takes a bare name for a branch's only, and Forgejo for a tag's first. */
export async function dispatchRef(repo: Repo, ref: string): Promise<string> {
  if (ref.startsWith("refs/")) return ref;
  return `refs/${await hasBranch(repo, ref) ? "heads" : "tags"}/${ref}`;
}

/** Gitea's reply to a dispatch, or Forgejo's. It is null on Gitea 1.25. */
type Dispatched = { workflow_run_id?: number; id?: number } | null;

export function dispatchedId(reply: Dispatched): number | undefined {
  return reply?.workflow_run_id ?? reply?.id;
}

/** Starts a workflow on a full ref, and asks for the run's id where the server gives it. */
export async function dispatchWrite(
  repo: Repo,
  { id }: Workflow,
  ref: string,
  inputs: ReadonlyMap<Input, string>,
  check: Hint,
): Promise<Write<Dispatched>> {
  const namesRun = await can(repo.api, "dispatchedRun");
  const isForgejo = (await repo.api.version()).kind === "forgejo";
  const emptied = [...inputs].find(([input, value]) => value === "" && input.default)?.[0];
  if (emptied) {
    await demand(repo.api, "emptyInputs", note(`Give ${emptied.name} a value, or leave it out`));
  }
  const values = Object.fromEntries([...inputs].map(([{ name }, value]) => [name, value]));
  const endpoint = withQuery(at`actions/workflows/${id}/dispatches`, {
    return_run_details: namesRun && !isForgejo || undefined,
  });
  const body = {
    ref,
    inputs: inputs.size ? values : undefined,
    return_run_info: isForgejo || undefined,
  };
  return repo.write<Dispatched>("POST", endpoint, body, {
    what: `start ${id}`,
    check,
    missing: `${ref} does not exist, or does not have ${id}`,
    expects: namesRun
      ? updated((reply) => dispatchedId(reply) ? [] : ["a run"])
      : confirmedByStatus,
    // From a query, Forgejo reads no inputs, and Gitea takes an empty one for a missing one.
    onOldTea: isForgejo && inputs.size
      ? "send a workflow's inputs to Forgejo"
      : emptied && "send an empty input in place of its default",
  });
}
