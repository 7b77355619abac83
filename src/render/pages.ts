import { cut, eachLine, estimateTokens, type Json, type LineBlock, piecesOf } from "../core/mod.ts";
import { lineCount, type PrintedBlock } from "./blocks.ts";
import { printableLines } from "./escape.ts";
import { assemble, byUrgency, isCursor, isLabel, itemCounts, type Part, partsOf } from "./parts.ts";

/** What an answer prints before its help. */
export interface Content {
  data: Json;
  blocks: readonly PrintedBlock[];
}

/** One page of an answer. */
export interface AnswerPage extends Content {
  /** How many pages there are. */
  count: number;
  /** What other pages hold, such as `260 of 300 comments`. */
  elsewhere: string[];
  /** What the page's first line is in the middle of. */
  continues: string | undefined;
}

/** The most lists that a page names as cut, and the most characters of a name that it gives. */
const MOST_NAMED = { lists: 6, characters: 24 };

const short = (name: string): string => name.slice(0, MOST_NAMED.characters).toWellFormed();

/** Fills each page with as many parts as fit, going by what is really printed. */
function packParts(parts: readonly Part[], fits: (some: readonly Part[]) => boolean): Part[][] {
  const pages: Part[][] = [];
  for (let from = 0; from < parts.length; from += pages.at(-1)!.length) {
    const left = parts.length - from;
    const holds = (count: number): boolean =>
      count <= left && fits(parts.slice(from, from + count));
    let [most, tooMany] = [1, 2];
    while (holds(tooMany)) [most, tooMany] = [tooMany, tooMany * 2];
    while (tooMany - most > 1) {
      const middle = (most + tooMany) >> 1;
      [most, tooMany] = holds(middle) ? [middle, tooMany] : [most, middle];
    }
    pages.push(parts.slice(from, from + most));
  }
  return pages;
}

/** The rest of a line has the line's number again, or in a diff a backslash, as Git's notes do. */
function* linePieces(line: string, room: number): Generator<string> {
  let lead = "";
  for (const piece of piecesOf(line.slice(0, -1), room - 20)) {
    yield `${lead}${piece}\n`;
    lead = `${/^\d+:/.exec(line)?.[0] ?? "\\"}...`;
  }
}

/** Lays blocks out on pages in one pass, and holds only the lines of the page that is wanted. */
class LinePacker {
  readonly blocks: PrintedBlock[] = [];
  continues: string | undefined;
  /** The lines of all pages. */
  total = 0;
  #open: LineBlock | undefined;

  /** `left` is the room on the page at which the lines start, and `room` that on later ones. */
  constructor(
    public page: number,
    private left: number,
    readonly room: number,
    readonly wanted: number,
  ) {}

  add(block: LineBlock): void {
    // Any page may have to name its block, and what it continues.
    const most = this.room - estimateTokens(block.name) - 10;
    for (const { text: raw, within, inside = within } of block.sections()) {
      const text = raw.length > most * 10 ? undefined : printableLines(raw);
      const cost = text === undefined ? Infinity : estimateTokens(text);
      if (text !== undefined && cost <= most) {
        this.#put(block, text, cost, within);
        continue;
      }
      if (this.left < this.room / 4) this.left = 0;
      let place = within;
      for (const one of eachLine(raw)) {
        const line = printableLines(one);
        const cost = estimateTokens(line);
        if (cost <= most) this.#put(block, line, cost, place);
        else {
          // The first piece is short enough to follow the lines before it, such as a hunk's header.
          for (const piece of linePieces(line, most / 4)) {
            this.#put(block, piece, estimateTokens(piece), place);
          }
        }
        place = inside;
      }
    }
  }

  #put(block: LineBlock, text: string, cost: number, within: string | undefined): void {
    const header = (): number => this.#open === block ? 0 : estimateTokens(block.name) + 10;
    if (cost + header() > this.left) {
      const continues = within && cut(within, 120, "tail");
      this.left = this.room - estimateTokens(JSON.stringify(continues ?? ""));
      this.#open = undefined;
      if (++this.page === this.wanted) this.continues = continues;
    }
    this.left -= cost + header();
    this.total += lineCount(text);
    if (this.page === this.wanted) {
      if (this.#open !== block) this.blocks.push({ name: block.name, text: "" });
      this.blocks.at(-1)!.text += text;
    }
    this.#open = block;
  }
}

function itemsElsewhere(document: Json, page: Json): string[] {
  const here = itemCounts(page);
  const all = [...itemCounts(document)].flatMap(([name, total]) => {
    const missing = total - (here.get(name) ?? 0);
    return missing > 0 ? `${missing} of ${total} ${short(name)}` : [];
  });
  return all.length > MOST_NAMED.lists ? [...all.slice(0, MOST_NAMED.lists), "others"] : all;
}

/** The texts, and the fields outside lists, that a page lacks in whole or in part. */
function fieldsElsewhere(parts: readonly Part[], here: ReadonlySet<Part>): string[] {
  const begun = new Set([...here].filter(({ isPiece }) => isPiece).map(({ path }) => path));
  const others = parts.filter((part) => !here.has(part));
  const texts = others.filter(({ path }) => begun.has(path))
    .map(({ path }) =>
      `part of ${short(path.findLast((step) => typeof step === "string") ?? "a text")}`
    );
  const fields = others.filter(({ path }) =>
    here.has(parts[0]) && !begun.has(path) && path.every((step) => typeof step === "string")
  );
  return [
    ...new Set([...texts, ...fields.map((one) => isCursor(one) ? "the cursor" : "some fields")]),
  ];
}

/**
 * The page `wanted` of a document and its blocks, each page being at most `room` tokens. The
 * document's pages come first, and the lines begin on the last of them.
 */
export function pageOf(
  document: Json,
  blocks: readonly LineBlock[],
  { wanted, room, encode }: { wanted: number; room: number; encode(data: Json): string },
): AnswerPage {
  const costOf = (data: Json): number => estimateTokens(encode(data));
  const wholeCost = costOf(document);
  if (!blocks.length && wholeCost <= room) {
    return { data: document, blocks: [], count: 1, elsewhere: [], continues: undefined };
  }
  const parts = partsOf(document, room, (value) => costOf({ value }));
  const pages = wholeCost <= room
    ? [parts]
    : packParts(byUrgency(parts), (some) => costOf(assemble(some)) <= room);
  const labels = parts.slice(0, 1).filter(isLabel);
  const lines = new LinePacker(
    pages.length,
    room - costOf(assemble(pages.at(-1)!)),
    room - costOf(assemble(labels)),
    wanted,
  );
  for (const block of blocks) lines.add(block);

  const here = pages[wanted - 1];
  const data = assemble(here ?? labels);
  const missing = lines.blocks.reduce((left, { text }) => left - lineCount(text), lines.total);
  const kind = blocks.length === 1 ? `lines of ${short(blocks[0].name)}` : "lines";
  const elsewhere = [
    ...itemsElsewhere(document, data),
    ...fieldsElsewhere(parts, new Set(here)),
    ...missing ? [`${missing} of ${lines.total} ${kind}`] : [],
  ];
  return { data, blocks: lines.blocks, count: lines.page, elsewhere, continues: lines.continues };
}
