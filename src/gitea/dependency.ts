import {
  at,
  confirmedByStatus,
  type Endpoint,
  hint,
  type Repo,
  withQuery,
  type Write,
} from "../core/mod.ts";
import type { Issue } from "./issue.ts";
import { mayBeFull } from "./page.ts";

/** What an issue or a PR is blocked by: its sub-issues. Gitea has a 404 where the feature is off. */
export function blockers(repo: Repo, number: number): Promise<Issue[]> {
  return allPages(repo, at`issues/${number}/dependencies`);
}

/** What an issue or a PR blocks: its parents. */
export function blocked(repo: Repo, number: number): Promise<Issue[]> {
  return allPages(repo, at`issues/${number}/blocks`);
}

/** These lists have no total, so a second request is made only after a page that may be full. */
async function allPages(repo: Repo, endpoint: Endpoint): Promise<Issue[]> {
  const first = await repo.find<Issue[] | null>(withQuery(endpoint, { limit: 50, page: 1 })) ?? [];
  return mayBeFull(first.length) ? (await repo.list<Issue>(endpoint)).items : first;
}

/** Makes `child` block `parent`, or stop. Gitea answers a repeat, or a cycle of two, with a bare 500. */
export function changeDependency(
  repo: Repo,
  method: "POST" | "DELETE",
  parent: Issue,
  child: Issue,
): Write<Issue> {
  const { owner, name } = child.repository;
  const body = { owner, repo: name, index: child.number };
  const what = method === "POST" ? `add #${child.number} to` : `remove #${child.number} from`;
  return repo.write(method, at`issues/${parent.number}/dependencies`, body, {
    what: `${what} #${parent.number}`,
    check: hint(["issue", "subissue", "list", parent.number], "to check"),
    expects: confirmedByStatus,
  });
}
