import {
  again,
  type AxiError,
  beforeDashes,
  charCount,
  type Counted,
  counted,
  cut,
  estimateTokens,
  hasCut,
  invalid,
  type Json,
  type LineBlock,
  note,
  piecesOf,
  retype,
  type Word,
} from "../core/mod.ts";
import { type Call, helpBlock, helpLines } from "./help.ts";
import { type Content, pageOf } from "./pages.ts";
import { itemCounts } from "./parts.ts";

/** The most tokens of a default answer. */
export const MOST_TOKENS = 4000;

/** What is kept free for the lines that say what was cut, and for the estimate's own error. */
const RESERVE = 300;

/** The most tokens of the help, and of a command that repeats the call. */
const MOST_HELP = { all: 1000, again: 100 };

/** How an answer is held to the bound. Its `argv` has no `--page`. */
export interface Bound extends Call {
  /** The value of `--page`. */
  page: number | undefined;
  /** Whether the verb takes `--limit`. */
  isList: boolean;
  /** The flag with which the call can be made again for what was cut. A write has none. */
  rest: "page" | "json" | "none";
}

function boundedHelp(help: readonly string[]): string[] {
  let left = MOST_HELP.all;
  const kept = help.filter((line) => (left -= estimateTokens(line) + 2) >= 0);
  const dropped = help.length - kept.length;
  return dropped
    ? [...kept, `Left out for their length: ${counted(dropped, "line")} of help`]
    : kept;
}

function nextPageHelp(page: number, count: number, bound: Bound): string[] {
  if (bound.rest === "json") return ["Repeat with --json for the whole answer"];
  if (bound.rest === "none") return ["Do not repeat this call for the rest, since it writes"];
  if (page === count) return [];
  const why = `for the next of ${count} pages`;
  const [line] = helpLines([again(["--page", page + 1], why)], bound);
  return [estimateTokens(line) > MOST_HELP.again ? `Repeat with --page ${page + 1} ${why}` : line];
}

function pastTheEnd(page: number, count: number, { argv, isList }: Bound): AxiError {
  return invalid(
    `There is no page ${page}: the answer has ${counted(count, "page")}`,
    ...isList ? [note("--page divides one answer; --limit gives more rows")] : [],
    retype(count > 1 ? beforeDashes<Word>(argv, ["--page", count]) : argv),
  );
}

/** The count line of a list of which a page has only some rows. */
function countOn(page: Json, { block, rows, total }: Counted): Record<string, Json> {
  const here = itemCounts(page).get(block) ?? 0;
  if (here === rows.length) return {};
  return {
    count: `${here} of ${total === undefined ? `the first ${rows.length}` : `${total} total`}`,
  };
}

/** An answer before it is divided. */
interface WholeAnswer {
  data: Json;
  blocks: readonly LineBlock[];
  help: readonly string[];
  /** The part of the help that is about cut texts, which any page that has one repeats. */
  forCut: readonly string[];
  list?: Counted;
}

/** The page of an answer that the call asks for, which says what is on the others. */
export function bounded(
  answer: WholeAnswer,
  bound: Bound,
  encode: (data: Json) => string,
): Content & { help: string[] } {
  const { page: wanted = 1, rest } = bound;
  const help = boundedHelp(answer.help);
  const room = MOST_TOKENS - RESERVE - estimateTokens(helpBlock(help));
  const page = pageOf(answer.data, answer.blocks, { wanted, room, encode });
  const { data, blocks, count, elsewhere, continues } = page;
  if (wanted > count) throw pastTheEnd(wanted, count, bound);
  if (count === 1) return { data: answer.data, blocks, help };

  const lead = rest === "page" ? `page ${wanted} of ${count}` : "this answer";
  const notes = {
    ...answer.list && countOn(data, answer.list),
    truncated: `${lead} leaves out ${elsewhere.join(" and ") || "some fields"}`,
    ...continues && { continues },
  };
  const repeats = hasCut(JSON.stringify(data)) ? answer.forCut : [];
  return {
    data: { ...data as Record<string, Json>, ...notes },
    blocks,
    help: [
      ...nextPageHelp(wanted, count, bound),
      ...help.filter((line) => wanted === 1 || repeats.includes(line)),
    ],
  };
}

/** An error cannot be asked for again, so a very long one loses its end. */
export function boundedError(
  message: string,
  help: readonly string[],
): { message: string; help: string[] } {
  const room = MOST_TOKENS - RESERVE - MOST_HELP.all;
  const [head = ""] = piecesOf(message, room, (piece) => estimateTokens(JSON.stringify(piece)));
  return { message: cut(message, charCount(head)), help: boundedHelp(help) };
}
