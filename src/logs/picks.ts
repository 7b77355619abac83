import { is, outward, type Seen } from "./ranking.ts";
import { gist } from "./signals.ts";

/** The characters up to which context is added to an excerpt, and other possible causes. */
export const ROOM = { context: 470, rivals: 1500 };

/** A line without what differs between two mentions of the same thing. */
export function keyOf({ text }: Seen): string {
  return gist(text).replace(/^\[\w+\] +|\s+|\(\S+s\)$/g, "");
}

/** The lines that an excerpt has so far. */
export class Picks {
  readonly lines: Seen[] = [];

  constructor(readonly all: readonly Seen[], readonly rows: number) {}

  /** The keys of the lines here that open as this one does. */
  alike(line: Seen): string[] {
    const opening = keyOf(line).slice(0, 20);
    return this.lines.map(keyOf).filter((key) => key.slice(0, 20) === opening);
  }

  /** No line is shown twice, and three that open alike stand for the rest. */
  isNew(line: Seen): boolean {
    const alike = this.alike(line);
    return !alike.includes(keyOf(line)) && (alike.length < 3 || line.signal === "heading");
  }

  /** Adds the first `most` that are new, while the excerpt is under `room` characters. */
  take(some: readonly Seen[], most: number, room = Infinity): void {
    const { lines, rows } = this;
    const upTo = Math.min(rows, lines.length + most);
    for (const line of some) {
      const size = lines.reduce((sum, { text }) => sum + text.trim().length + 5, 0);
      if (lines.length >= upTo || size >= room) return;
      if (!this.isNew(line)) continue;
      lines.push(line);
      // A line that ends in a colon says nothing without the next.
      const [next] = outward(this.all, line, 1, line.text.endsWith(":") ? 1 : 0);
      if (next && lines.length < rows && this.isNew(next) && !is("frame")(next)) lines.push(next);
    }
  }
}
