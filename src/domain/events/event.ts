import { clipped, CUT, type Data, shown, when } from "../../core/mod.ts";
import { secondOf } from "./cursor.ts";

/** What a wait can be for. */
export const WAKES = ["review", "comment", "push", "checks", "merged", "closed"] as const;
export type Wake = typeof WAKES[number];

/** One thing that happened to an issue or a PR. */
export interface ItemEvent {
  /** Unique on the server. For a comment it is its id. */
  key: string;
  at: string;
  who: string;
  what: string;
  /** A comment's or a review's text, or else what the event is about, such as a label. */
  text?: string;
  /** The file and the line of an inline comment. */
  place?: string;
}

const WAKES_OF: Readonly<Record<string, readonly Wake[]>> = {
  comment: ["comment"],
  inline: ["comment", "review"],
  approved: ["review"],
  changes_requested: ["review"],
  commented: ["review"],
  push: ["push"],
  force_push: ["push"],
  checks_passed: ["checks"],
  checks_failed: ["checks"],
  merged: ["merged", "closed"],
  closed: ["closed"],
};

export function wakes({ what }: ItemEvent, wanted: readonly Wake[]): boolean {
  return WAKES_OF[what]?.some((one) => wanted.includes(one)) ?? false;
}

/** Whether it is a comment or a review. */
export function isSaying(event: ItemEvent): boolean {
  return wakes(event, ["comment", "review"]);
}

export function oldestFirst(a: ItemEvent, b: ItemEvent): number {
  // An item's opening has no id among comments, and comes before them. A check's comes after.
  const rank = ({ key }: ItemEvent): number =>
    key[0] === "i" ? 0 : Number(key) || Number.MAX_SAFE_INTEGER;
  return secondOf(a.at) - secondOf(b.at) || rank(a) - rank(b);
}

/** An event as a row. An inline comment's text starts with the id that `--reply-to` takes. */
export function eventRow({ key, at, who, what, text, place }: ItemEvent): Data {
  const id = /^(comment|inline)$/.test(what) ? Number(key) : null;
  const lead = place ? `[${id} ${place}] ` : "";
  return {
    when: when(at),
    who,
    what,
    text: text ? shown(text, clipped(lead + text, CUT.comment)) : shown(null, undefined),
    id: shown(id, undefined),
    place: shown(place ?? null, undefined),
  };
}
