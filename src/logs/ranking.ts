import type { LogLine } from "./lines.ts";
import { gist, type Signal } from "./signals.ts";

/** A line, with what is known of it as it streams by. */
export interface Seen extends LogLine {
  signal: Signal;
  shape: number;
  /** How many steps had begun, and how many tests had passed, up to this line. */
  step: number;
  passes: number;
}

const WEIGHT: ReadonlyMap<Signal, number> = new Map([
  ["cause", 10],
  ["heading", 8],
  ["trouble", 4.5],
  ["detail", 3],
  ["verdict", 2],
]);

const ROWS = 12;

/** Below the first score a line is no lead, and from the second on it is taken for the error. */
const FAINT = 1.2;
const SURE = 7;
/** Only an error beside the name of what failed scores this much. */
const NAMED = 10;

/** How far from its heading a failure's cause may stand. */
const REACH = 25;

/** A kind of line that comes this often is routine. */
const ROUTINE = 8;

/** Of a flood of different errors, only this many at each end are looked at closely. */
const FLOOD = 150;

function tally<K>(keys: readonly K[]): Map<K, number> {
  const counts = new Map<K, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** For each line, whether it is progress of a kind that the log is full of. */
function routine(lines: readonly Seen[]): boolean[] {
  const openings = lines.map(({ text }) => text.replace(/\d+/g, "").trim().slice(0, 10));
  const counts = tally(openings);
  return lines.map(({ signal, text }, at) =>
    signal === "pass" || signal === "warning" ||
    (signal === "plain" && counts.get(openings[at])! >= ROUTINE && !/^\s*(File "|at )/.test(text))
  );
}

/** The indexes beside a line, outward, as long as no test passes in between. */
function* outward(
  lines: readonly Seen[],
  from: number,
  step: 1 | -1,
  far: number,
): Generator<number> {
  for (let at = from + step, left = far; lines[at] && left > 0; at += step) {
    const line = lines[at];
    const isGap = Math.abs(line.line - lines[at - step].line) > 4;
    if (line.signal === "pass" || line.step !== lines[from].step || isGap) return;
    if (line.signal === "noise") continue;
    left--;
    yield at;
  }
}

function near(
  lines: readonly Seen[],
  from: number,
  step: 1 | -1,
  far: number,
  ...signals: Signal[]
): boolean {
  for (const at of outward(lines, from, step, far)) {
    if (signals.includes(lines[at].signal)) return true;
  }
  return false;
}

/** How likely each line is to be the error. */
export function scores(lines: readonly Seen[]): number[] {
  const last = lines.at(-1)!;
  const repeats = tally(lines.filter(({ signal }) => WEIGHT.has(signal)).map(({ shape }) => shape));
  const looks = new Map<Signal, number>();
  const nearEnd = ({ line }: Seen, slope: number): number =>
    Math.max(0.4, 1 - slope * Math.log10(1 + (last.line - line) / 20));
  return lines.map((line, at) => {
    const { signal } = line;
    let score = WEIGHT.get(signal) ?? 0;
    if (!score) return 0;
    // What a log says again and again did not end it, and is not worth a closer look.
    const isRoutine = repeats.get(line.shape)! >= ROUTINE && signal !== "heading";
    if (!isRoutine) looks.set(signal, (looks.get(signal) ?? 0) + 1);
    if (isRoutine || (looks.get(signal)! > FLOOD && at < lines.length - FLOOD)) {
      return score * (line.passes < last.passes ? 0.1 : 0.6) * nearEnd(line, 0.15);
    }

    const isNamed = signal === "heading"
      ? near(lines, at, 1, 6, "cause", "detail") || near(lines, at, -1, 3, "cause", "detail")
      : near(lines, at, -1, REACH, "heading") || near(lines, at, 1, 6, "heading");
    if (isNamed && signal !== "verdict") score += 3;
    // Tests went on passing after it and no failure is named, so a test that passed printed it.
    else if (signal !== "heading" && line.passes < last.passes) {
      score *= near(lines, at, 1, 6, "verdict") ? 0.9 : 0.35;
    }
    if (near(lines, at, 1, 3, "retry") && at < lines.length - 8) score *= 0.1;
    if (line.step < last.step) score *= 0.5;
    // A step ends soon after its error, unless it is a test's.
    return score * nearEnd(line, isNamed || signal === "heading" ? 0.04 : 0.15);
  });
}

/** The first of the best lines, since later errors often follow from it. */
function anchor(
  lines: readonly Seen[],
  ranks: readonly number[],
  free: (at: number) => boolean,
): number {
  const best = ranks.reduce((top, rank, at) => free(at) && rank > (ranks[top] ?? 0) ? at : top, -1);
  if (best < 0) return best;
  return [...outward(lines, best, -1, 60)]
    .findLast((at) =>
      free(at) && lines[at].signal === lines[best].signal && ranks[at] >= 0.85 * ranks[best]
    ) ?? best;
}

/** The lines that belong with an error, the most telling first. */
function company(lines: readonly Seen[], dull: readonly boolean[], at: number): number[] {
  const worth = (index: number, base: number): number => {
    const { signal } = lines[index];
    if (dull[index] || signal === "retry") return base - 7;
    return base + (signal === "cause" || signal === "detail" ? 3 : signal === "trouble" ? 1.5 : 0);
  };
  const before = [...outward(lines, at, -1, 150)];
  const after = [...outward(lines, at, 1, REACH)];
  const heading = [...before, ...after.slice(0, 6)].find((index) =>
    lines[index].signal === "heading"
  );
  // A linter names the file once, above its indented findings.
  const file = /^\s+\d+:\d+\s/.test(lines[at].text)
    ? before.find((index) => /^\S/.test(lines[index].text))
    : undefined;
  const root = [...outward(lines, at, 1, 200)].findLast((index) =>
    /^Caused by: /.test(gist(lines[index].text))
  );
  const isPlace = (index: number): boolean =>
    /\.[a-z]{1,5}(?::|\(|:line )\d+/.test(lines[index].text);
  const place = isPlace(at) ? undefined : after.find((index) => isPlace(index) && !dull[index]);
  const resumed = after.find((index) => dull[index]) ?? Infinity;
  const ranked = [
    ...after.map((index, far) => ({
      index,
      worth: worth(index, 7 - far - (index > resumed ? 3 : 0)),
    })),
    ...before.slice(0, 8).map((index, far) => ({ index, worth: worth(index, 4.5 - 2 * far) })),
  ].filter(({ worth }) => worth > 0).sort((a, b) => b.worth - a.worth);
  const rest = ranked.map(({ index }) => index);
  return [at, file ?? heading, root, ...rest.slice(0, 4), place, ...rest.slice(4)]
    .filter((index) => index !== undefined);
}

/** The dozen lines, at most, that best explain why these lines ended in a failure. */
export function choose(lines: readonly Seen[]): Seen[] {
  if (!lines.length) return [];
  const ranks = scores(lines);
  const dull = routine(lines);
  const picked = new Set<number>();
  const texts = new Set<string>();
  const take = (indexes: readonly number[], upTo: number): void => {
    for (const at of indexes) {
      const text = gist(lines[at].text);
      if (picked.size >= upTo || (text.length > 20 && texts.has(text))) continue;
      picked.add(at);
      texts.add(text);
    }
  };
  const ending = lines.map((_, at) => at)
    .filter((at) => lines[at].signal !== "noise" && lines[at].step === lines.at(-1)!.step)
    .slice(-10).reverse().filter((at, back) => back < 3 || !dull[at]);

  const first = anchor(lines, ranks, (at) => ranks[at] > FAINT);
  const isSure = first >= 0 && ranks[first] >= SURE;
  if (first >= 0) {
    const own = company(lines, dull, first);
    take(own, isSure ? 7 : 4);
    // Where nothing stands out, a step's last words are the best guess.
    const verdict = ending.find((at) =>
      lines[at].signal === "verdict" && /\d/.test(lines[at].text)
    );
    const last = ending.filter((at) => !dull[at]).slice(0, 1);
    take(!isSure ? ending : verdict !== undefined && verdict >= last[0] - 4 ? [verdict] : last, 8);
    // A step that went on for long after an error with no name on it may have ended for another reason.
    if (isSure && ranks[first] < NAMED && lines.length - first > REACH) {
      const late = anchor(lines, ranks, (at) => at >= lines.length - REACH && ranks[at] > FAINT);
      take([...late < 0 ? [] : [late], ...ending.filter((at) => !dull[at]).slice(0, 3)], ROWS - 2);
    }
    const isNew = (at: number): boolean => !picked.has(at) && !texts.has(gist(lines[at].text));
    for (let others = 0; others < 2; others++) {
      const next = anchor(lines, ranks, isNew);
      if (next < 0 || ranks[next] < 0.55 * ranks[first]) break;
      take(company(lines, dull, next), Math.min(ROWS, picked.size + 3 - others));
    }
    take(own, ROWS - 1);
  }
  if (!isSure) take(ending, 10);
  return [...picked].sort((a, b) => a - b).map((at) => lines[at]);
}
