import { isList, isRecord, type Json, LineBlock } from "../core/mod.ts";
import { printableLines } from "./escape.ts";

/** A block as it is printed. `text` is whole lines, with their control codes escaped. */
export interface PrintedBlock {
  name: string;
  text: string;
}

/** Takes the blocks of lines out of a resolved document, in the order in which they stand. */
export function takeBlocks(document: Json): { data: Json; blocks: LineBlock[] } {
  const blocks: LineBlock[] = [];
  function without(value: unknown): unknown {
    if (value instanceof LineBlock) return void blocks.push(value);
    if (isList(value)) return value.map(without).filter((item) => item !== undefined);
    if (!isRecord(value)) return value;
    const before = blocks.length;
    const entries = Object.entries(value).map(([key, inner]) => [key, without(inner)]);
    const heldOnlyBlocks = blocks.length > before && entries.every(([, v]) => v === undefined);
    return heldOnlyBlocks ? undefined : Object.fromEntries(entries);
  }
  const data = without(document);
  return { data: data === undefined ? {} : data as Json, blocks };
}

export function wholeBlock({ name, sections }: LineBlock): PrintedBlock {
  return { name, text: Array.from(sections(), ({ text }) => printableLines(text)).join("") };
}

export function lineCount(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export function blockText({ name, text }: PrintedBlock): string {
  return `${name}[${lineCount(text)}]:\n${text}`;
}
