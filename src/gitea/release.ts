import {
  at,
  AxiError,
  created,
  type Endpoint,
  type Hint,
  hint,
  type Page,
  quoted,
  type Repo,
  unlessForbidden,
  updated,
  withQuery,
  type Word,
  type Write,
} from "../core/mod.ts";
import { taggedSha } from "./git/tag.ts";
import { removal } from "./removal.ts";
import type { User } from "./user.ts";

export interface Asset {
  id: number;
  name: string;
  size: number;
  uuid: string;
  download_count: number;
  created_at: string;
  browser_download_url: string;
  /** On Forgejo, `external` is only a link to another site, with a size of 0. */
  type?: string;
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

const LIST_RELEASES = hint(["release", "list"], "to see which exist");

function noRelease(tag: string): string {
  return `No release has the tag ${quoted(tag)}`;
}

/**
 * The release of a tag, or else the latest. Only writers see drafts. Gitea finds one in any letter
 * case, which will not do where the name is that of another tag.
 */
export async function getRelease(repo: Repo, tag: string | undefined): Promise<Release> {
  const help = [LIST_RELEASES];
  if (tag === undefined) {
    const missing = "There is no latest release: drafts and prereleases do not count";
    return await repo.get(at`releases/latest`, { missing, help });
  }
  const found = await repo.get<Release>(at`releases/tags/${tag}`, {
    missing: noRelease(tag),
    help,
  });
  if (found.tag_name === tag || !await unlessForbidden(taggedSha(repo, tag), undefined)) {
    return found;
  }
  throw new AxiError("NOT_FOUND", noRelease(tag), help);
}

/** The release of a tag, in any letter case, if there is one. */
export function findRelease(repo: Repo, tag: string): Promise<Release | undefined> {
  return repo.find(at`releases/tags/${tag}`);
}

/** Releases, newest first. False leaves a kind out. */
export function listReleases(
  repo: Repo,
  { drafts, prereleases }: { drafts: boolean; prereleases: boolean },
  limit: number,
): Promise<Page<Release>> {
  const filters = { draft: drafts && undefined, "pre-release": prereleases && undefined };
  return repo.list(withQuery(at`releases`, filters), { limit });
}

/** The releases from a time on, newest first, without drafts and prereleases. */
export async function releasesSince(repo: Repo, since: number): Promise<Release[]> {
  const endpoint = withQuery(at`releases`, { draft: false, "pre-release": false });
  const until = ({ created_at }: Release): boolean => Date.parse(created_at) < since;
  return (await repo.list(endpoint, { until })).items;
}

type ReleaseBody = Partial<
  Pick<Release, "tag_name" | "target_commitish" | "name" | "body" | "draft" | "prerelease">
>;

/** A draft may come back in the letter case of a deleted one. */
export function createRelease(
  repo: Repo,
  fields: ReleaseBody & { tag_name: string },
): Write<Release> {
  return repo.write("POST", at`releases`, fields, {
    what: `create the release ${fields.tag_name}`,
    check: releaseHint("view", fields.tag_name, "to check"),
    expects: created({ ...fields, tag_name: fields.draft ? undefined : fields.tag_name }),
  });
}

export function editRelease(
  repo: Repo,
  { id, tag_name }: Release,
  fields: ReleaseBody,
): Write<Release> {
  return repo.write("PATCH", at`releases/${id}`, fields, {
    what: `edit the release ${tag_name}`,
    check: releaseHint("view", fields.tag_name ?? tag_name, "to check"),
    expects: updated(fields),
  });
}

/** It goes by id, since another record may share the tag's name. */
export function deleteRelease(repo: Repo, { id, tag_name: tag }: Release): Write {
  const check = hint(["release", "list"], "to check");
  return removal(repo, at`releases/${id}`, `delete the release ${tag}`, check, {
    missing: noRelease(tag),
    help: [LIST_RELEASES],
  });
}

/** An asset's bytes. Its `browser_download_url` is never used: tea would send the token there. */
export function assetEndpoint({ uuid }: Asset): Endpoint {
  return at`/attachments/${uuid}`;
}

/** The source of a tag, as `zip` or `tar.gz`. */
export function archiveEndpoint(tag: string, format: string): Endpoint {
  return at`archive/${`${tag}.${format}`}`;
}

/** The repository's current name, which tea needs: it would follow a redirect as a GET. */
export function repoNameOf({ url }: Release): string {
  return url.split("/").slice(-4, -2).join("/");
}

export function deleteAsset(repo: Repo, release: Release, { id, name }: Asset): Write {
  const check = releaseHint("view", release.tag_name, "to check");
  return removal(repo, at`releases/${release.id}/assets/${id}`, `delete the asset ${name}`, check);
}
