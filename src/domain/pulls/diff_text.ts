import { charCount, CUT, cut, type Data, type Hint, ifSo, shown } from "../../core/mod.ts";
import type { FileDiff } from "../../git/diff.ts";

export function fileRows(files: readonly FileDiff[]): Data[] {
  return files.map(({ path, from, status, binary, additions, deletions }) => ({
    path,
    status,
    additions,
    deletions,
    from: shown(from ?? null, from),
    binary: ifSo(binary),
  }));
}

/** A diff as an answer holds it. JSON and `asPatch` have Git's own, which can be applied. */
export function diffData(
  files: readonly FileDiff[],
  { full, asPatch, rest }: { full: boolean; asPatch: boolean; rest: Hint },
): { data: Data; hint: Hint | undefined } {
  const whole = files.reduce((text, { header, body }) => text + header + body, "");
  if (asPatch) return { data: { diff: whole }, hint: undefined };
  const lean = files.reduce(
    (text, { header, body }) =>
      text + header.replace(/(?<=\n)(index|---|\+\+\+) [^\n]*\n/g, "") + body,
    "",
  );
  const brief = full ? lean : cut(lean, CUT.diff);
  const diff = shown(whole, brief);
  if (brief === lean) return { data: { diff }, hint: undefined };
  const length = files.reduce(
    (sum, { header, body, numbering }) => sum + charCount(header) + charCount(body) - numbering,
    0,
  );
  return {
    data: {
      diff,
      truncated: shown(undefined, true),
      original_length: shown(undefined, length),
      files: fileRows(files),
    },
    hint: rest,
  };
}
