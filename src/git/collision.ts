const EDITS_COMPARED = 2000;

interface Edit {
  from: number;
  to: number;
  lines: string;
}

async function editsOf(before: string, after: string): Promise<Edit[] | undefined> {
  const { structuredPatch } = await import("diff");
  const options = { context: 0, maxEditLength: EDITS_COMPARED };
  return structuredPatch("", "", before, after, "", "", options)?.hunks.map((hunk) => (
    { from: hunk.oldStart, to: hunk.oldStart + hunk.oldLines, lines: hunk.lines.join("\n") }
  ));
}

/** Whether two changes of one text conflict: they differ, and touch. Null is an absent file. */
export async function collide(
  ancestor: string | null,
  ours: string | null,
  theirs: string | null,
): Promise<boolean | undefined> {
  if (new Set([ancestor, ours, theirs]).size < 3) return false;
  if (ancestor === null || ours === null || theirs === null) return true;
  if ([ancestor, ours, theirs].some((text) => text.slice(0, 8000).includes("\0"))) return true;
  const [mine, other] = [await editsOf(ancestor, ours), await editsOf(ancestor, theirs)];
  return other &&
    mine?.some((a) =>
      other.some((b) =>
        a.from <= b.to && b.from <= a.to && (a.from !== b.from || a.lines !== b.lines)
      )
    );
}
