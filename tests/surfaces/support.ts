import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { route } from "../../src/cli/route.ts";
import { readInput, splitFor } from "../../src/cli/input.ts";
import { words } from "../support/outcome.ts";

export function tokens(text) {
  return encode(text).length;
}

/** Reads a command line as the program would, without running it. Every file holds `[]`. */
export async function parsed(line) {
  const argv = words(line);
  const { words: named, command, rest } = await route(argv);
  const name = named.join(" ");
  const split = splitFor(command?.unsupported ? [] : rest, command);
  if (split.flags.has("help") || split.flags.has("version")) return { name };
  if (!command) throw new Error(`${line} names no verb`);
  const source = { now: 1_800_000_000_000, readText: () => Promise.resolve("[]") };
  return { name, ...await readInput({ argv, words: named, command, split }, source) };
}
