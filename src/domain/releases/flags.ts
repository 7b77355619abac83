import {
  longText,
  type Param,
  placeOf,
  type Reference,
  referring,
  webUrl,
} from "../../core/mod.ts";

/** A tag, or a release's URL, which then also names the repository. */
export function tagArg(help: string): Param<Reference & { tag: string } | undefined> {
  return referring(help, "tag", (value) => {
    const url = webUrl(value);
    const parts = url && placeOf(url, "/releases/tag/(.+?)/?");
    const tag = parts ? decodeURIComponent(parts.found[0]) : value.trim();
    return { place: parts?.place, label: tag, tag };
  });
}

export const notesFlag: Param<string | undefined> = longText(
  "The notes, in Markdown",
  { name: "notes-file", short: "F", aliases: ["body-file"] },
  { short: "n", aliases: ["body", "description"] },
);
