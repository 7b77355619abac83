import type { Page, Repo } from "./api.ts";
import { type Data, type Fields, Row, row } from "./field.ts";
import type { Hint } from "./hint.ts";
import type { Json } from "./text/json.ts";

interface Trimmings {
  hints?: readonly (Hint | undefined | false)[];
  /** True things that the caller may not expect. Every format but `-q` shows them. */
  warnings?: readonly string[];
  /** The caller asked for one part only, so the hints are left out. */
  narrowed?: boolean;
  /** The flags that make a repeat of this call give the same answer, for its next page. */
  pinnedBy?: readonly string[];
  /** Exit 1 although there is an answer. */
  failed?: boolean;
  /** A file that tea wrote for this call. */
  file?: string;
}

/** One entity. TOON puts it under `block`, if any, and `beside` after it; JSON joins the two. */
export interface Entity extends Trimmings {
  block?: string;
  data: Data | Row;
  beside?: Data;
  /** The lists in `data` that may have only their first rows. */
  lists?: readonly Counted[];
}

/** A list with its count line. `beside` stands between the two. */
export interface List extends Trimmings {
  block: string;
  rows: readonly (Data | Row)[];
  /** Undefined where more may exist and their number is not known. */
  total: number | undefined;
  /** No `--limit` would tell the total. */
  isUncountable?: boolean;
  /** How the rows are ordered, where that is not newest first and the caller did not choose it. */
  order?: string;
  beside?: Data;
}

/** A list of entities, each as a `row` of its table. */
export function listing<E, T extends Fields<E>>(
  block: string,
  table: T & Fields<E>,
  { items, total }: Page<E>,
  picks: readonly (keyof T & string)[],
  repo?: Repo,
): List {
  return { block, rows: items.map((one) => row<E, T>(table, one, picks, { repo })), total };
}

/** What it takes to say how much of a list is shown. */
export interface Counted extends Pick<List, "block" | "total"> {
  rows: readonly unknown[];
  /** How to get the other rows, where no `--limit` gives them. */
  forMore?: string;
}

/** The server's own JSON. `--json` and `-q` see it as it is; TOON shows `brief`. */
export interface Document extends Trimmings {
  json: Json;
  brief: Data;
  /** The list that `brief` counts, where it is one. */
  list?: Counted;
  /** It is another program's document, and `-q` treats it as gh's `--jq` would. */
  asGh?: boolean;
  /** The request had keys that the server may have passed over. */
  hasStrayKeys?: boolean;
}

/** A text that a program takes, such as a script or a patch, which is printed as it is. */
export interface Verbatim extends Trimmings {
  verbatim: string;
  /** What `verbatim` was decoded from. The executable prints these, since they may not be UTF-8. */
  bytes?: Uint8Array;
  /** What `--json` and `-q` see, beside the text as `text`. Without it they see only the text. */
  about?: Data;
}

export type Answer = Entity | List | Document | Verbatim;

/** An entity with what stands beside it, as one object. */
export function merged({ data, beside }: Pick<Entity, "data" | "beside">): Data | Row {
  if (!(data instanceof Row)) return { ...data, ...beside };
  const { table, entity, picks, names, value, isFetched, also } = data;
  return new Row(table, entity, picks, names, value, isFetched, { ...also, ...beside });
}
