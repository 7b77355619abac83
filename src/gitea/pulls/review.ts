import {
  at,
  confirmedByStatus,
  counted,
  hint,
  note,
  type Repo,
  sameName,
  unlessStatus,
  updated,
  type Write,
} from "../../core/mod.ts";
import { can, needs } from "../capabilities.ts";
import { myName, type User } from "../user.ts";

/** A review, or the request for one. */
export interface Review {
  id: number;
  user: User | null;
  team: { id: number; name: string } | null;
  state: "APPROVED" | "REQUEST_CHANGES" | "COMMENT" | "PENDING" | "REQUEST_REVIEW" | "";
  body: string;
  /** Whether its author counts for the base's protection rule. */
  official: boolean;
  stale: boolean;
  dismissed: boolean;
  /** The PR's head when the review was made. */
  commit_id: string;
  comments_count: number;
  /** When its draft was begun. */
  submitted_at: string;
  updated_at: string;
  html_url: string;
}

export type Decision = "approved" | "changes_requested" | "required" | "none" | "unknown";

/** Of the drafts, only the caller's own. To a site admin, Gitea 1.25 sends everyone's. */
export async function listReviews(repo: Repo, number: number): Promise<Review[]> {
  const all = await repo.whole<Review>(at`pulls/${number}/reviews`, {
    missing: `Pull request #${number} does not exist`,
  });
  const isFor = (me = "") => ({ state, user }: Review): boolean =>
    state !== "PENDING" || sameName(user?.login ?? "ghost", me);
  return all.every(isFor(repo.api.login.user)) ? all : all.filter(isFor(await myName(repo.api)));
}

export function reviewerOf({ user, team }: Review): string {
  return user?.login ?? team?.name ?? "ghost";
}

function isOfDeletedAccount({ user, team }: Review): boolean {
  return !team && (user?.id ?? -1) === -1;
}

/** Tells reviewers apart. All deleted accounts are one Ghost, but each has one official review at most. */
function reviewerKey(review: Review): string {
  if (isOfDeletedAccount(review) && review.official) return `review ${review.id}`;
  return `${review.user ? "user" : "team"} ${reviewerOf(review)}`;
}

/** A verdict keeps the id of its draft, so it may have been given after a request with a higher one. */
function isGivenAfter(verdict: Review, request: Review): boolean {
  return verdict.official === request.official
    ? Date.parse(verdict.updated_at) > Date.parse(request.submitted_at)
    : verdict.official;
}

/**
 * Each reviewer's last word: an approval, a request for changes, or being asked to review. Where a
 * comment answers a request, the server deletes that. One with inline comments leaves it standing,
 * and so does a verdict that was drafted before the request.
 */
export function standing(reviews: readonly Review[]): Review[] {
  const last = new Map<string, Review>();
  for (const review of reviews.toSorted((a, b) => a.id - b.id)) {
    if (!["APPROVED", "REQUEST_CHANGES", "REQUEST_REVIEW"].includes(review.state)) continue;
    const key = reviewerKey(review);
    const [before, asked] = [last.get(key), `${key} asked`];
    last.delete(asked);
    const isBeside = !isGiven(review) && before && isGiven(before) && isGivenAfter(before, review);
    last.set(isBeside ? asked : key, review);
  }
  return [...last.values()].filter(({ dismissed }) => !dismissed);
}

/** The requests for a review that are still open, and that someone is left to answer. */
export function awaited(reviews: readonly Review[]): Review[] {
  return standing(reviews).filter((review) => !isGiven(review) && !isOfDeletedAccount(review));
}

/** How many approvals count toward those that a rule requires. */
export function countApprovals(reviews: readonly Review[], ignoresStale = false): number {
  return standing(reviews).filter(({ state, official, stale }) =>
    state === "APPROVED" && official && !(ignoresStale && stale)
  ).length;
}

/** Anyone who can read may review, so those without a say count only where nobody has one. */
export function decide(reviews: readonly Review[], needed = 0, ignoresStale = false): Decision {
  const all = [...standing(reviews).filter(isGiven), ...awaited(reviews)];
  const official = all.filter((review) => review.official);
  const states = (official.length ? official : all).map(({ state }) => state);
  if (states.includes("REQUEST_CHANGES")) return "changes_requested";
  if (countApprovals(reviews, ignoresStale) < needed) return "required";
  if (states.includes("APPROVED")) return "approved";
  return states.length ? "required" : "none";
}

/** Whether it is a review, not the request for one. */
export function isGiven({ state }: Review): boolean {
  return state !== "REQUEST_REVIEW";
}

/** Whether it is a review that others can see: neither the request for one, nor a draft. */
export function isSubmitted({ state }: Review): boolean {
  return state in VERDICTS;
}

/** A comment to make on a line. A negative line is one of the old side, which was removed. */
export interface Remark {
  path: string;
  line: number;
  body: string;
}

/** What an answer calls each state of a review that was given. */
export const VERDICTS = {
  APPROVED: "approved",
  REQUEST_CHANGES: "changes_requested",
  COMMENT: "commented",
};

export function verdictOf({ state, dismissed }: Review): string {
  const names: Partial<Record<Review["state"], string>> = { ...VERDICTS, PENDING: "pending" };
  return dismissed ? "dismissed" : names[state] ?? VERDICTS.COMMENT;
}

/** What each reviewer has said: the verdict that stands, or else that of their last review. */
export function verdictsIn(reviews: readonly Review[]): { author: string; verdict: string }[] {
  const given = [...reviews, ...standing(reviews)].filter(isSubmitted);
  return [...new Map(given.map((review) => [reviewerKey(review), review])).values()].map((last) => (
    { author: reviewerOf(last), verdict: verdictOf(last) }
  ));
}

