import { type Picks, ROOM } from "./picks.ts";
import { is, isPointer, isTelling, isVerdict, type Seen, tally } from "./ranking.ts";
import { gist, PLACE, STATEMENT } from "./signals.ts";

// A rival is another account of the failure than the one that leads the excerpt.

/** In log odds: how far a rival may fall behind what is shown, and the least beside a count. */
const [DOUBT, LEAST] = [3.5, 2];

/** What a line's words are worth. A test's runner shouts a failure, and a wrapper mentions it. */
const WORDING: readonly [weight: number, RegExp][] = [
  [2.3, /FAIL/],
  [-1, /fail/i],
  [1.4, /expect|assert/i],
  [0.9, PLACE],
  [0.8, /\b(?:no|not|never|must|should)\b|n't/i],
  [0.7, STATEMENT],
  [0.5, /['"`‘]/],
];

const wordsOf = ({ text }: Seen): string[] => [...new Set(text.toLowerCase().match(/[a-z]{3,}/g))];

/**
 * The log odds that a line tells the cause, up to a constant. No clue needs a tool's format, so
 * they also hold for one that `signals.ts` lacks. docs/actions.md says how they were fitted.
 */
function oddsIn({ all: lines, lines: shown }: Picks): (line: Seen) => number {
  const [end, uses] = [lines.at(-1)!, tally(lines.flatMap(wordsOf))];
  return (line) => {
    const { at, text, score, signal, said, result, alike } = line;
    const words = wordsOf(line);
    const novelty = words.filter((word) => uses.get(word)! <= 2).length / (words.length || 1);
    const toVerdict = (isVerdict(result) ? result! : end).said - said;
    const toShown = Math.min(1000, ...shown.map((one) => Math.abs(one.at - at)));
    const kind = isTelling(line) || signal === "trouble"
      ? 1.4
      : is("plain", "heading")(line)
      ? 0
      : -2;
    const bare = gist(text);
    const own = WORDING.reduce((sum, [weight, clue]) => sum + weight * +clue.test(bare), kind) +
      0.14 * score + 0.5 * Math.log1p(text.trim().length);
    const place = 0.04 * (lines[at - 1]?.score ?? 0) - 2.3 * +is("success")(result) +
      0.4 * +(end.said - said < 10) - 0.2 * Math.log1p(toVerdict) - 0.2 * Math.log1p(toShown);
    const rarity = 0.8 * novelty - 0.6 * Math.log(alike);
    return own + place + rarity;
  };
}

/** Weighs the rivals of what is picked. The function that it returns adds the likeliest few. */
export function rivalsOf(picks: Picks, ranked: readonly Seen[]): (most: number) => void {
  const { all, lines: shown } = picks;
  const oddsOf = oddsIn(picks);
  const suspects = [...ranked, ...all.filter(isVerdict).slice(-20)]
    .flatMap(({ at }) => all.slice(Math.max(0, at - 2), at + 3))
    .concat(ranked.length ? all.slice(-80) : [])
    .filter(({ score, step }) => score || step === all.at(-1)!.step)
    .filter(({ heading }) => !heading || !isPointer(all, heading)).concat(shown);
  const odds = new Map([...new Set(suspects)].map((line) => [line, oddsOf(line)]));
  // A line adds less where it repeats one that is shown, or stands beside one.
  const worth = (line: Seen): number =>
    odds.get(line)! - 0.7 * picks.alike(line).length -
    3 * shown.filter(({ shape }) => shape === line.shape).length -
    0.2 * shown.filter(({ at }) => Math.abs(at - line.at) <= 6).length;
  return (most) => {
    const least = shown.some(is("tally")) ? LEAST : -Infinity;
    const floor = Math.max(least, ...shown.map((line) => (odds.get(line) ?? least) - DOUBT));
    let left = [...odds.keys()].filter((line) => odds.get(line)! >= floor);
    while (most-- > 0) {
      const worths = new Map(left.map((line) => [line, worth(line)]));
      left = left.filter((line) => worths.get(line)! >= floor && picks.isNew(line));
      picks.take(left.sort((a, b) => worths.get(b)! - worths.get(a)!), 1, ROOM.rivals);
    }
  };
}
