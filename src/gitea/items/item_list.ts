import {
  type Api,
  at,
  AxiError,
  hasStatus,
  ifVisible,
  type ListOptions,
  type Page,
  realTime,
  type Repo,
  withQuery,
} from "../../core/mod.ts";
import { getPull, type Pull } from "../pulls/pull.ts";
import type { Comment } from "./comment.ts";
import type { Issue } from "./issue.ts";
import type { ItemRef } from "./item.ts";

/** An issue, or a PR as either its own routes or those of issues give it. */
export type Item = Issue | Pull;

/** Whether it came from a PR's own routes, which alone tell its branches and reviewers. */
export function isPull(item: Item): item is Pull {
  return "head" in item;
}

export function kindOf(item: Item): ItemRef["noun"] {
  return isPull(item) || item.pull_request ? "pr" : "issue";
}

export function isDraft(item: Item): boolean {
  return (isPull(item) ? item : item.pull_request)?.draft ?? false;
}

/** A merge closes its PR, but the server may note the two times this far apart. */
export const MERGE_AFTER_CLOSE_MS = 2000;

/** Gitea 1.25 sets `merged_at` anew when a merged PR's own settings are saved. Its closing stays. */
export function mergedAt(item: Item): string | null {
  const stated = (isPull(item) ? item : item.pull_request)?.merged_at ?? null;
  const delay = Date.parse(stated ?? "") - Date.parse(realTime(item.closed_at) ?? "");
  return delay > MERGE_AFTER_CLOSE_MS ? item.closed_at : stated;
}

/** The full name of an item's repository. Gitea tells none for an item that the caller may not read. */
export function homeName(item: Item): string | undefined {
  return (isPull(item) ? item.base.repo : item.repository)?.full_name;
}

export function homeOfItem(api: Api, item: Item): Repo {
  const [owner, name] = homeName(item)!.split("/");
  return api.repo(owner, name);
}

/** The item as a PR's own routes give it, which costs a request only if it came from elsewhere. */
export async function asPull(api: Api, item: Item): Promise<Pull> {
  return isPull(item) ? item : await getPull(homeOfItem(api, item), item.number);
}

/**
 * For a failed read about a listed item. Across repositories, Gitea also lists the items of a unit
 * that is off, or that the caller's team lacks, and those of a hidden owner's public repositories.
 * It answers 404 to anything more about them.
 */
export function asHidden(item: Item): (thrown: unknown) => never {
  return (thrown) => {
    if (!hasStatus(thrown, 404) || !thrown.code.endsWith("NOT_FOUND")) throw thrown;
    throw hidden(item, thrown);
  };
}

function hidden(item: Item, { failure }: AxiError): AxiError {
  const message = `The server lists items of ${homeName(item)} that it does not let you read`;
  return new AxiError("FORBIDDEN", message, [], { ...failure!, isOff: true });
}

/** Such a read, or undefined with a warning that names `part`. A token that lacks a scope still fails. */
export function unlessHidden<T>(
  api: Api,
  item: Item,
  part: string,
  read: Promise<T>,
): Promise<T | undefined> {
  // To a team that may read PRs and not the code, a PR's own routes answer 403.
  const explained = read.catch((thrown) =>
    hasStatus(thrown, 403) && /specific read permission/.test(thrown.failure!.said)
      ? Promise.reject(hidden(item, thrown))
      : asHidden(item)(thrown)
  );
  return explained.catch(({ failure }: AxiError) =>
    failure?.isOff ? ifVisible(api, part, explained) : explained
  );
}

/** What both lists of issues can filter by. With `q`, Gitea asks its index and not its database. */
export type IssueFilters = {
  type?: "issues" | "pulls";
  state: "open" | "closed" | "all";
  since?: string;
  q?: string;
};

/** The filters within one repository. A name that is not exact is dropped from them. */
export type RepoIssueFilters = IssueFilters & {
  labels?: string;
  milestones?: string;
  created_by?: string;
  mentioned_by?: string;
  assigned_by?: string;
};

/** The filters across repositories. Each switch is about the caller. */
export type ServerIssueFilters = IssueFilters & {
  owner?: string;
  created?: boolean;
  assigned?: boolean;
  mentioned?: boolean;
  review_requested?: boolean;
};

/** A repository's issues or PRs, newest first. */
export function listIssues(
  repo: Repo,
  filters: RepoIssueFilters,
  options?: ListOptions<Issue>,
): Promise<Page<Issue>> {
  return repo.list(withQuery(at`issues`, filters), options);
}

/** The issues or PRs of every repository that the caller can see, newest first. */
export function listEverywhere(
  api: Api,
  filters: ServerIssueFilters,
  options?: ListOptions<Issue>,
): Promise<Page<Issue>> {
  return api.list(withQuery(at`repos/issues/search`, filters), options);
}

/** The comments on all of a repository's issues and PRs, oldest first. */
export function listRepoComments(
  repo: Repo,
  since: string | undefined,
  limit?: number,
): Promise<Page<Comment>> {
  return repo.list(withQuery(at`issues/comments`, { since }), { limit });
}
