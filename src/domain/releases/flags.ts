import {
  bareRef,
  invalid,
  longText,
  type Param,
  placeOf,
  quoted,
  type Reference,
  referring,
  webUrl,
} from "../../core/mod.ts";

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
