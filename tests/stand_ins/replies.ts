import { answer, type Call } from "./stand_in.ts";

/**
 * Replies within a review, which the real Gitea cannot make. Each is stored there as a review of its
 * own, and shown as a part of the review that it answers.
 */
export class Replies {
  /** By the id of the review that holds a reply: the id of the review that shows it. */
  #parents = new Map();

  #holders(review) {
    return [...this.#parents].filter(([, parent]) => parent === review).map(([holder]) => holder);
  }

  /** `comment` has `path`, `body`, and `new_position` or `old_position`. */
  async add(call: Call, number, review, comment, status) {
    const parent = await call.ask("GET", `pulls/${number}/reviews/${review}`);
    if (parent.status !== 200) return parent;
    const body = { event: "COMMENT", commit_id: parent.json.commit_id, comments: [comment] };
    const made = await call.ask("POST", `pulls/${number}/reviews`, body);
    if (made.status !== 200) return made;
    this.#parents.set(made.json.id, review);
    return answer(status, (await this.comments(call, number, review)).at(-1));
  }

  async comments(call: Call, number, review) {
    const lists = await Promise.all(
      [review, ...this.#holders(review)].map((id) =>
        call.ask("GET", `pulls/${number}/reviews/${id}/comments`)
      ),
    );
    return lists.flatMap(({ json }) => json).sort((a, b) => a.id - b.id)
      .map((comment) => ({ ...comment, pull_request_review_id: review }));
  }

  routes = {
    "GET pulls/:n/reviews": async (call: Call, number) => {
      const reply = await call.ask("GET", `pulls/${number}/reviews`);
      if (reply.status !== 200) return reply;
      const shown = reply.json.filter(({ id }) => !this.#parents.has(id));
      for (const review of shown) review.comments_count += this.#holders(review.id).length;
      return { status: 200, json: call.page(shown), headers: { "x-total-count": shown.length } };
    },
    "GET pulls/:n/reviews/:id/comments": (call: Call, number, id) =>
      call.mapped(() => this.comments(call, number, Number(id))),
  };
}
