import { bodyOf, is, isDull, isTelling, outward, REACH, type Seen } from "./ranking.ts";
import { formOf, gist, PLACE } from "./signals.ts";

/** A changed line of a diff. */
const CHANGE = /^\s*(?:E +)?[-+](?![-+]| (?:Exp|Rec|exp|act|Snap))/;

/** The lines that belong with an error, the most telling first: its message, name and place. */
export function report(lines: readonly Seen[], lead: Seen): Seen[] {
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
    (isDull(line) ? -7 : isTelling(line) ? 3 : line.signal === "trouble" ? 1.5 : 0);
  const rest = [...after.slice(0, 8), ...before.slice(0, 4)].filter((line) => worth(line) > 0)
    .sort((a, b) => worth(b) - worth(a));
  const parts = [message, file || lead.heading, root, second, place, ...changes, ...rest];
  return parts.filter((line) => line !== undefined);
}

/** The headings of one tool's failures: those of one form, and of one list if they are numbered. */
export function family(lines: readonly Seen[], heading: Seen): Seen[] {
  const form = formOf(heading.text);
  const alike = lines.filter(is("heading")).filter(({ score, step, text }) =>
    score > 0.35 * heading.score && step === heading.step && formOf(text) === form
  );
  const starts = alike.filter(({ text }) => gist(text).startsWith("1) "));
  const listOf = (line: Seen): number => starts.findLastIndex(({ at }) => at <= line.at);
  return alike.filter((line) => listOf(line) === listOf(heading));
}

/** The first of several errors, since later ones often follow from it. */
export function firstLike(lines: readonly Seen[], best: Seen): Seen {
  return outward(lines, best, -1, Infinity).reduce((first, { at, said, score, signal }) => {
    const isNear = first.said - said < (score >= 0.8 * best.score ? REACH : 3);
    return isNear && signal === best.signal && signal !== "trouble" ? lines[at] : first;
  }, best);
}
