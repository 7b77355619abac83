import { AxiError, note, type Repo } from "../../core/mod.ts";
import { getRepo, type Repository } from "../../gitea/repo.ts";

interface Tracked extends Repository {
  internal_tracker?: { enable_issue_dependencies: boolean };
}

/** The error for a repository that has dependencies turned off, if it has. */
export function dependenciesOff(about: Tracked): AxiError | undefined {
  if (about.internal_tracker?.enable_issue_dependencies !== false) return undefined;
  return new AxiError("NOT_SUPPORTED", `Issue dependencies are turned off in ${about.full_name}`, [
    note(`An admin can turn them on at ${about.html_url}/settings`),
  ]);
}

/** Gitea has one 404 for a reader, an archived repository, and dependencies that are turned off. */
export async function whyRefused(repo: Repo, error: AxiError): Promise<AxiError> {
  if (error.code !== "NOT_FOUND") return error;
  const about = await getRepo(repo);
  const off = dependenciesOff(about);
  if (off) return off;
  const cause = about.archived ? "the repository is archived" : "sub-issues need write access";
  return new AxiError("FORBIDDEN", `Insufficient permissions for this action: ${cause}`);
}
