import {
  type Answer,
  AxiError,
  invalid,
  item,
  type ItemReference,
  items,
  note,
  type Outcome,
  type Param,
  plan,
  type Repo,
  sameName,
  unlessForbidden,
  type Write,
} from "../../core/mod.ts";
import { ancestors, changeDependency } from "../../gitea/items/dependency.ts";
import { getIssue, type Issue } from "../../gitea/items/issue.ts";
import { getRepo, hidesDependencies, type Repository } from "../../gitea/repo.ts";

// A flag that names other issues. Unlike a target's URL, theirs does not pick the repository.

export function otherIssue(help: string): Param<ItemReference | undefined> {
  return { ...item("issue", help), required: false, refers: false };
}

export function otherIssues(help: string): Param<readonly ItemReference[]> {
  return { ...items("issue", help), required: false, refers: false };
}

export async function getOtherIssue(repo: Repo, { number, place }: ItemReference): Promise<Issue> {
  const names = (fullName: string): boolean =>
    !place || sameName(`${place.owner}/${place.name}`, fullName);
  // After a rename, only the issue tells that another name is this repository's.
  const issue = await getIssue(repo, number).catch((thrown: AxiError) =>
    !names(repo.fullName) && ["NOT_FOUND", "VALIDATION_ERROR"].includes(thrown.code)
      ? undefined
      : Promise.reject(thrown)
  );
  const isHere = issue && names(issue.repository.full_name) &&
    (!place?.server ||
      [issue.html_url, repo.api.login.url].some((url) => new URL(url).host === place.server?.host));
  if (isHere) return issue;
  throw invalid(`The URL of #${number} is not of ${repo.fullName}, which this call is about`);
}

/** The error for a repository that has dependencies turned off, if it has. */
function dependenciesOff(about: Repository): AxiError | undefined {
  if (!hidesDependencies(about)) return undefined;
  return new AxiError("NOT_SUPPORTED", `Issue dependencies are turned off in ${about.full_name}`, [
    note(`An admin can turn them on at ${about.html_url}/settings`),
  ]);
}

/** Throws the cause. Gitea has one 404 for a reader, an archive, and dependencies that are off. */
export async function whyRefused(
  repo: Repo,
  error: AxiError,
  wording: (cause: string) => string = String,
): Promise<never> {
  if (error.code === "NOT_FOUND") {
    const about = await getRepo(repo);
    const cause = about.archived ? "the repository is archived" : "sub-issues need write access";
    error = dependenciesOff(about) ??
      new AxiError("FORBIDDEN", `Insufficient permissions for this action: ${cause}`);
  }
  throw new AxiError(error.code, wording(error.message), error.help, error.failure);
}

/** What a new issue is to block, and to be blocked by. */
export interface Links {
  parents: Issue[];
  children: Issue[];
}

/** Looks the issues up, and refuses what Gitea would only refuse once the new one exists. */
export async function resolveLinks(
  repo: Repo,
  { blocks, blockedBy }: { blocks: readonly ItemReference[]; blockedBy: readonly ItemReference[] },
): Promise<Links | undefined> {
  if (!blocks.length && !blockedBy.length) return undefined;
  const lookUp = async (some: readonly ItemReference[]): Promise<Issue[]> => {
    const all = await Promise.all(some.map((one) => getOtherIssue(repo, one)));
    return [...new Map(all.map((issue) => [issue.id, issue])).values()];
  };
  const [parents, children, about] = await Promise.all([
    lookUp(blocks),
    lookUp(blockedBy),
    unlessForbidden(getRepo(repo), undefined),
  ]);
  const off = about && dependenciesOff(about);
  if (off) throw off;
  const above = new Set(parents.map(({ id }) => id));
  if (children.length) {
    await Promise.all(parents.map(({ number }) => ancestors(repo, number, above)));
  }
  const looping = children.find(({ id }) => above.has(id));
  if (looping) throw invalid(`The new issue would block #${looping.number} and be blocked by it`);
  return { parents, children };
}

/** The writes that link the new issue of this number. */
export function linkWrites(repo: Repo, number: number, links: Links | undefined): Write[] {
  if (!links) return [];
  const { parents, children } = links;
  // All are of one repository, and a link needs only that and the number.
  const issue = { ...[...parents, ...children][0], number };
  return [
    ...parents.map((parent) => changeDependency(repo, "POST", parent, issue)),
    ...children.map((child) => changeDependency(repo, "POST", issue, child)),
  ];
}

/** Links a new issue, and then gives `answer`. */
export function linking(
  repo: Repo,
  made: Issue,
  links: Links | undefined,
  answer: () => Promise<Answer>,
): Outcome {
  return plan(
    linkWrites(repo, made.number, links),
    answer,
    (error) =>
      whyRefused(
        repo,
        error,
        (cause) => `Created #${made.number}, but not all of its links. ${cause}`,
      ),
  );
}
