import {
  at,
  confirmedByStatus,
  type Endpoint,
  hint,
  isMissing,
  type ListOptions,
  type Repo,
  type Write,
} from "../../core/mod.ts";
import type { Issue } from "./issue.ts";

/** These lists have no total. Gitea answers 404 where dependencies are turned off. */
function dependencies(repo: Repo, endpoint: Endpoint, end: ListOptions<Issue>): Promise<Issue[]> {
  return repo.list(endpoint, end)
    .then(({ items }) => items, (thrown) => isMissing(thrown) ? [] : Promise.reject(thrown));
}

/** What an issue or a PR is blocked by: its sub-issues. */
export function blockers(repo: Repo, number: number): Promise<Issue[]> {
  return dependencies(repo, at`issues/${number}/dependencies`, { endsAt: "short page" });
}

/**
 * What an issue or a PR blocks: its parents. Gitea drops those that the caller may not read from a
 * page after cutting it, so only a page with very few is taken for the last.
 */
export function blocked(repo: Repo, number: number): Promise<Issue[]> {
  return dependencies(repo, at`issues/${number}/blocks`, {
    endsAt: "empty page",
    isComplete: ({ length }) => length < 5,
  });
}

/** Makes `child` block `parent`, or stop. Gitea answers a repeat, or a cycle of two, with a bare 500. */
export function changeDependency(
  repo: Repo,
  method: "POST" | "DELETE",
  parent: Issue,
  child: Issue,
): Write<Issue> {
  const { owner, name } = child.repository;
  const body = { owner, repo: name, index: child.number || "NEW" };
  const what = method === "POST" ? `add #${child.number} to` : `remove #${child.number} from`;
  return repo.write(method, at`issues/${parent.number}/dependencies`, body, {
    what: `${what} #${parent.number}`,
    check: hint(["issue", "subissue", "list", parent.number], "to check"),
    expects: confirmedByStatus,
  });
}

/** The ids of all that an issue blocks, at any depth. Gitea itself lets a cycle of three through. */
export async function ancestors(
  repo: Repo,
  number: number,
  seen = new Set<number>(),
): Promise<Set<number>> {
  const parents = (await blocked(repo, number)).filter(({ id }) => seen.size < seen.add(id).size);
  await Promise.all(
    parents.map(({ repository: { owner, name }, number }) =>
      ancestors(repo.api.repo(owner, name), number, seen)
    ),
  );
  return seen;
}
