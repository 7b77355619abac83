import { type Data, ifAny, ifSo, LineBlock, type Section, Shown, shown } from "../../core/mod.ts";
import type { FileDiff } from "../../git/diff.ts";
import { isGenerated } from "../../git/generated.ts";

/** Git tells of a file that changes its type, such as to a link, as a deletion and then an addition. */
export function onePerPath(files: readonly FileDiff[]): FileDiff[] {
  return [...Map.groupBy(files, ({ path }) => path).values()].map(([old, now]) =>
    now
      ? { ...now, status: "modified", deletions: old.deletions, binary: old.binary || now.binary }
      : old
  );
}

export function fileRows(files: readonly FileDiff[]): Data[] {
  return onePerPath(files).map(({ path, from, status, binary, additions, deletions }) => ({
    path,
    status,
    additions,
    deletions,
    from: shown(from ?? null, from),
    binary: ifSo(binary),
  }));
}

/** The part of an answer that names what `--exclude` took out. */
export function excludedPart(paths: readonly string[]): Data {
  return { excluded: ifAny([...new Set(paths)]) };
}

/** A section for each hunk. A file's header goes with its first, less the lines that add nothing. */
function* hunksOf(files: readonly FileDiff[]): Generator<Section> {
  for (const { path, header, body } of files) {
    const lean = header.replace(/(?<=\n)(index|---|\+\+\+) [^\n]*\n/g, "");
    let to = body.indexOf("\n@@") + 1 || body.length;
    yield { text: lean + body.slice(0, to), inside: path };
    for (let from = to; from < body.length; from = to) {
      to = body.indexOf("\n@@", from) + 1 || body.length;
      yield { text: body.slice(from, to), within: path };
    }
  }
}

/**
 * Any diff as an answer holds it: Git's own text in JSON, and elsewhere a block of lines. The
 * `excluded` files are only named, and so are lock files and generated ones unless `showsAll`.
 */
export function diffPart(
  files: readonly FileDiff[],
  { showsAll, excluded, name = "diff" }: {
    showsAll: boolean;
    excluded?: readonly string[];
    name?: string;
  },
): { data: Data; hasGenerated: boolean } {
  const generated = new Set(showsAll ? [] : files.filter(isGenerated));
  const printed = files.filter((file) => !generated.has(file));
  const whole = files.reduce((text, { header, body }) => text + header + body, "");
  const block = new LineBlock(name, () => hunksOf(printed));

  return {
    data: {
      diff: printed.length ? new Shown(whole, { block }) : shown(whole, whole ? undefined : ""),
      not_shown: shown(undefined, generated.size ? fileRows([...generated]) : undefined),
      ...excluded && excludedPart(excluded),
    },
    hasGenerated: generated.size > 0,
  };
}
