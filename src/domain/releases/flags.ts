import {
  AxiError,
  bareRef,
  invalid,
  longText,
  note,
  type Param,
  placeOf,
  quoted,
  type Reference,
  referring,
  type Repo,
  setting,
  webUrl,
} from "../../core/mod.ts";
import { getRelease, type Release } from "../../gitea/release.ts";

/** A tag, or a release's URL, which then also names the repository. */
export function tagArg(help: string): Param<Reference & { tag: string } | undefined> {
  return referring(help, "tag", (value) => {
    const url = webUrl(value);
    const parts = url && placeOf(url, "/releases/tag/(.+?)/?");
    if (url && !parts) throw invalid(`${quoted(url.href)} is not the URL of a release's tag`);
    try {
      const tag = parts ? decodeURIComponent(parts.found[0]) : bareRef(value, "tags");
      return { place: parts?.place, label: tag, tag };
    } catch {
      throw invalid("The URL is malformed: write a % in it as %25");
    }
  });
}

export const notesFlag: Param<string | undefined> = longText(
  "The notes, in Markdown",
  { name: "notes-file", short: "F", aliases: ["body-file"] },
  { short: "n", aliases: ["body", "description"] },
);

/** Gitea has no mark for the latest release: it is the newest that is no draft and no prerelease. */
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
