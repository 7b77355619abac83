import { at, AxiError, type Hint, hint, quoted, type Repo, type Word } from "../core/mod.ts";
import type { User } from "./user.ts";

export interface Asset {
  id: number;
  name: string;
  size: number;
  uuid: string;
  download_count: number;
  browser_download_url: string;
}

export interface Release {
  id: number;
  tag_name: string;
  target_commitish: string;
  name: string;
  body: string;
  draft: boolean;
  prerelease: boolean;
  author: User | null;
  created_at: string;
  published_at: string;
  url: string;
  html_url: string;
  tarball_url: string;
  zipball_url: string;
  assets: Asset[];
}

/** Suggests a release verb. A tag may start with a dash. */
export function releaseHint(verb: string, tag: string, why: string, ...flags: Word[]): Hint {
  return hint(
    ["release", verb, ...tag.startsWith("-") ? [...flags, "--", tag] : [tag, ...flags]],
    why,
  );
}

export const LIST_RELEASES: Hint = hint(["release", "list"], "to see which exist");

export function noRelease(tag: string): string {
  return `No release has the tag ${quoted(tag)}`;
}

/** The release of a tag, in any letter case, or else the latest. Only writers see drafts. */
export function getRelease(repo: Repo, tag: string | undefined): Promise<Release> {
  const help = [LIST_RELEASES];
  if (tag !== undefined) {
    return repo.get(at`releases/tags/${tag}`, { missing: noRelease(tag), help });
  }
  const missing = "There is no latest release: drafts and prereleases do not count";
  return repo.get(at`releases/latest`, { missing, help });
}

/** Throws unless the reply has all that was sent. */
export function checkRelease(sent: Partial<Release>, got: Release): void {
  const left = Object.entries(sent)
    .filter(([key, value]) => value !== undefined && value !== got[key as keyof Release]);
  if (!left.length) return;
  const keys = left.map(([key]) => key).join(", ");
  throw new AxiError("UNKNOWN", `Gitea saved ${got.tag_name}, but not with the given ${keys}`);
}
