import {
  BODY,
  bodyOf,
  is,
  isPointer,
  isTelling,
  isVerdict,
  outward,
  rank,
  REACH,
  ROUTINE,
  type Seen,
  tally,
} from "./ranking.ts";
import { ADVICE, formOf, gist, PLACE, REASON } from "./signals.ts";

/** From these scores on a line stands out, and is taken for the error. */
const [CLEAR, SURE] = [4.4, 8];

/** No more failures than this are kept of a long log. */
export const MOST_NAMED = 500;

/** The characters up to which lines that only may help are added to a lead. */
const ROOM = { sure: 470, doubtful: 1500 };

/** A changed line of a diff. */
const CHANGE = /^\s*(?:E +)?[-+](?![-+]| (?:Exp|Rec|exp|act|Snap))/;

/** BuildKit runs stages side by side, and only the one that failed matters. */
function ofFailedStage(lines: readonly Seen[]): readonly Seen[] {
  const stageOf = (line?: Seen): string | undefined => /^#\d+ /.exec(line?.text ?? "")?.[0];
  const stage = stageOf(lines.findLast(({ text }) => /^#\d+ ERROR(?!.*canceled)/.test(text)));
  return stage ? lines.filter((line) => (stageOf(line) ?? stage) === stage) : lines;
}

/** The lines that say little: a wrapper's, advice, or a kind that the log is full of. */
function dullOnes(lines: readonly Seen[]): Set<Seen> {
  const openings = lines.map(({ text }) => gist(text).replace(/\d+/g, "").slice(0, 10));
  const counts = tally(openings);
  const idle = lines.filter(is("plain", "warning"))
    .filter(({ at, text }) => counts.get(openings[at])! >= ROUTINE || ADVICE.test(text));
  return new Set([...idle, ...lines.filter(is("pass", "success", "closing", "frame"))]);
}

/** The lines that belong with an error, the most telling first: its message, name and place. */
function report(lines: readonly Seen[], dull: Set<Seen>, lead: Seen): Seen[] {
  const body = lead.signal === "heading" ? bodyOf(lines, lead) : [];
  const message = body.slice(0, REACH).find(is("cause")) ?? body.slice(0, 4).find(isTelling) ??
    body.find(is("cause")) ?? body.find(isTelling) ?? lead;
  const [before, after] = [outward(lines, message, -1), outward(lines, message, 1)];
  // A linter names the file once, above its indented findings.
  const file = /^\s+\d+:\d+\s/.test(message.text) && before.find(({ text }) => /^\S/.test(text));
  const root = after.findLast(({ text }) => /^Caused by: /.test(gist(text)));
  // A name or a message may go on in the line under the heading.
  const second = body.slice(0, 1).find(({ at, text }) => message.at - at < 5 && text.length < 200);
  // Python gives the place above the message, and most others below it.
  const place = [message, ...before.slice(0, 3).filter(is("frame")), ...after.slice(0, REACH)]
    .find(({ text }) => PLACE.test(text));
  const changes = after.slice(0, /diff|expect|assert/i.test(message.text) ? REACH : 0)
    .filter(({ text }) => CHANGE.test(text)).slice(0, 2);
  const worth = (line: Seen): number =>
    (line.at > message.at ? 8 - line.at + message.at : 6.5 + 2 * (line.at - message.at)) +
    (dull.has(line) ? -7 : isTelling(line) ? 3 : line.signal === "trouble" ? 1.5 : 0);
  const rest = [...after.slice(0, 8), ...before.slice(0, 4)].filter((line) => worth(line) > 0)
    .sort((a, b) => worth(b) - worth(a));
  const parts = [message, file || lead.heading, root, second, place, ...changes, ...rest];
  return parts.filter((line) => line !== undefined);
}

/** The headings of one tool's failures: those of one form, and of one list if they are numbered. */
function family(lines: readonly Seen[], heading: Seen): Seen[] {
  const form = formOf(heading.text);
  const alike = lines.filter(is("heading")).filter(({ score, step, text }) =>
    score > 0.35 * heading.score && step === heading.step && formOf(text) === form
  );
  const starts = alike.filter(({ text }) => gist(text).startsWith("1) "));
  const listOf = (line: Seen): number => starts.findLastIndex(({ at }) => at <= line.at);
  return alike.filter((line) => listOf(line) === listOf(heading));
}

/** The first of several errors, since later ones often follow from it. */
function firstLike(lines: readonly Seen[], best: Seen): Seen {
  return outward(lines, best, -1, Infinity).reduce((first, { at, said, score, signal }) => {
    const isNear = first.said - said < (score >= 0.8 * best.score ? REACH : 3);
    return isNear && signal === best.signal && signal !== "trouble" ? lines[at] : first;
  }, best);
}

/** What was said last up to a line, newest first, back to a tool's success or a command's echo. */
function lastWords(lines: readonly Seen[], dull: Set<Seen>, end: Seen): Seen[] {
  const said = lines.slice(0, end.at + 1).slice(-120).reverse()
    .filter((line) => line.step === end.step && !is("closing", "frame", "pass")(line));
  const start = said.findIndex(({ signal }, back) =>
    signal === "success" ? back > 0 : back > 2 && /^(?:\$|> \S+@\S+) /.test(said[back - 1].text)
  );
  return said.slice(0, start < 0 ? undefined : start)
    .filter((line, back) => !dull.has(line) || back < 2);
}

/** At most `rows` lines that best explain why these lines ended in a failure. */
export function choose(all: readonly Seen[], rows: number): { lines: Seen[]; note?: string } {
  const lines = ofFailedStage(all);
  const end = lines.at(-1);
  if (!end) return { lines: [] };
  const ranked = rank(lines).slice(0, 300);
  const dull = dullOnes(lines);
  const picked: Seen[] = [];
  const keyOf = ({ text }: Seen): string => gist(text).replace(/^\[\w+\] +|\s+|\(\S+s\)$/g, "");
  /** No line is shown twice, and three that open alike stand for the rest. */
  const isNew = (line: Seen): boolean => {
    const alike = picked.map(keyOf).filter((key) => key.slice(0, 20) === keyOf(line).slice(0, 20));
    return !alike.includes(keyOf(line)) && (alike.length < 3 || line.signal === "heading");
  };
  const take = (some: readonly Seen[], most: number, room = ROOM.doubtful): void => {
    const upTo = Math.min(rows, picked.length + most);
    for (const line of some) {
      const size = picked.reduce((sum, { text }) => sum + text.trim().length + 5, 0);
      if (picked.length >= upTo || size >= room) return;
      if (!isNew(line)) continue;
      // A line that ends in a colon says nothing without the next.
      const next = outward(lines, line, 1, line.text.endsWith(":") ? 1 : 0);
      picked.push(line);
      picked.push(...next.filter((one) => picked.length < rows && isNew(one) && !is("frame")(one)));
    }
  };

  const best = ranked[0] ?? end;
  const named = best.heading ? family(lines, best.heading) : [];
  const first = named.slice(0, 20).find((line) => bodyOf(lines, line).some(isTelling)) ??
    named[0] ?? firstLike(lines, best);
  const own = ranked.length ? report(lines, dull, first) : [];
  const count = lines.slice(Math.max(0, first.at - 2)).findLast(is("tally"));
  const last = lastWords(lines, dull, end);
  // The lead is trusted where it ends the step with a reason, or where a count bears it out.
  const isLast = ranked.length > 0 && last.slice(0, 3).includes(best);
  const isBorneOut = (count && best.heading) || (count ?? end).said - best.said < REACH;
  const isSure = (best.score >= SURE && isBorneOut) ||
    (isLast && (isTelling(best) || REASON.test(best.text)));
  const isWhole = isSure && own.slice(0, 5).some(({ text }) => PLACE.test(text));
  const room = isSure || isLast ? ROOM.sure : ROOM.doubtful;
  const isApart = (line: Seen): boolean =>
    !named.includes(line.heading!) && !(isSure && line.heading && isPointer(lines, line.heading)) &&
    picked.every(({ shape }) => shape !== line.shape) && isNew(line);

  take(own, best.score >= SURE ? 5 : 3, Infinity);
  // Many tools sum their failures up just above the count.
  const summary = count ? outward(lines, count, -1, 3).concat(lines[count.at - 1] ?? []) : [];
  take(
    count ? [count, ...summary.filter((line) => line.score && !is("warning")(line))] : [],
    2,
    Infinity,
  );
  take(named, 1);
  // What stands out near the end may be why the step ended, whatever went wrong before.
  const from = (last[REACH] ?? last.at(-1) ?? end).at;
  const late = ranked.find((line) => line.at >= from && line.score > 3.5 && isApart(line));
  if (late && !own.includes(late)) take(report(lines, dull, late), isWhole ? 1 : 2, Infinity);
  if (!isWhole || !count) take(last.slice(0, isWhole ? 2 : isSure ? 3 : 5), 5, Infinity);
  // What follows a verdict may be no more than a dump.
  const verdict = lines.slice(-2 * BODY).findLast(isVerdict);
  if (verdict && verdict.at < last[1]?.at) {
    take(lastWords(lines, dull, verdict).slice(0, isSure ? 1 : 3), 3);
  }
  // A rival is another account of the failure. Beside a counted test, it needs a name of its own.
  const rivals = ranked.filter(({ at, score, heading }) => {
    const isStray = best.heading && !heading && at < count?.at!;
    return score >= best.score * (isSure ? isStray ? 0.85 : 0.55 : 0.33);
  });
  const earliest = rivals.filter(({ score }) => score >= SURE - 1).sort((a, b) => a.at - b.at);
  for (const [some, most] of [[rivals, 2], [earliest, 2], [rivals, 1], [rivals, 1]] as const) {
    const rival = some.find((line) =>
      picked.every(({ at }) => Math.abs(at - line.at) > 8) && isApart(line)
    );
    if (rival) take(report(lines, dull, rival), most);
  }
  take(own, isWhole ? 4 : 2, room);
  take(named, 5);
  take(named.slice(0, 4).map((line) => report(lines, dull, line)[0]), 4);
  if (!isWhole) take([...rivals.filter(isApart).slice(0, 3), ...last], rows, room);
  if (!isSure) {
    take(lines.slice(-rows).filter(({ step }) => step === end.step).reverse(), rows, ROOM.sure);
  }

  const [total, shown] = [named, named.filter((line) => picked.includes(line))].map((some) =>
    new Set(some.map(keyOf)).size
  );
  // A tool's own count is the better one.
  const note = best.score < CLEAR
    ? "No line stands out as the error"
    : named.length >= MOST_NAMED || picked.some(is("tally"))
    ? shown < total && `${shown} of the failures are named here`
    : total > 1 && `${total} failures${shown < total ? `, ${shown} named here` : ""}`;
  return { lines: picked.sort((a, b) => a.at - b.at), note: note || undefined };
}
