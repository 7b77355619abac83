import type { LogLine } from "./lines.ts";
import { ADVICE, gist, PLACE, type Signal, STATEMENT } from "./signals.ts";

/** A line, with what is known of it as it streams by. */
export interface Seen extends LogLine {
  signal: Signal;
  shape: number;
  /** How many steps had begun, how many tests had passed, and how much was said, up to this line. */
  step: number;
  passes: number;
  said: number;
  /** Set by `rank`: its index, how much it sounds like the error, and the heading that names it. */
  at: number;
  score: number;
  heading?: Seen;
  /** The next result of a whole tool. */
  result?: Seen;
  /** How many lines open as it does, itself included. */
  alike: number;
}

/** What a kind of line is worth beside a failure, and how fast that falls with its distance. */
const WORTH: Partial<Record<Signal, [weight: number, fall: number]>> = {
  cause: [8.8, 0.27],
  heading: [8, 0.1],
  finding: [7, 0.25],
  trouble: [4.5, 0.25],
  detail: [4.5, 0.2],
  warning: [2.5, 0.3],
};

/** How far apart the lines of one message may stand, and how long a failure's whole report may be. */
export const [REACH, BODY] = [25, 300];

/** A kind of line that comes this often is routine. */
const ROUTINE = 8;

/** Of a flood of different errors, only this many at each end are looked at closely. */
const FLOOD = 150;

export const is = (...kinds: Signal[]) => (line?: Seen): boolean => kinds.includes(line?.signal!);
export const isTelling = is("cause", "detail", "finding");
export const isVerdict = is("closing", "tally");
const isResult = is("pass", "success", "heading", "tally");

export function tally<K>(keys: readonly K[]): Map<K, number> {
  return keys.reduce((counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1), new Map());
}

/** Whether a line says little: a wrapper's, advice, or of a kind that the log is full of. */
export function isDull(line: Seen): boolean {
  return is("pass", "success", "closing", "frame")(line) ||
    (is("plain", "warning")(line) && (line.alike >= ROUTINE || ADVICE.test(line.text)));
}

/** The lines beside one, outward, up to the result of a test or a tool, or to lines not kept. */
export function outward(lines: readonly Seen[], from: Seen, by: 1 | -1, far = BODY): Seen[] {
  const found = [];
  for (let at = from.at + by; lines[at]?.step === from.step && found.length < far; at += by) {
    if (isResult(lines[at]) || Math.abs(lines[at].said - lines[at - by].said) > REACH) break;
    found.push(lines[at]);
  }
  return found;
}

/** Whether a heading names only a task, whose wrapper then points further up. */
export function isPointer(lines: readonly Seen[], heading: Seen): boolean {
  return isVerdict(outward(lines, heading, 1, 3).find((one) => isTelling(one) || isVerdict(one)));
}

/** The lines that a heading names. Most tools print them below it, and some since the test began. */
export function bodyOf(lines: readonly Seen[], heading: Seen): Seen[] {
  const below = outward(lines, heading, 1, isPointer(lines, heading) ? 1 : BODY);
  if (below.slice(0, REACH).some(isTelling)) return below;
  const above = outward(lines, heading, -1, 2 * REACH).reverse();
  const bound = lines[above[0]?.at - 1]?.signal;
  const since = bound === "pass" ? above : above.slice(-3);
  return bound !== "heading" && since.some(isTelling) ? since : below;
}

/** Scores the lines, and gives those that may be the error, the likeliest first. */
export function rank(lines: readonly Seen[]): Seen[] {
  const last = lines.at(-1)!;
  for (let at = lines.length - 1, next: Seen | undefined; at >= 0; at--) {
    const line = lines[at];
    // A count of passes may precede that of failures.
    const isSuccess = line.signal === "success" && !(next && next.said - line.said < 3);
    line.result = next = isSuccess || isVerdict(line) ? line : next;
    [line.at, line.score, line.heading] = [at, 0, undefined];
  }

  const suspects = lines.filter(({ signal }) => WORTH[signal]);
  const repeats = tally(suspects.map(({ shape }) => shape));
  // Failures are counted, but named in no form that is known here.
  const isUnnamed = lines.slice(-60).some(is("tally")) && !suspects.some(is("heading"));
  const looks = new Map<Signal, number>();
  for (const line of suspects) {
    const { signal, text, at, result } = line;
    let [score, fall] = WORTH[signal]!;
    // The failure is at the step's end or, if more was printed afterwards, at a tool's verdict.
    const end = isVerdict(result) ? result! : last;
    const distance = end.said - line.said + (last.said - end.said) / 5;
    // Tests went on passing after it, so a test that passed may have printed it.
    const wentOn = line.passes < end.passes && signal !== "heading";
    // What a log says again and again did not end it, and is not worth a closer look.
    const isRoutine = repeats.get(line.shape)! >= ROUTINE && signal !== "heading";
    if (!isRoutine) looks.set(signal, (looks.get(signal) ?? 0) + 1);
    if (isRoutine || (looks.get(signal)! > FLOOD && at < lines.length - FLOOD)) {
      score *= wentOn ? 0.2 : 0.7;
    } else if (signal === "heading") {
      const body = bodyOf(lines, line);
      for (const one of [line, ...body]) one.heading = line;
      // A step goes on after a test has failed.
      if (body.some(isTelling)) [score, fall] = [score + 3.5, 0.05];
      else if (isPointer(lines, line)) score -= 2;
    } else {
      if (signal !== "finding" && PLACE.test(text)) [score, fall] = [score + 1.5, fall / 2];
      if (signal === "trouble" && STATEMENT.test(gist(text))) score += 1.5;
      if ((isUnnamed ? /fail|expect|assert/i : /\bFAIL/).test(text)) fall = 0.05;
      else if (wentOn) score *= 0.4;
      if (at < lines.length - 12 && /retrying|trying again/i.test(lines[at + 1].text)) score /= 5;
    }
    if (line.step < last.step || is("success")(result)) score /= 3;
    line.score = score * Math.max(0.3, 1 - fall * Math.log10(1 + distance / 10));
  }
  return suspects.filter(({ score }) => score >= 2).sort((a, b) => b.score - a.score).slice(0, 300);
}
