import { at, type ListOptions, prefetch, type Repo, sameName, withQuery } from "../../core/mod.ts";
import type { Comment } from "./comment.ts";
import type { Issue } from "./issue.ts";
import type { Label } from "./label.ts";
import type { User } from "../user.ts";

/** Something that happened to an issue or a PR. One of the type `comment` is that comment. */
export interface TimelineEvent extends Comment {
  type: string;
  label: Label | null;
  assignee: User | null;
  removed_assignee: boolean;
  ref_action: "none" | "closes" | "reopens" | "neutered";
  ref_issue: Issue | null;
  dependent_issue: Issue | null;
  assignee_team: { name: string } | null;
  milestone: { title: string } | null;
  old_milestone: { title: string } | null;
  old_title: string;
  new_title: string;
  old_ref: string;
  new_ref: string;
  ref_commit_sha: string;
  review_id: number;
}

/**
 * Every event, oldest first. Gitea sends null for one that it could not load. Without a page, 1.25
 * sends them all, and a later Gitea or Forgejo the first page, with that page's length as the total.
 */
export async function timeline(
  repo: Repo,
  number: number,
  since?: Date,
  traits: ListOptions<TimelineEvent | null> = {},
): Promise<TimelineEvent[]> {
  const endpoint = withQuery(at`issues/${number}/timeline`, { since: since?.toISOString() });
  const { items } = await repo.list(endpoint, { endsAt: "short page", tryWhole: true, ...traits });
  return items.filter((event) => event !== null);
}

/** A PR's inline comments are dropped from a page after it is cut, so a short one is not the last. */
export function pullTimeline(repo: Repo, number: number, since?: Date): Promise<TimelineEvent[]> {
  return timeline(repo, number, since, { endsAt: "empty page" });
}

/** An issue's events. They are complete once they reach its last update and its last comment. */
export function issueTimeline(repo: Repo, issue: Issue): Promise<TimelineEvent[]> {
  const isComplete = (read: readonly (TimelineEvent | null)[]): boolean => {
    const events = read.filter((event) => event !== null);
    return events.filter(({ type }) => type === "comment").length >= issue.comments &&
      events.some(({ created_at }) => Date.parse(created_at) >= Date.parse(issue.updated_at));
  };
  return timeline(repo, issue.number, undefined, { isComplete });
}

/** Starts the first request of `issueTimeline`, beside that for the issue. */
export function prefetchTimeline(repo: Repo, number: number): void {
  prefetch(timeline(repo, number, undefined, { isComplete: () => true }));
}

/** Whether there may be dependencies. The events do not say in which direction. */
export function showsDependencies(events: readonly TimelineEvent[]): boolean {
  return events.some(({ type }) => type === "add_dependency");
}

/** Of a dependency that the caller may not read, Gitea sends an empty shell. */
export function isHiddenIssue({ number }: Issue): boolean {
  return !number;
}

/** `#12`, or `owner/name#12` for an item of another repository than `here`. */
export function reference(issue: Issue, here: string): string {
  if (isHiddenIssue(issue)) return "a hidden issue";
  const name = issue.repository?.full_name ?? here;
  return `${sameName(name, here) ? "" : name}#${issue.number}`;
}

export type LinkedPull = {
  number: number;
  repo: string;
  title: string;
  state: "open" | "closed" | "merged";
  draft: boolean;
  author: string;
  /** Whether merging it closes the issue. */
  closes: boolean;
};

/** The PRs whose title or body names this item, or that close it by a comment. */
export function linkedPulls(events: readonly TimelineEvent[]): LinkedPull[] {
  const linked = new Map<number, LinkedPull>();
  for (const { type, ref_action, ref_issue: pull } of events) {
    // Gitea neuters a reference that was edited away.
    const links = type === "pull_ref" ? ref_action !== "neutered" : ref_action === "closes";
    if (!pull?.pull_request) continue;
    const known = linked.get(pull.id);
    // Of the words that close and those that reopen, a merge heeds the last.
    if (known && ref_action === "reopens") known.closes = false;
    if (!links) continue;
    linked.set(pull.id, {
      number: pull.number,
      repo: pull.repository.full_name,
      title: pull.title,
      state: pull.pull_request.merged ? "merged" : pull.state,
      draft: pull.pull_request.draft,
      author: pull.user.login,
      closes: ref_action === "closes" || Boolean(known?.closes),
    });
  }
  return [...linked.values()];
}

/** The body of a `pull_push` event. A forced push names the head that it replaced, then the new one. */
export function pushOf(body: string): { isForced: boolean; shas: string[] } {
  const push = JSON.parse(body) as { is_force_push: boolean; commit_ids: string[] | null };
  return { isForced: push.is_force_push, shas: push.commit_ids ?? [] };
}
