import { at, type Endpoint, type Repo } from "../../core/mod.ts";
import { needs } from "../capabilities.ts";

export interface Artifact {
  id: number;
  name: string;
  size_in_bytes: number;
  expired: boolean;
  workflow_run?: { id: number };
  /** Forgejo has this in place of `workflow_run`. */
  run_id?: number;
}

/** Those of a run, or else of all runs. */
export async function listArtifacts(repo: Repo, runId?: number): Promise<Artifact[]> {
  const endpoint = runId ? at`actions/runs/${runId}/artifacts` : at`actions/artifacts`;
  const { items } = await repo.list<Artifact>(endpoint, {
    within: "artifacts",
    missing: runId ? `Run ${runId} not found` : undefined,
    lacking: needs("artifacts"),
  });
  return items;
}

/** Forgejo, whose artifacts have a `run_id`, zips some as it sends them, so their size is unknown. */
export function zipOf(artifact: Artifact): { endpoint: Endpoint; size: number | undefined } {
  return {
    endpoint: at`actions/artifacts/${artifact.id}/zip`,
    size: "run_id" in artifact ? undefined : artifact.size_in_bytes,
  };
}
