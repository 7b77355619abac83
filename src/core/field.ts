import type { Api, Repo } from "./api.ts";
import type { AxiError } from "./error.ts";
import { ifVisible } from "./forbidden.ts";
import type { Json } from "./text/json.ts";
import type { LineBlock } from "./text/line_block.ts";
import { realTime } from "./text/time.ts";

/** What an answer is made of: JSON in which rows and two-faced values may stand. */
export type Value = Json | undefined | Row | Shown | readonly Value[] | Data;

export type Data = { readonly [key: string]: Value };

/** A value that TOON and text show otherwise than JSON does. */
export class Shown {
  constructor(
    readonly typed: Value,
    readonly form:
      | { brief: Value }
      | { block: LineBlock }
      | { relative: string; lead?: string }
      | { text: string; limit: number },
  ) {}
}

/** `typed` in JSON and `-q`, and `brief` elsewhere. A brief form of undefined is left out. */
export function shown(typed: Value, brief: Value): Shown {
  return new Shown(typed, { brief });
}

/** A part of an answer that could not be seen. JSON has null, and a `-q` that names it fails. */
export class Unseen extends Shown {
  constructor(readonly refusal: AxiError, brief?: string) {
    super(null, { brief });
  }
}

/** Like `ifVisible`, for a part that the answer shows. */
export function orUnseen<T>(api: Api, part: string, read: Promise<T>): Promise<T | Unseen> {
  return ifVisible(api, part, read, (refusal) => new Unseen(refusal));
}

/** A time: ISO in JSON, and `2 days ago` elsewhere. */
export function when(iso: string | null | undefined): Value {
  const real = realTime(iso);
  return real === null ? shown(null, undefined) : new Shown(real, { relative: real });
}

/** A text that is cut at `limit` characters, except in JSON and with `--full`. */
export function clipped(text: string, limit: number): Shown {
  return new Shown(text, { text, limit });
}

/** A list of names: an array in JSON, and one string elsewhere, which keeps a table flat. */
export function joined(names: readonly (string | number)[]): Shown {
  return shown(names, names.length ? names.join(",") : undefined);
}

/** A list that is left out where it is empty, except in JSON. */
export function ifAny(list: readonly Value[]): Shown {
  return shown(list, list.length ? list : undefined);
}

/** What a field's brief form may depend on. */
export interface Occasion {
  /** The entity stands alone, where TOON has room to say more than in a table. */
  isView?: boolean;
  /** The caller named the field, and so wants its value even where that is usually left out. */
  isAsked?: boolean;
  /** The fields that the caller named with it. */
  askedWith?: readonly string[];
}

type Brief<E, T> = (value: T, entity: E, occasion: Occasion) => Value;

/** One column of an entity `E`. */
export interface Field<E> {
  get: (entity: E, repo: Repo, occasion?: Occasion) => Value | Promise<Value>;
  /** Whether it makes requests, or for which replies. JSON has such a field only where it was picked. */
  fetched?: boolean | ((entity: E) => boolean);
  /** Other names for `--fields` and `-q`. Case and underscores never matter. */
  aliases?: readonly string[];
}

export type Fields<E> = Readonly<Record<string, Field<E>>>;

/** A field that costs no request. TOON leaves it out where it is null, unless it was asked for. */
export function field<E, T extends Value>(
  get: (entity: E) => T,
  brief?: Brief<E, T>,
): Field<E> {
  return {
    get: (entity, _, occasion = {}) => {
      const value = get(entity);
      if (brief) return shown(value, brief(value, entity, occasion));
      return value === null || value === undefined ? shown(null, undefined) : value;
    },
  };
}

/** A field that needs requests of its own. They are made only when it is shown. */
export function fetched<E, T extends Value>(
  get: (entity: E, repo: Repo, occasion?: Occasion) => Promise<T>,
  brief?: Brief<E, T>,
): Field<E> {
  return {
    fetched: true,
    get: async (entity, repo, occasion) => {
      const value = await get(entity, repo, occasion);
      return field<E, T>(() => value, brief).get(entity, repo, occasion);
    },
  };
}

/** A boolean that TOON shows as `yes` or `no`. */
export function yesNo<E>(get: (entity: E) => boolean): Field<E> {
  return field(get, (value) => value ? "yes" : "no");
}

/** A field that holds a time; see `when`. */
export function time<E>(get: (entity: E) => string | null | undefined): Field<E> {
  return field((entity: E) => when(get(entity)));
}

/** A field that holds a long text; see `clipped`. */
export function prose<E>(get: (entity: E) => string | null | undefined, limit: number): Field<E> {
  return field((entity: E) => clipped(get(entity) ?? "", limit));
}

/** Gives a field other names. */
export function aka<E>(base: Field<E>, ...aliases: string[]): Field<E> {
  return { ...base, aliases };
}

/** The name in `table` that a caller's spelling stands for: `createdAt`, `created_at`, `Created`. */
export function fieldName(table: Fields<never>, given: string): string | undefined {
  const plain = (name: string): string => name.trim().replace(/[_-]/g, "").toLowerCase();
  const wanted = plain(given);
  const names = Object.keys(table);
  return names.find((name) => plain(name) === wanted) ??
    names.find((name) => table[name].aliases?.some((alias) => plain(alias) === wanted)) ??
    names.find((name) => `${plain(name)}at` === wanted || plain(name) === `${wanted}at`);
}

/** An entity with its table. Nothing is computed until render asks. */
export class Row {
  constructor(
    readonly table: Fields<never>,
    readonly entity: unknown,
    readonly picks: readonly string[],
    /** The fields that can be had: without a repository, only the free ones. */
    readonly names: readonly string[],
    /** A field that cannot be seen is null, with a warning, unless the caller asked for it by name. */
    readonly value: (name: string, asked?: readonly string[]) => Value | Promise<Value>,
    readonly isFetched: (name: string) => boolean,
    readonly also: Data,
  ) {}
}

/**
 * Shows `picks` of an entity by default. Its fetched fields exist only if `repo` is given.
 * What is in `also` follows the picks, and survives `--only`. `explain` rewords a field's failure.
 */
export function row<E, T extends Fields<E>>(
  table: T & Fields<E>,
  entity: E,
  picks: readonly (keyof T & string)[],
  { repo, also = {}, isView, explain }: {
    repo?: Repo;
    also?: Data;
    isView?: boolean;
    explain?(thrown: unknown): never;
  } = {},
): Row {
  const isFetched = (name: string): boolean => {
    const { fetched = false } = table[name];
    return typeof fetched === "function" ? fetched(entity) : fetched;
  };
  const names = Object.keys(table).filter((name) => repo || !isFetched(name));
  const value = (name: string, askedWith: readonly string[] = [name]): Value | Promise<Value> => {
    const isAsked = askedWith.includes(name);
    const got = table[name].get(entity, repo as Repo, { isView, isAsked, askedWith });
    if (!repo || !(got instanceof Promise)) return got;
    const read = got.catch(explain);
    return isAsked ? read : orUnseen(repo.api, name, read);
  };
  return new Row(table, entity, picks, names, value, isFetched, also);
}

/** Other names by which a path or a program may reach the fields of a row. */
export interface Dialect {
  /** The field of `table` that a key stands for. */
  field(table: Fields<never>, key: string): string | undefined;
  /** Whether `.parent.key` is `.parent` itself, where that is a plain name. */
  isOwnName(parent: string, key: string): boolean;
}

/** A boolean that is usually false: typed in JSON, and elsewhere `yes` or left out. */
export function ifSo(is: boolean): Shown {
  return shown(is, is ? "yes" : undefined);
}
