import { BODY, outward, REACH, ROUTINE, scores, type Seen, tally, TELLING } from "./ranking.ts";
import { formOf, gist, hasPlace, type Signal } from "./signals.ts";

/** From these scores on a line is worth showing, stands out, and is taken for the error. */
const [FAINT, CLEAR, SURE] = [2, 4.4, 8];

/** No more failures than this are kept of a long log. */
export const MOST_NAMED = 500;

/**
 * The characters up to which lines that only may help are added: to an error with its place, to
 * one without, and to a doubtful lead.
 */
const ROOM = { whole: 320, sure: 500, doubtful: 1500 };

const isTelling = ({ signal }: Seen): boolean => TELLING.includes(signal);

/** BuildKit runs stages side by side, and only the one that failed matters. */
function ofFailedStage(lines: readonly Seen[]): readonly Seen[] {
  const stageOf = (line?: Seen): string | undefined => /^#\d+ /.exec(line?.text ?? "")?.[0];
  const stage = stageOf(lines.findLast(({ text }) => /^#\d+ ERROR(?!.*canceled)/.test(text)));
  return stage ? lines.filter((line) => (stageOf(line) ?? stage) === stage) : lines;
}

/** For each line, whether it says little: a wrapper's, or progress of a kind that the log is full of. */
function dullness(lines: readonly Seen[]): boolean[] {
  const openings = lines.map(({ text }) => gist(text).replace(/\d+/g, "").slice(0, 10));
  const counts = tally(openings);
  return lines.map(({ signal }, at) =>
    ["pass", "retry", "closing", "frame"].includes(signal) ||
    (["plain", "warning"].includes(signal) && counts.get(openings[at])! >= ROUTINE)
  );
}

/** The lines after one, up to the next heading or its own repeat. */
function body(lines: readonly Seen[], from: number): number[] {
  const after = outward(lines, from, 1, BODY);
  const next = after.findIndex((at) =>
    lines[at].signal === "heading" || lines[at].text === lines[from].text
  );
  return after.slice(0, next < 0 ? undefined : next).filter((at) => lines[at].signal !== "closing");
}

/** Most tools name a failure above its report, and some below it. */
function headingOf(lines: readonly Seen[], at: number): number | undefined {
  const [up, down] = [outward(lines, at, -1, BODY), outward(lines, at, 1, REACH)];
  const around = [at, ...up.slice(0, REACH), ...down.slice(0, 2), ...up, ...down];
  return around.find((index) => lines[index].signal === "heading");
}

/** The lines that belong with an error, the most telling first: its name, message and place. */
function company(lines: readonly Seen[], dull: readonly boolean[], lead: number): number[] {
  const is = (signal: Signal) => (index: number): boolean => lines[index].signal === signal;
  const heading = headingOf(lines, lead);
  const under = heading === lead ? body(lines, lead) : [];
  const at = under.slice(0, REACH).find(is("cause")) ??
    under.slice(0, 4).find((index) => isTelling(lines[index])) ?? under.find(is("cause")) ?? lead;
  const before = outward(lines, at, -1, BODY);
  const after = body(lines, at);
  // A linter names the file once, above its indented findings.
  const file = /^\s+\d+:\d+\s/.test(lines[at].text)
    ? before.find((index) => /^\S/.test(lines[index].text))
    : undefined;
  const root = after.findLast((index) => /^Caused by: /.test(gist(lines[index].text)));
  // Python gives the place above the message, and most others below it.
  const place = [at, ...before.slice(0, 3).filter(is("frame")), ...after.slice(0, REACH)]
    .find((index) => hasPlace(lines[index].text));
  const worth = (index: number, base: number): [number, number] => [
    index,
    base + (dull[index] ? -7 : isTelling(lines[index]) ? 3 : is("trouble")(index) ? 1.5 : 0),
  ];
  const rest = [
    ...after.slice(0, 8).map((index, far) => worth(index, 7 - far)),
    ...before.slice(0, 4).map((index, far) =>
      worth(index, (index < (heading ?? 0) ? 2 : 4.5) - 2 * far)
    ),
  ].filter(([, worth]) => worth > 0).sort((a, b) => b[1] - a[1]).map(([index]) => index);
  return [at, file ?? heading, root, under[0], place, ...rest].filter((index) =>
    index !== undefined
  );
}

/** The first of several failures, since later ones often follow from it. */
function firstLike(lines: readonly Seen[], ranks: readonly number[], best: number): number {
  const { signal } = lines[best];
  let first = best;
  for (const at of outward(lines, best, -1, Infinity)) {
    const isNear = first - at < 3 || (best - at < 60 && ranks[at] >= 0.8 * ranks[best]);
    if (isNear && lines[at].signal === signal && signal !== "trouble") first = at;
  }
  return first;
}

/** At most `rows` lines that best explain why these lines ended in a failure. */
export function choose(all: readonly Seen[], rows: number): { lines: Seen[]; note?: string } {
  const lines = ofFailedStage(all);
  const ranks = lines.length ? scores(lines) : [];
  const dull = dullness(lines);
  const picked: number[] = [];
  const keyOf = (at: number): string => gist(lines[at].text).replace(/^\[\w+\] +|\s+/g, "");
  /** No line is shown twice, and three that open alike stand for the rest. */
  const isNew = (at: number): boolean => {
    const key = keyOf(at);
    const alike = picked.map(keyOf).filter((other) => other.slice(0, 20) === key.slice(0, 20));
    return !alike.includes(key) && (alike.length < 3 || lines[at].signal === "heading");
  };
  const take = (indexes: readonly number[], most: number, room = Infinity): void => {
    const upTo = Math.min(rows, picked.length + most);
    for (const at of indexes) {
      const size = picked.reduce((sum, index) => sum + lines[index].text.trim().length + 5, 0);
      if (picked.length >= upTo || size >= room) return;
      if (!isNew(at)) continue;
      picked.push(at);
      // A line that ends in a colon says nothing without the next.
      const [next] = lines[at].text.endsWith(":") ? body(lines, at) : [];
      if (next && picked.length < rows && isNew(next) && lines[next].signal !== "frame") {
        picked.push(next);
      }
    }
  };
  const indexes = [...lines.keys()];
  const ranked = indexes.filter((at) => ranks[at] >= FAINT)
    .sort((a, b) => ranks[b] - ranks[a])
    .slice(0, 300);
  const ending = indexes.filter((at) => lines[at].step === lines.at(-1)!.step).slice(-80).reverse();
  const lastWords = ending.filter((at) => !["closing", "frame", "pass"].includes(lines[at].signal))
    .filter((at, back) => !dull[at] || back < 2);
  const [best] = ranked;
  const heading = ranked.length ? headingOf(lines, best) : undefined;
  const form = heading === undefined ? undefined : formOf(lines[heading].text);
  // Headings of one form name the failures of one tool.
  const named = indexes.filter((at) =>
    lines[at].signal === "heading" && lines[at].step === lines[best]?.step &&
    formOf(lines[at].text) === form
  );
  const isApart = (at: number): boolean => isNew(at) && !named.includes(headingOf(lines, at)!);

  if (ranked.length) {
    const first = named.slice(0, 20).find((at) =>
      body(lines, at).some((index) => isTelling(lines[index]))
    ) ??
      (best === heading ? named[0] : firstLike(lines, ranks, best));
    const own = company(lines, dull, first);
    const count = ending.find((at) => lines[at].signal === "tally" && at > first);
    // The lead is trusted where it ends the step, or where the step's end counts failures.
    const isLast = lastWords.slice(0, 3).includes(best);
    const isBorneOut = count !== undefined || lines.at(-1)!.said - lines[best].said < REACH;
    const isSure = (ranks[best] >= SURE && isBorneOut) || (isLast && isTelling(lines[best]));
    const isWhole = isSure && own.slice(0, 5).some((at) => hasPlace(lines[at].text));
    const room = isWhole ? ROOM.whole : isSure || isLast ? ROOM.sure : ROOM.doubtful;
    take(own, ranks[best] >= SURE ? 5 : 3);
    take(count === undefined ? [] : [count], 1);
    take(named, 4);
    // Many tools sum their failures up just above the count.
    const summary = count === undefined ? [] : outward(lines, count, -1, 3);
    take(summary.filter((at) => ranks[at] > 0 && lines[at].signal !== "warning"), 1);
    // What stands out near the end may be why the step ended, whatever went wrong before.
    const late = ranked.find((at) =>
      at >= (lastWords[REACH] ?? ending.at(-1)!) && ranks[at] > 3.5 && isApart(at)
    );
    if (late !== undefined && !own.includes(late)) {
      take(company(lines, dull, late), isWhole ? 1 : 2);
    }
    if (!isWhole || count === undefined) {
      take(lastWords.slice(0, isWhole ? 1 : isSure ? 2 : 4), 4);
    }
    // The innermost wrapper names the command that failed.
    const closings = ending.slice(0, 15).filter((at) => lines[at].signal === "closing");
    if (!isWhole) take(closings.slice(-1), 1);
    // A rival stands away from what is shown already, so it is another account of the failure.
    const rivals = ranked.filter((at) => ranks[at] >= (isWhole ? 0.65 : 0.45) * ranks[best]);
    const earliest = rivals.filter((at) => ranks[at] >= SURE - 1).sort((a, b) => a - b);
    for (const [some, most] of [[rivals, 2], [earliest, 2], [rivals, 1]] as const) {
      const rival = some.find((at) =>
        picked.every((other) => Math.abs(other - at) > 8) && isApart(at)
      );
      if (rival !== undefined) take(company(lines, dull, rival), most, ROOM.doubtful);
    }
    take(own, isWhole ? 4 : 2, room);
    take(named, 4, ROOM.doubtful);
    for (const at of named.slice(0, 4)) {
      take(company(lines, dull, at).slice(0, 1), 1, ROOM.doubtful);
    }
    if (!isWhole) take(lastWords, rows, room);
  } else {
    take([...ending.slice(0, 2), ...lastWords], rows, ROOM.doubtful);
    take(ending, rows, ROOM.whole);
  }

  const chosen = picked.sort((a, b) => a - b).map((at) => lines[at]);
  if (!(ranks[best] >= CLEAR)) return { lines: chosen, note: "No line stands out as the error" };
  // Mocha and others list a failure by its number twice.
  const [count, shown] = [named, named.filter((at) => picked.includes(at))].map((some) =>
    new Set(some.map((at) => keyOf(at).replace(/^(\d+\)).*|\([\d.]+m?s\)$/, "$1"))).size
  );
  // A tool's own count is the better one.
  const note = named.length >= MOST_NAMED || chosen.some(({ signal }) => signal === "tally")
    ? shown < count && `${shown} of the failures are named here`
    : count > 1 && `${count} failures${shown < count ? `, ${shown} named here` : ""}`;
  return { lines: chosen, note: note || undefined };
}
