import {
  type Answer,
  asAxiError,
  AxiError,
  type Batch,
  interrupted,
  type Outcome,
  type Plan,
  type RequestWrite,
  type Write,
} from "../core/mod.ts";
import { runJobs, tabulate } from "./batch.ts";
import { checkReach } from "./confine.ts";
import type { Session } from "./session.ts";
import { checkWrite } from "./tokens.ts";
import { withProgress } from "./waiting.ts";

const named = (writes: readonly Write[]): string => writes.map(({ what }) => what).join("; ");

/** An error that came after some writes, with both halves named. */
function partial(error: AxiError, done: readonly Write[], undone: readonly Write[]): AxiError {
  if (!done.length && !undone.length) return error;
  const parts = [
    error.message.replace(/\.$/, ""),
    done.length && `Done: ${named(done)}`,
    undone.length && `Not tried: ${named(undone)}`,
  ];
  const help = error.help.filter(({ kind }) => !done.length || kind !== "again");
  return new AxiError(error.code, parts.filter(Boolean).join(". "), help, error.failure);
}

/** An error of a judge, which may be its verdict, or a failure to find out. */
function afterWrites(thrown: unknown, done: readonly Write[]): AxiError {
  const error = asAxiError(thrown);
  const last = done.at(-1);
  if (!last) return error;
  const isVerdict = thrown instanceof AxiError && !error.failure &&
    error.message !== interrupted().message;
  if (isVerdict) {
    const message = done.length > 1 ? `${error.message}. Sent: ${named(done)}` : error.message;
    return new AxiError(error.code, message, error.help.length ? error.help : [last.check]);
  }
  const message = `The server accepted the request to ${
    named(done)
  }, but what followed failed: ${error.message}`;
  return new AxiError("OUTCOME_UNKNOWN", message, [last.check], error.failure);
}

/** Turns what a verb returns into its answer. This is the only place from which a write is sent. */
export class Executor {
  /** The writes that the server has accepted. */
  readonly done: Write[] = [];
  /** Whether the answer has an error in place of some target's row. */
  hasFailedTarget = false;
  readonly #withheld: Write[] = [];

  constructor(readonly session: Session) {}

  /** Whether the answer is that of a dry run. */
  get hasWithheld(): boolean {
    return this.#withheld.length > 0;
  }

  async answer(outcome: Outcome): Promise<Answer> {
    const answer = await this.#settle(outcome, []);
    if (!this.hasWithheld) return answer;
    return (await import("./dry_run.ts")).dryRunAnswer(this.#withheld, answer);
  }

  /** An error in showing the answer, which must not hide the writes. */
  afterAnswer(error: AxiError): AxiError {
    const message = `${error.message}, but the write happened: ${named(this.done)}`;
    return this.done.length ? new AxiError(error.code, message, error.help) : error;
  }

  async #settle(outcome: Outcome, earlier: readonly Write[], last?: Plan["last"]): Promise<Answer> {
    if ("writes" in outcome) return await this.#plan({ last, ...outcome }, earlier);
    return "jobs" in outcome ? await this.#batch(outcome, earlier) : outcome;
  }

  async #batch(batch: Batch<Outcome>, earlier: readonly Write[]): Promise<Answer> {
    const single = batch.jobs.length === 1;
    const attempt = async ({ run }: Batch<Outcome>["jobs"][number]): Promise<Answer | AxiError> => {
      try {
        const outcome = await Promise.resolve().then(run).catch((thrown) => {
          throw partial(asAxiError(thrown), single ? earlier : [], []);
        });
        return await this.#settle(outcome, single ? earlier : []);
      } catch (thrown) {
        if (single) throw thrown;
        this.hasFailedTarget = true;
        return asAxiError(thrown);
      }
    };
    const results = await runJobs(batch, attempt);
    if (single) return results[0] as Answer;
    try {
      return tabulate(batch, results);
    } catch (thrown) {
      throw partial(asAxiError(thrown), earlier, []);
    }
  }

  #send(write: Write): Promise<unknown> {
    const sent = this.session.writer.send(write);
    const file = "method" in write ? write.output : undefined;
    return write.slow ? withProgress(this.session.host, write.what, file, sent) : sent;
  }

  /** Notes the writes of a dry run, and goes on to later ones where stand-ins for replies allow. */
  async #withhold(real: readonly Write[], plan: Plan): Promise<Answer> {
    const { writes, judge, foresee, warnings = [] } = plan;
    this.#withheld.push(...real);
    const [refusal, unsent] = await Promise.all([foresee?.(), this.session.writer.refusalOf(real)]);
    const later: Answer = real.every(({ standIn }) => standIn)
      ? await this.#settle(await judge(writes.map((write) => write?.standIn), false), [])
      : { data: {} };
    const refused = [
      ...refusal ? [`The server would refuse. ${refusal.message}`] : [],
      ...unsent ? [`The call would fail. ${unsent.message}`] : [],
    ];
    return { ...later, warnings: [...new Set([...refused, ...warnings, ...later.warnings ?? []])] };
  }

  /** Holds a reply to what its write expects. Gives the earlier twin, if there is one. */
  async #verify(write: Write, reply: unknown): Promise<unknown> {
    const { expects, twins } = write as RequestWrite<unknown>;
    const unmet = await expects.unmet(reply);
    if (unmet.length) {
      const message = `The server accepted the request to ${write.what}, but did not apply: `;
      throw new AxiError("UNKNOWN", message + unmet.join(", "));
    }
    const earlier = await twins?.earlier(reply);
    if (earlier) await this.#send(twins!.undo(reply));
    return earlier;
  }

  async #plan(plan: Plan, earlier: readonly Write[]): Promise<Answer> {
    const { writes, judge, refused } = plan;
    const { writer, writesForbidden, input } = this.session;
    const real = writes.filter((write) => write !== undefined);
    const last = plan.last?.filter((write) => !real.includes(write)) ?? [];
    const later = [...plan.later ?? [], ...last];
    const all = [...real, ...later];
    if (all.length && writesForbidden) throw writesForbidden;
    for (const write of all) {
      checkWrite(write, this.session.config().tokens);
      if ("method" in write && write.output) checkReach(this.session.host, write.output);
    }
    if (all.length && input.globals.dryRun) return await this.#withhold(all, plan);

    const done = [...earlier];
    const replies = new Map<Write | undefined, unknown>();
    let twinned = false;
    let next: Outcome | undefined;
    try {
      // The first write fails by itself, with nothing sent.
      const unsent = all.length > 1 && await writer.refusalOf(all.slice(1));
      if (unsent) throw unsent;
    } catch (thrown) {
      throw partial(asAxiError(thrown), done, []);
    }
    for (const [at, write] of real.entries()) {
      const untried = all.slice(at + 1);
      try {
        replies.set(write, await this.#send(write));
      } catch (thrown) {
        const error = asAxiError(thrown);
        try {
          if (!refused || !error.failure?.status) throw error;
          next = await refused(error, write);
          break;
        } catch (final) {
          throw partial(asAxiError(final), done, untried);
        }
      }
      done.push(write);
      this.done.push(write);
      const twin = await this.#verify(write, replies.get(write)).catch((thrown) => {
        throw partial(afterWrites(thrown, done), [], untried);
      });
      if (twin) replies.set(write, twin);
      twinned ||= Boolean(twin);
    }
    try {
      next ??= await judge(writes.map((write) => replies.get(write)), twinned);
    } catch (thrown) {
      throw partial(afterWrites(thrown, done), [], later);
    }
    return await this.#settle(next, done, last);
  }
}