/** Gitea makes the review out of the caller's draft: it keeps the comments, and replaces the text. */
export async function postReview(
  repo: Repo,
  number: number,
  review: { event: keyof typeof VERDICTS; body?: string; commit_id: string },
  remarks: readonly Remark[],
): Promise<Write<Review>> {
  const draft = (await listReviews(repo, number)).find(({ state }) => state === "PENDING");
  const comments = remarks.map(({ path, line, body }) => (
    { path, body, ...line < 0 ? { old_position: -line } : { new_position: line } }
  ));
  const body = { ...review, comments: comments.length ? comments : undefined };
  return repo.write<Review>("POST", at`pulls/${number}/reviews`, body, {
    what: `review #${number}`,
    expects: updated(({ id, state, body: text, comments_count }) => {
      const drafts = comments_count - remarks.length;
      if (drafts > 0) {
        repo.api.warn(
          `The server published ${counted(drafts, "pending comment")} of yours with it`,
        );
      }
      if (draft?.id === id && !text.includes(draft.body)) {
        repo.api.warn(`The server dropped the text of your pending review: ${draft.body}`);
      }
      return [
        ...state === review.event ? [] : ["verdict"],
        ...drafts < 0 ? ["inline comments"] : [],
      ];
    }),
    check: hint(["pr", "view", number, "--reviews"], "to check"),
    // By query, Gitea would make the review and drop its comments.
    onOldTea: comments.length ? "send inline comments" : undefined,
  });
}

export interface InlineComment {
  id: number;
  user: User | null;
  /** Set on the comment at which a thread was resolved. */
  resolver: User | null;
  body: string;
  path: string;
  /** The line of the new side, or else 0 with that of the old in `original_position`. */
  position: number;
  original_position: number;
  /** The diff, up to the comment's line. */
  diff_hunk: string;
  /** The commit that last changed the line. */
  commit_id: string;
  /** Set where Forgejo gave the line as it is numbered in that commit. */
  blamedLine?: number;
  pull_request_review_id: number;
  created_at: string;
  html_url: string;
}

export function lineOf({ position, original_position }: InlineComment): number {
  return position || -original_position;
}

/** The line at which a comment's hunk ends, on the comment's side. */
function lineOfHunk({ diff_hunk, position }: InlineComment): number | undefined {
  const [header, ...lines] = diff_hunk.split("\n");
  const start = /^@@ -(\d+)\S* \+(\d+)/.exec(header)?.[position ? 2 : 1];
  const own = lines.filter((line) => line[0] === " " || line[0] === (position ? "+" : "-"));
  return start ? (Number(start) + own.length - 1) * (position ? 1 : -1) : undefined;
}

/** The comment with the line that its reviewer saw. The server matters only where the two differ. */
async function atReviewedLine(repo: Repo, comment: InlineComment): Promise<InlineComment> {
  const line = lineOfHunk(comment);
  if (!line || line === lineOf(comment) || !await can(repo.api, "blamedPositions")) return comment;
  const [position, original_position] = [Math.max(line, 0), Math.max(-line, 0)];
  return { ...comment, position, original_position, blamedLine: lineOf(comment) };
}

export async function inlineComments(
  repo: Repo,
  number: number,
  review: Review,
): Promise<InlineComment[]> {
  if (!review.comments_count) return [];
  const endpoint = at`pulls/${number}/reviews/${review.id}/comments`;
  const comments = (await repo.whole<InlineComment>(endpoint)).sort((a, b) => a.id - b.id);
  return await Promise.all(comments.map((comment) => atReviewedLine(repo, comment)));
}

/** Resolves the thread that starts with this comment, or opens it again. */
export function markThread(
  repo: Repo,
  number: number,
  first: InlineComment,
  how: "resolve" | "unresolve",
): Write {
  return repo.write("POST", at`pulls/comments/${first.id}/${how}`, undefined, {
    what: `${how} thread ${first.id}`,
    check: hint(["pr", "view", number, "--unresolved"], "to check"),
    lacking: needs("resolveThreads"),
    help: [note(`${how === "resolve" ? "Resolve" : "Unresolve"} it at ${first.html_url}`)],
    expects: confirmedByStatus,
  });
}

/** The teams that can be asked to review. Only an organisation's repository has any. */
export function listRepoTeams(repo: Repo): Promise<{ name: string }[]> {
  return unlessStatus(repo.whole(at`teams`), [405], []);
}

/** Users and teams to ask for a review, as Gitea's requests name them. */
export type Reviewers = { reviewers: string[]; team_reviewers: string[] };

export function namesOf({ reviewers, team_reviewers }: Reviewers): string[] {
  return [...reviewers, ...team_reviewers];
}

/** Without its empty lists, which tea 0.12 cannot send. */
export function reviewersBody(all: Reviewers): Partial<Reviewers> {
  return Object.fromEntries(Object.entries(all).filter(([, names]) => names.length));
}

export function changeRequests(
  repo: Repo,
  method: "POST" | "DELETE",
  number: number,
  who: Reviewers,
): Write | undefined {
  if (!namesOf(who).length) return undefined;
  const names = namesOf(who).join(", ");
  return repo.write(method, at`pulls/${number}/requested_reviewers`, reviewersBody(who), {
    what: method === "POST" ? `ask ${names} to review #${number}` : `stop asking ${names}`,
    check: hint(["pr", "view", number, "--only", "review_requests"], "to check"),
    missing: "There is no such user or team",
    expects: confirmedByStatus,
  });
}
