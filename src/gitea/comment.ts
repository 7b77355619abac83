import { at, hint, type Repo, type Write } from "../core/mod.ts";
import type { ItemRef } from "./item.ts";
import { getMe, type User } from "./user.ts";

export interface Comment {
  id: number;
  user: User;
  body: string;
  html_url: string;
  issue_url: string;
  pull_request_url: string;
  created_at: string;
}

export function listComments(repo: Repo, number: number): Promise<Comment[]> {
  return repo.whole(at`issues/${number}/comments`);
}

export function postComment(repo: Repo, { noun, number }: ItemRef, body: string): Write<Comment> {
  return repo.write("POST", at`issues/${number}/comments`, { body }, {
    what: `comment on #${number}`,
    check: hint([noun, "view", number, "--last", 3], "to check"),
    never200: true,
  });
}

export async function myLatestComment(repo: Repo, number: number): Promise<Comment | undefined> {
  const [comments, me] = await Promise.all([listComments(repo, number), getMe(repo.api)]);
  return comments.findLast(({ user }) => user.id === me.id);
}

/** An item as it is once the comment that followed its last reply is counted. */
export function counting<T extends { comments: number }>(item: T, posted: Comment | undefined): T {
  return posted ? { ...item, comments: item.comments + 1 } : item;
}
