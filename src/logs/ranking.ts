import type { LogLine } from "./lines.ts";
import { hasPlace, isStatement, type Signal } from "./signals.ts";

/** A line, with what is known of it as it streams by. */
export interface Seen extends LogLine {
  signal: Signal;
  shape: number;

  /** How many steps had begun, how many tests had passed, and how much was said, up to this line. */
  step: number;
  passes: number;
  said: number;
}

/** What a kind of line is worth at the step's end, and how fast that falls with its distance. */
const WORTH: Partial<Record<Signal, [weight: number, fall: number]>> = {
  cause: [9, 0.2],
  heading: [8, 0.15],
  finding: [7, 0.25],
  trouble: [4.5, 0.3],
  detail: [4, 0.2],
  warning: [2.5, 0.3],
};

/** The kinds of line that say what is wrong. */
export const TELLING: readonly Signal[] = ["cause", "detail", "finding"];

/** How far from its heading a failure's cause may stand. */
export const REACH = 25;

/** How long one failure's report may be, with its source and stack. */
export const BODY = 300;

/** A kind of line that comes this often is routine. */
export const ROUTINE = 8;

/** Of a flood of different errors, only this many at each end are looked at closely. */
const FLOOD = 150;

export function tally<K>(keys: readonly K[]): Map<K, number> {
  const counts = new Map<K, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** The indexes beside a line, outward, as long as no test passes in between. */
export function outward(lines: readonly Seen[], from: number, by: 1 | -1, far: number): number[] {
  const found = [];
  for (let at = from + by; lines[at] && found.length < far; at += by) {
    const { signal, step, said } = lines[at];
    const isGap = Math.abs(said - lines[at - by].said) > REACH;
    if (signal === "pass" || step !== lines[from].step || isGap) break;
    found.push(at);
  }
  return found;
}

/** How likely each line is to be the error. */
export function scores(lines: readonly Seen[]): number[] {
  const last = lines.at(-1)!;
  const repeats = tally(lines.filter(({ signal }) => WORTH[signal]).map(({ shape }) => shape));
  const isCounted = lines.slice(-60).some(({ signal }) => signal === "tally");
  const looks = new Map<Signal, number>();
  return lines.map((line, at) => {
    const { signal } = line;
    let [score, fall] = WORTH[signal] ?? [0, 0];
    if (!score) return 0;
    const faded = (): number =>
      score * Math.max(0.3, 1 - fall * Math.log10(1 + (last.said - line.said) / 10)) *
      (line.step < last.step ? 0.5 : 1);
    const near = (by: 1 | -1, far: number, ...signals: Signal[]): boolean =>
      outward(lines, at, by, far).some((index) => signals.includes(lines[index].signal));
    const wentOn = line.passes < last.passes;

    // What a log says again and again did not end it, and is not worth a closer look.
    const isRoutine = repeats.get(line.shape)! >= ROUTINE && signal !== "heading";
    if (!isRoutine) looks.set(signal, (looks.get(signal) ?? 0) + 1);
    if (isRoutine || (looks.get(signal)! > FLOOD && at < lines.length - FLOOD)) {
      return faded() * (wentOn ? 0.2 : 0.7);
    }

    const reach = signal === "cause" ? REACH : 3;
    const isNamed = signal === "heading"
      ? near(1, 6, ...TELLING) || near(-1, 3, ...TELLING) || near(1, 1, "trouble")
      : signal !== "warning" && (near(-1, reach, "heading") || near(1, reach, "heading"));
    const isPlaced = (signal === "cause" || signal === "warning") && hasPlace(line.text);
    if (isPlaced) [score, fall] = [score + 1.5, fall / 2];
    if (signal === "trouble" && isStatement(line.text)) score += 1.5;
    const isHint = signal === "trouble" && /fail/i.test(line.text);
    // A step ends soon after its error, unless it is a test's.
    if (isNamed) [score, fall] = [score + 3, 0.05];
    // A wrapper's closing line points at what stands just above it.
    else if (near(1, 6, "closing", "tally")) [score, fall] = [score + 1, fall / 2];
    // The end counts failed tests, so one may be named far above, in a form known here or not.
    else if (isCounted && (signal === "heading" || isHint)) fall = 0.05;
    // Tests went on passing after it and no failure is named, so a test that passed printed it.
    else if (wentOn && signal !== "heading") score *= 0.4;
    if (near(1, 3, "retry") && at < lines.length - 8 && !isNamed) score *= 0.2;
    return faded();
  });
}
