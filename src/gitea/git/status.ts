import { at, type Repo } from "../../core/mod.ts";
import type { User } from "../user.ts";

/** The latest report of one check on a commit. */
export interface CommitStatus {
  id?: number;
  /** Null for a status that Actions reported. */
  creator?: User | null;
  context: string;
  status: string;
  description: string;
  target_url: string;
  /** The link as the server sent it. Set where `target_url` has been made absolute. */
  sentUrl?: string;
  updated_at?: string;
}

/** The combined status's own `state` covers one page only, so every page is read. */
export async function listStatuses(repo: Repo, sha: string): Promise<CommitStatus[]> {
  if (!sha) return [];
  return (await repo.list<CommitStatus>(at`commits/${sha}/status`, { within: "statuses" })).items;
}

/** Every report on a commit, newest first. By default those of one second come in any order. */
export async function statusHistory(
  repo: Repo,
  ref: string,
  limit: number,
): Promise<CommitStatus[]> {
  return (await repo.list<CommitStatus>(at`commits/${ref}/statuses?sort=leastindex`, { limit }))
    .items;
}
