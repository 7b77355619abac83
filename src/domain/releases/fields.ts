import { aka, field, type Fields, prose, type Shown, shown, time, yesNo } from "../../core/mod.ts";
import type { Release } from "../../gitea/release.ts";

/** Release notes are cut later than an issue's body, since they are the main content. */
const NOTES_CUT = 2000;

function assetsOf({ assets }: Release): Shown {
  const typed = assets.map(({ name, type, size, download_count, browser_download_url }) => ({
    name,
    // Forgejo says 0 of an asset that is only a link.
    size: type === "external" ? null : size,
    downloads: download_count,
    url: browser_download_url,
  }));
  return shown(typed, typed.length ? typed.map(({ name, size }) => ({ name, size })) : undefined);
}

export const releaseFields = {
  tag: field((one: Release) => one.tag_name),
  name: aka(
    field(
      (one: Release) => one.name,
      (name, one, { isAsked }) => (isAsked || name !== one.tag_name) && name || undefined,
    ),
    "title",
  ),
  state: field((one) => one.draft ? "draft" : one.prerelease ? "prerelease" : "published"),
  draft: yesNo((one: Release) => one.draft),
  prerelease: yesNo((one: Release) => one.prerelease),
  target: field((one: Release) => one.target_commitish || null),
  author: field((one) => one.author?.login),
  created: time((one) => one.created_at),
  published: time((one) => one.draft ? null : one.published_at),
  body: aka(prose((one: Release) => one.body, NOTES_CUT), "notes"),
  assets: field(assetsOf),
  url: field((one) => one.html_url),
  tarball_url: field((one) => one.tarball_url),
  zipball_url: field((one) => one.zipball_url),
  id: field((one: Release) => one.id),
} satisfies Fields<Release>;
