import { charCount, fix, invalid, note, single, slot, type Source } from "../../../core/mod.ts";
import { isDraft, type Item, mergedAt } from "../../../gitea/items/item_list.ts";
import type { ItemChange } from "./change.ts";

const WIDEST_TITLE = 255;

const DRAFT_PREFIX = "WIP: ";

/** Whether a title starts with one of Gitea's usual marks of a draft. */
export function hasDraftPrefix(title: string): boolean {
  return USUAL.test(title);
}

/** A PR's title as its usual mark of a draft, which may be empty, and the rest. */
export function splitDraftPrefix(title: string): [mark: string, rest: string] {
  const mark = USUAL.exec(title)?.[0] ?? "";
  return [mark, title.slice(mark.length)];
}

/** The characters that Gitea 1.25 counts twice, which are most beyond Latin-1. */
function wideCount(title: string): number {
  return title.match(/[^\p{Cc} -\xff\u3000\p{M}\p{Cf}]/gu)?.length ?? 0;
}

function fitsTitle(title: string): boolean {
  return charCount(title) + wideCount(title) <= WIDEST_TITLE;
}

/** A title without the white space that the server trims, which includes U+0085. */
function trimmed(title: string): string {
  return /[^\s\x85](?:.*[^\s\x85])?/s.exec(title)?.[0] ?? "";
}

/** A title that tea-axi made up, shortened to what Gitea keeps, with room for a draft's prefix. */
export function fittingTitle(text: string, isDraft: boolean): string {
  const title = trimmed(text);
  const lead = isDraft ? DRAFT_PREFIX : "";
  if (fitsTitle(lead + title)) return title;
  const chars = Array.from(title.slice(0, 2 * WIDEST_TITLE));
  while (!fitsTitle(`${lead}${chars.join("")}...`)) chars.pop();
  return `${chars.join("")}...`;
}

/** `--title`. Gitea 1.25 cuts a long one without saying so. */
export const titleFlag = single(
  "Title",
  { type: "string" },
  { short: "t", label: "text" },
  readTitle,
);

/** A typed title as the server stores it, a milestone's too. */
export function storedTitle(value: string, { name }: Source): string {
  const title = trimmed(value);
  if (!title) throw invalid(`${name} must not be empty`);
  return title;
}

function readTitle(value: string, source: Source): string {
  const [title, { name }] = [storedTitle(value, source), source];
  if (fitsTitle(title)) return title;
  const twice = wideCount(title) ? `, where ${wideCount(title)} of its own count twice` : "";
  throw invalid(
    `${name} has ${charCount(title)} characters, and the server keeps ${WIDEST_TITLE}${twice}`,
    note("Move the rest to --body"),
  );
}

// A draft is a PR whose title has a prefix: `WIP:` or `[WIP]`, unless the server names others.

const USUAL = /^(?:(?:WIP:|\[WIP\])\s*)+/i;
const COMMON = /^\s*(?:(?:draft|dnm|do not merge):|\[(?:draft|dnm|do not merge)\]|\(draft\))\s*/i;

function prefixed(prefix: string, title: string): string {
  if (fitsTitle(prefix + title)) return prefix + title;
  throw invalid(
    "With its draft prefix the title has over 255 characters, which the server would cut",
  );
}

function asDraft(title: string): string {
  return USUAL.test(title) ? title : prefixed(DRAFT_PREFIX, title);
}

/** The prefix that makes this draft's title one. */
function draftPrefix(title: string): string {
  const prefix = (USUAL.exec(title) ?? COMMON.exec(title))?.[0];
  if (prefix) return prefix;
  throw invalid("This server marks drafts by a prefix of its own: change it with pr edit --title");
}

/** A draft's new title, with the prefix that keeps it a draft. */
function keepingDraft(title: string, old: string): string {
  const prefix = (USUAL.exec(old) ?? COMMON.exec(old))?.[0] ?? "";
  if (USUAL.test(title) || title.startsWith(prefix.trim())) return title;
  return prefixed(prefix === old ? `${prefix} ` : prefix, title);
}

/** The title that a change gives to an item. An unmerged draft stays one, unless the change says so. */
export function titleAfter(
  { title, draft }: Pick<ItemChange, "title" | "draft">,
  before?: Item,
): string | undefined {
  const wasDraft = before !== undefined && isDraft(before);
  if (draft === undefined || draft === wasDraft) {
    return title && wasDraft && !mergedAt(before) ? keepingDraft(title, before.title) : title;
  }
  if (draft) return asDraft(title ?? before!.title);
  const plain = title ?? before!.title.slice(draftPrefix(before!.title).length);
  if (plain) return plain;
  throw invalid(
    `The title of #${before!.number} is only its draft prefix`,
    fix(["pr", "edit", before!.number, "--title", slot("text")]),
  );
}
