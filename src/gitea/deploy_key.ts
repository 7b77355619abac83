import { at, created, hint, type Page, quoted, type Repo, type Write } from "../core/mod.ts";
import { removal } from "./removal.ts";

export interface DeployKey {
  id: number;
  title: string;
  key: string;
  fingerprint: string;
  read_only: boolean;
  created_at: string;
}

const CHECK = hint(["repo", "deploy-key", "list"], "to check");

export function listDeployKeys(repo: Repo, limit?: number): Promise<Page<DeployKey>> {
  return repo.list(at`keys`, { limit });
}

export function addDeployKey(
  repo: Repo,
  fields: Pick<DeployKey, "title" | "key" | "read_only">,
): Write<DeployKey> {
  return repo.write("POST", at`keys`, fields, {
    what: `add the deploy key ${quoted(fields.title)}`,
    check: CHECK,
    expects: created({ title: fields.title, read_only: fields.read_only }),
  });
}

/** Gitea answers 204 for a key that does not exist, too. */
export function deleteDeployKey(repo: Repo, id: number): Write {
  return removal(repo, at`keys/${id}`, `delete the deploy key ${id}`, CHECK);
}
