import * as fc from "fast-check";
import { FUZZ } from "./sample.ts";

/** `TEA_AXI_TEST_FUZZ=100` runs each property that many times as often, from a new seed. */
export function runs(numRuns) {
  return FUZZ ? { numRuns: numRuns * FUZZ } : { numRuns, seed: 20270101 };
}

/** What means something to a shell, a URL, TOON, JSON, tea or a terminal. */
const MARKS = [
  ..." ,=@-#&?%+/\\'\"`$!*;:<>|{}[]()~\t\n\r\x1b\x7f\x85\x9b\u00a0\u2028\ufeffé漢😀",
  ...[
    "\r\n",
    "--",
    "@-",
    "{owner}",
    "%2F",
    "$(id)",
    "null",
    "true",
    "1e1",
    "007",
    "help[1]:\n  ",
    "\u0301",
    "a",
    "Zz",
  ],
];

export function textOf(marks, constraints = {}) {
  const unit = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...marks) },
    fc.string({ unit: "grapheme", minLength: 1, maxLength: 1 }),
  );
  return fc.string({ unit, maxLength: 12, ...constraints });
}

export const awkwardText = textOf(MARKS);

/** One line that the server has no reason to trim. */
export const awkwardName = textOf(MARKS.filter((mark) => !/[\r\n]/.test(mark)))
  .filter((text) => /^[^\s\x85](.*[^\s\x85])?$/s.test(text));

/** A name that Git takes for a branch or a tag. */
export const refName = textOf([..."a,=@#&%+'\"`$!;<>|{}()é漢😀", "x/y", "{repo}", "%2F", "-"], {
  minLength: 1,
  maxLength: 6,
})
  .filter((name) => !/[\s~^:?*[\\\p{Cc}]|\.\.|@\{|\/\/|\/\.|^[-./]|[./]$|^@$/u.test(name));
