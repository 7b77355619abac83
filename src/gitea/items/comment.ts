import {
  at,
  created,
  type Repo,
  type RequestWrite,
  unlessForbidden,
  updated,
  withQuery,
  type Write,
} from "../../core/mod.ts";
import type { Asset } from "../release.ts";
import { removal } from "../removal.ts";
import { getRepo } from "../repo.ts";
import { getMe, type User } from "../user.ts";
import { checkItem, type ItemRef } from "./item.ts";

export interface Comment {
  id: number;
  user: User;
  body: string;
  html_url: string;
  issue_url: string;
  pull_request_url: string;
  created_at: string;
}

/** A comment from the comments' own routes. The timeline leaves out its attachments. */
export interface CommentWithFiles extends Comment {
  assets?: Asset[] | null;
}

export function listComments(repo: Repo, number: number): Promise<CommentWithFiles[]> {
  return repo.whole(at`issues/${number}/comments`);
}

export function postComment(repo: Repo, on: ItemRef, body: string): RequestWrite<Comment> {
  return repo.write<Comment>("POST", at`issues/${on.number}/comments`, { body }, {
    what: `comment on #${on.number}`,
    check: checkItem(on, "--last", 3),
    expects: created({ body }),
  });
}

export function editComment(
  repo: Repo,
  on: ItemRef,
  { id }: Comment,
  body: string,
): Write<Comment | null> {
  return repo.write<Comment | null>("PATCH", at`issues/comments/${id}`, { body }, {
    what: `edit comment ${id}`,
    check: checkItem(on, "--comments"),
    expects: updated((now) => now?.body === body ? [] : ["body"]),
  });
}

export function deleteComment(repo: Repo, on: ItemRef, { id }: Comment): Write {
  const check = checkItem(on, "--comments");
  return removal(repo, at`issues/comments/${id}`, `delete comment ${id}`, check);
}

/**
 * The caller's own comments. A migration files other people's under whoever ran it, and only their
 * being older than the repository tells them apart.
 */
export async function myComments(repo: Repo, number: number): Promise<Comment[]> {
  const [comments, me, about] = await Promise.all([
    listComments(repo, number),
    getMe(repo.api),
    unlessForbidden(getRepo(repo), undefined),
  ]);
  const since = about ? Date.parse(about.created_at) : 0;
  return comments.filter(({ user, created_at }) =>
    user.id === me.id && Date.parse(created_at) >= since
  );
}

/**
 * Whether one of `myComments` is known to be no imported one. A token that may not read the
 * repository's age can still read the caller's activity, in which a migration leaves no comment.
 */
export async function isSurelyMine(
  repo: Repo,
  { id, user, created_at }: Comment,
): Promise<boolean> {
  if (await unlessForbidden(getRepo(repo), undefined)) return true;
  const query = { "only-performed-by": true, date: created_at.slice(0, 10) };
  const { items } = await repo.api.list<{ comment_id: number }>(
    withQuery(at`users/${user.login}/activities/feeds`, query),
    { keep: ({ comment_id }) => comment_id === id, limit: 1 },
  );
  return items.length > 0;
}

/** An item as it is once the comment that followed its last reply is counted. */
export function counting<T extends { comments: number }>(item: T, posted: Comment | undefined): T {
  return posted ? { ...item, comments: item.comments + 1 } : item;
}

/** The number of the issue or PR that a comment is on. */
export function itemNumberOf({ issue_url, pull_request_url }: Comment): number {
  return Number(/\d+$/.exec(issue_url || pull_request_url)?.[0]);
}
