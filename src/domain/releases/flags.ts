import { longText, type Param, placeOf, single, webUrl } from "../../core/mod.ts";

/** A tag, or a release's URL, which then also names the repository. */
export function tagArg(help: string): Param<string | undefined> {
  return single(help, { type: "string" }, { label: "tag" }, (value, source) => {
    const url = webUrl(value);
    const parts = url && placeOf(url, "/releases/tag/(.+?)/?");
    if (!parts) return value.trim();
    source.locate(parts.place);
    return decodeURIComponent(parts.found[0]);
  });
}

export const notesFlag: Param<string | undefined> = longText(
  "The notes, in Markdown",
  { name: "notes-file", short: "F", aliases: ["body-file"] },
  { short: "n", aliases: ["body", "description"] },
);
