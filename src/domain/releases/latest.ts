import { AxiError, invalid, note, type Repo, setting } from "../../core/mod.ts";
import { getRelease, type Release } from "../../gitea/release.ts";

// Gitea has no mark for the latest release: it is the newest that is no draft and no prerelease.

export const latestFlag = setting("Check that it is the latest", { hidden: true });

/** Refuses a `--latest` that cannot come true. */
export function checkLatest(
  latest: boolean | undefined,
  { draft, prerelease }: Partial<Pick<Release, "draft" | "prerelease">>,
): void {
  if (latest && prerelease) throw invalid("A prerelease cannot be the latest");
  if (latest !== false || draft || prerelease) return;
  throw new AxiError("NOT_SUPPORTED", "On this server the newest release is always the latest", [
    note("Leave --latest out, or give --prerelease"),
  ]);
}

/** A warning where a release that was to be the latest is not. */
export async function unlessLatest(
  repo: Repo,
  release: Release,
  latest: boolean | undefined,
): Promise<string[]> {
  if (!latest || release.draft || release.prerelease) return [];
  const { id, tag_name } = await getRelease(repo, undefined);
  return id === release.id ? [] : [`${tag_name} is newer, so on this server it stays the latest`];
}
