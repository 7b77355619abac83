import { charCount, invalid } from "../../core/mod.ts";

// A draft is a PR whose title has a prefix: `WIP:` or `[WIP]`, unless the server names others.

const USUAL = /^(?:\s*(?:WIP:|\[WIP\]))+\s*/i;
const COMMON = /^\s*(?:(?:draft|dnm|do not merge):|\[(?:draft|dnm|do not merge)\]|\(draft\))\s*/i;

function prefixed(prefix: string, title: string): string {
  if (charCount(prefix + title) <= 255) return prefix + title;
  throw invalid("With its draft prefix the title has over 255 characters, which Gitea would cut");
}

export function asDraft(title: string): string {
  return USUAL.test(title) ? title : prefixed("WIP: ", title);
}

/** The prefix that makes this draft's title one. */
export function draftPrefix(title: string): string {
  const prefix = (USUAL.exec(title) ?? COMMON.exec(title))?.[0];
  if (prefix) return prefix;
  throw invalid("This server marks drafts by a prefix of its own: change it with pr edit --title");
}

/** A draft's new title, with the prefix that keeps it a draft. */
export function keepingDraft(title: string, old: string): string {
  const prefix = (USUAL.exec(old) ?? COMMON.exec(old))?.[0] ?? "";
  return USUAL.test(title) || title.startsWith(prefix.trim()) ? title : prefixed(prefix, title);
}
