import type { Answer } from "../answer.ts";
import type { AxiError } from "../error.ts";
import type { Reference } from "../flags/param.ts";
import type { Write } from "./write.ts";

type Replies<W extends readonly unknown[]> = {
  -readonly [K in keyof W]: W[K] extends infer One
    ? One extends { readonly reply?: infer T } ? T : undefined
    : never;
};

/** Writes to send in order, and what to make of their replies. */
export interface Plan {
  writes: readonly (Write | undefined)[];
  judge(replies: unknown[], twinned: boolean): Outcome | Promise<Outcome>;
  refused?(error: AxiError, write: Write): Outcome | Promise<Outcome>;
  /** Writes that the judge will ask for. A dry run shows them, and a failure names them as not tried. */
  later?: readonly Write[];
  /** The same for the writes that end a chain of plans. They stay not tried until one has them. */
  last?: readonly Write[];
  /** For `--dry-run`: a refusal that a real call leaves to Gitea, to spare the reads. */
  foresee?(): Promise<AxiError | undefined>;
  /** For `--dry-run`: the warnings that are known before the writes. */
  warnings?: readonly string[];
}

/** One job for each target. They run side by side, and each becomes a row of `block`. */
export interface Batch<O> {
  block: string;
  /** The column that names a target in the row of a failure. */
  key: string;
  /** The jobs run one after another instead, and the first failure ends them. */
  inOrder?: boolean;
  /** The stage of each job, from 0. A job starts once those of lower stages have ended. */
  stages?: readonly number[];
  jobs: readonly { target: string | number; run(): O | Promise<O> }[];
}

/** What a `read` verb returns. */
export type Reading = Answer | Batch<Answer>;

/** What any other verb returns. */
export type Outcome = Answer | Plan | Batch<Outcome>;

/**
 * Asks for writes. `judge` gets their replies, with undefined for a write that was left out, and
 * whether one of them is an earlier twin. It may return a further plan.
 * `refused` gets an error that the server answered a write with.
 */
export function plan<const W extends readonly (Write | undefined)[]>(
  writes: W,
  judge: (replies: Replies<W>, twinned: boolean) => Outcome | Promise<Outcome>,
  refused?: Plan["refused"],
): Plan {
  return { writes, judge: judge as Plan["judge"], refused };
}

/** Does `run` for every target. One target answers as itself; several answer with a row each. */
export function each<T extends string | number | Reference, O>(
  block: string,
  targets: readonly T[],
  run: (target: T) => O | Promise<O>,
  key = "number",
): Batch<O> {
  const labelled = new Map(targets.map((one) => [typeof one === "object" ? one.label : one, one]));
  const jobs = [...labelled].map(([target, one]) => ({ target, run: () => run(one) }));
  return { block, key, jobs: jobs as Batch<O>["jobs"] };
}
