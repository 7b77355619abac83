import { runTea } from "../run_tea.ts";
import type { Exit, Runner } from "../runner.ts";

/** Whether the installed tea has `api -d`, as all from 0.15 on do. One process shares this among all its calls. */
export class DataSupport {
  #known: boolean | undefined;
  #trial: Promise<unknown> | undefined;

  /** Only one spawn at a time finds out. */
  async #once<T>(learn: () => Promise<T>, known: (has: boolean) => T | Promise<T>): Promise<T> {
    while (this.#known === undefined && this.#trial) await this.#trial;
    if (this.#known !== undefined) return await known(this.#known);
    const trial = learn();
    this.#trial = trial.catch(() => {}).then(() => this.#trial = undefined);
    return await trial;
  }

  /** Asks tea's help, for when the answer is wanted before anything is sent. */
  ask(runner: Runner): Promise<boolean> {
    return this.#once(async () => {
      const { exit, stdout } = await runTea(runner, ["api", "--help"], 10);
      const has = stdout.includes("--data");
      if (exit.code === 0) this.#known = has;
      return has;
    }, (has) => has);
  }

  /** Sends with `-d`. Undefined means that tea lacks it, and that nothing was sent. */
  attempt<T extends { exit: Exit }>(send: () => Promise<T>): Promise<T | undefined> {
    return this.#once(async () => {
      const sent = await send();
      const lacks = sent.exit.stderr.includes("flag provided but not defined: -d");
      if (!sent.exit.stopped) this.#known = !lacks;
      return lacks ? undefined : sent;
    }, (has) => has ? send() : undefined);
  }
}
