import type { OldTeaOptions } from "../compat/old_tea.ts";
import type { Endpoint, RequestOptions } from "../endpoint.ts";
import type { AxiError } from "../error.ts";
import type { Expectation } from "./expectation.ts";
import type { Hint } from "../hint.ts";
import type { Json } from "../text/json.ts";
import type { RepoName } from "../flags/param.ts";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** A request's JSON. Keys that are `undefined` are left out. */
export type Body = { readonly [key: string]: Json | undefined } | readonly Json[];

/** One of tea's own commands. `--login` is put between `command` and `args`. */
export interface TeaCommand {
  command: readonly string[];
  args: readonly string[];
  cwd?: string;
  env?: Readonly<Record<string, string>>;
  /** How to run it again, after a complaint which shows that this tea did nothing. */
  otherwise?: Pick<TeaCommand, "args" | "env"> & { when: RegExp };
}

/** How to end with one thing where two callers make it at once and the server allows both. */
export interface Twins<T> {
  /** The same thing, if another call made it before this one. */
  earlier(made: T): Promise<T | undefined>;
  /** The write that takes this call's own away again. */
  undo(made: T): Write;
}

interface Described<T> {
  expects: Expectation<T>;
  /** The judge then gets the earlier twin in place of the reply. */
  twins?: Twins<T>;
  /** A made-up reply, with which a dry run goes on to the writes that depend on this one. */
  standIn?: Partial<T>;
  /** What the write does, to follow "could not": `close #12`. */
  what: string;
  /** The command that shows whether it happened, for when its answer is lost. */
  check: Hint;
  /** A transfer, which gets 10 minutes by default and shows progress. */
  slow?: boolean;
}

export interface WriteOptions<T>
  extends Described<T>, RequestOptions, OldTeaOptions<TeaCommand, Write, T> {
  /** The keys of the body whose values are never shown, nor put in a URL or an argument. */
  secrets?: readonly string[];
  /** What the body holds compressed, as Base64, so that it too is searched for tokens. */
  packed?: readonly string[];

  /** An absolute path to which tea writes the reply. */
  output?: string;
  /** Hands the judge the `Reply` as it came, in place of its JSON. */
  raw?: boolean;
}

/** A request that changes something. Its reply is a `T`. */
export interface RequestWrite<T> extends WriteOptions<T> {
  method: Method;
  /** Below the repository, where `repo` is set. */
  endpoint: Endpoint;
  repo?: RepoName;
  body: Body | undefined;
  readonly reply?: T;
}

/** A change that only one of tea's own commands can make. Its reply is what tea printed. */
export interface TeaWrite extends Described<string>, TeaCommand {
  /** The error for a complaint of tea's which shows that it did nothing. */
  refusal?(said: string): AxiError | undefined;
  readonly reply?: string;
}

export type Write<T = unknown> = RequestWrite<T> | (TeaWrite & { readonly reply?: T });

/** For `Twins.earlier`: the first that was made of those that are `same`, unless it is `made`. */
export function firstOf<T extends { id: number }>(
  all: readonly T[],
  made: T,
  same: (one: T) => boolean,
): T | undefined {
  return all.filter((one) => one.id < made.id && same(one)).sort((a, b) => a.id - b.id)[0];
}
