import { keyOf, Picks, ROOM } from "./picks.ts";
import { bodyOf, is, isDull, isTelling, rank, type Seen, tally } from "./ranking.ts";
import { family, firstLike, report } from "./report.ts";
import { rivalsOf } from "./rivals.ts";
import { gist } from "./signals.ts";

/** From these scores on a line stands out, and is taken for the error. */
const [CLEAR, SURE] = [4.4, 8];

/** No more failures than this are kept of a long log. */
export const MOST_NAMED = 500;

/** BuildKit runs stages side by side, and only the one that failed matters. */
function ofFailedStage(lines: readonly Seen[]): readonly Seen[] {
  const stageOf = (line?: Seen): string | undefined => /^#\d+ /.exec(line?.text ?? "")?.[0];
  const stage = stageOf(lines.findLast(({ text }) => /^#\d+ ERROR(?!.*canceled)/.test(text)));
  return stage ? lines.filter((line) => (stageOf(line) ?? stage) === stage) : lines;
}

/** What the step said last, newest first, back to a tool's success. */
function lastWords(lines: readonly Seen[]): Seen[] {
  const from = lines.slice(0, -1).findLastIndex(is("success")) + 1;
  return lines.slice(from).slice(-120).reverse()
    .filter((line) => line.step === lines.at(-1)!.step && !is("closing", "frame", "pass")(line))
    .filter((line, back) => !isDull(line) || back < 2);
}

/** How many failures there are, where the picked lines do not show it. */
function countNote(named: readonly Seen[], picked: readonly Seen[]): string | false {
  const [total, shown] = [named, named.filter((line) => picked.includes(line))].map((some) =>
    new Set(some.map(keyOf)).size
  );
  // A tool's own count is the better one.
  return named.length >= MOST_NAMED || picked.some(is("tally"))
    ? shown < total && `${shown} of the failures are named here`
    : total > 1 && `${total} failures${shown < total ? `, ${shown} named here` : ""}`;
}

/** At most `rows` lines that best explain why these lines ended in a failure. */
export function choose(all: readonly Seen[], rows: number): { lines: Seen[]; note?: string } {
  const lines = ofFailedStage(all);
  if (!lines.length) return { lines: [] };
  const ranked = rank(lines);
  const openings = lines.map(({ text }) => gist(text).replace(/\d+/g, "").slice(0, 10));
  const uses = tally(openings);
  for (const line of lines) line.alike = uses.get(openings[line.at])!;
  const best = ranked[0] ?? lines.at(-1);
  const named = best.heading ? family(lines, best.heading) : [];
  const first = named.slice(0, 20).find((line) => bodyOf(lines, line).some(isTelling)) ??
    named[0] ?? firstLike(lines, best);
  const own = ranked.length ? report(lines, first) : [];
  const count = lines.slice(Math.max(0, first.at - 2)).filter(is("tally")).slice(-1);
  const isSure = best.score >= SURE;
  // Where a count bears the lead out, the step's end has nothing to add.
  const last = isSure && count.length ? [] : lastWords(lines);

  // What starts a fix comes first. Other possible causes and context then take turns.
  const picks = new Picks(lines, rows);
  picks.take(own, isSure ? 5 : 3);
  picks.take(count, 1);
  picks.take(named, 1);
  const takeRivals = rivalsOf(picks, ranked);
  picks.take(last.slice(0, isSure ? 1 : 3), rows);
  takeRivals(3);
  picks.take(named, 4);
  picks.take(own, 4, ROOM.context);
  takeRivals(rows);
  picks.take(named.slice(0, 4).map((line) => report(lines, line)[0]), 4, ROOM.context);
  picks.take(last, best.score < CLEAR ? rows : 4, ROOM.context);

  const note = best.score < CLEAR
    ? "No line stands out as the error"
    : countNote(named, picks.lines);
  return { lines: picks.lines.sort((a, b) => a.at - b.at), note: note || undefined };
}
