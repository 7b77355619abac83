import pLimit from "p-limit";
import { type Host, interrupted, type TeaCall } from "../core/mod.ts";

const SIDE_BY_SIDE = 8;

/** How one run of tea ended. */
export interface Exit {
  code: number;
  stderr: string;
  /** Why tea-axi ended it, if it did. `unsent` means that it never started. */
  stopped?: "deadline" | "signal" | "unsent";
  /** The time that it was allowed, in all. */
  seconds: number;
}

/** The time of one request, which its retries share. It runs from the first spawn. */
export interface Budget {
  seconds: number;
  endsAt?: number;
}

/** Runs tea for one call of tea-axi: a few at a time, and none past its deadline. */
export class Runner {
  readonly #queue = pLimit(SIDE_BY_SIDE);
  readonly #end = new AbortController();
  readonly #running = new Map<AbortController, Promise<unknown>>();
  #timeouts = 0;

  constructor(readonly host: Host) {
    if (host.signal.aborted) this.#stop();
    host.signal.addEventListener("abort", this.#stop);
  }

  /** Aborted when the caller gives up, or the call is over. */
  get signal(): AbortSignal {
    return this.#end.signal;
  }

  readonly #stop = (): void => {
    this.#end.abort();
    for (const child of this.#running.keys()) child.abort("signal");
  };

  /** Ends what is still running, such as a read whose answer turned out not to be needed. */
  async close(): Promise<void> {
    this.host.signal.removeEventListener("abort", this.#stop);
    this.#stop();
    await Promise.allSettled(this.#running.values());
  }

  /** If `onStdout` throws, tea is ended and the error is passed on. */
  run(call: Omit<TeaCall, "signal">, budget: Budget): Promise<Exit> {
    const timeouts = this.#timeouts;
    const { seconds } = budget;
    return this.#queue(async (): Promise<Exit> => {
      if (this.signal.aborted) throw interrupted();
      // Whatever queued behind a request that timed out would only wait as long again.
      if (this.#timeouts > timeouts) return { code: 1, stderr: "", stopped: "unsent", seconds };
      const child = new AbortController();
      const onStdout = (chunk: Uint8Array): void => {
        try {
          call.onStdout(chunk);
        } catch (thrown) {
          child.abort(thrown);
        }
      };
      budget.endsAt ??= Date.now() + seconds * 1000;
      const timer = setTimeout(() => child.abort("deadline"), budget.endsAt - Date.now());
      try {
        const running = this.host.tea({ ...call, onStdout, signal: child.signal });
        this.#running.set(child, running);
        const exit = await running;
        const stopped = child.signal.reason;
        if (stopped instanceof Error) throw stopped;
        if (stopped === "deadline") this.#timeouts++;
        return { ...exit, stopped, seconds };
      } finally {
        clearTimeout(timer);
        this.#running.delete(child);
      }
    });
  }
}
