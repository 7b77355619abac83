import {
  at,
  AxiError,
  confirmedByStatus,
  type Endpoint,
  hint,
  isMissing,
  type ListOptions,
  prefetch,
  type Repo,
  type Write,
} from "../../core/mod.ts";
import { getIssue, type Issue } from "./issue.ts";

/** These lists have no total. Gitea answers 404 where dependencies are turned off. */
function dependencies(
  repo: Repo,
  endpoint: Endpoint,
  end: ListOptions<Issue>,
  ifOff: (refusal: AxiError) => Issue[] = () => [],
): Promise<Issue[]> {
  return repo.list(endpoint, end)
    .then(
      ({ items }) => items,
      (thrown) => isMissing(thrown) ? ifOff(thrown) : Promise.reject(thrown),
    );
}

/** What an issue or a PR is blocked by. By default that is nothing where dependencies are off. */
export function blockers(
  repo: Repo,
  number: number,
  ifOff?: (refusal: AxiError) => never,
): Promise<Issue[]> {
  return dependencies(repo, at`issues/${number}/dependencies`, { endsAt: "short page" }, ifOff);
}

/** The sub-issues of an issue that exists. Gitea keeps them while dependencies are off, and hides them. */
export function subissues(repo: Repo, number: number): Promise<Issue[]> {
  return blockers(repo, number, ({ failure }) => {
    const message = `Issue dependencies are turned off in ${repo.fullName}`;
    throw new AxiError("NOT_SUPPORTED", message, [], { ...failure!, isOff: true });
  });
}

/** An issue with its sub-issues. That it is missing is told first, since their 404 is the same. */
export async function withSubissues(repo: Repo, number: number): Promise<[Issue, Issue[]]> {
  const children = subissues(repo, number);
  prefetch(children);
  return [await getIssue(repo, number), await children];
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
