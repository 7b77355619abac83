import { at, type Repo } from "../../core/mod.ts";
import { isPull, type Item } from "./item_list.ts";
import { inlineComments, listReviews } from "../pulls/review.ts";
import type { Asset } from "../release.ts";
import { pullTimeline } from "./timeline.ts";

/** The files that are attached to an issue or a PR itself. Only a reply from the issue routes has them. */
export async function attachmentsOf(repo: Repo, item: Item): Promise<Asset[]> {
  return isPull(item) ? await listAttachments(repo, item.number) : item.assets ?? [];
}

export function listAttachments(repo: Repo, number: number): Promise<Asset[]> {
  return repo.whole(at`issues/${number}/assets`);
}

/** The files of each review's own comment and inline ones. No list has them, so each costs a request. */
export async function reviewAttachments(
  repo: Repo,
  number: number,
): Promise<{ id: number; assets: Asset[] }[]> {
  const reviews = await listReviews(repo, number);
  if (!reviews.length) return [];
  const comments = await Promise.all([
    pullTimeline(repo, number).then((events) => events.filter(({ type }) => type === "review")),
    ...reviews.map((review) => inlineComments(repo, number, review)),
  ]);
  return await Promise.all(
    comments.flat().map(async ({ id }) => (
      { id, assets: await repo.whole<Asset>(at`issues/comments/${id}/assets`) }
    )),
  );
}
