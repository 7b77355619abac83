import { again, AxiError, type Context, hasStatus, type Look } from "../../core/mod.ts";
import { type Cursor, spellCursor } from "./cursor.ts";

/** In a wait's first minute an answer is likely, so it looks this often. */
const EAGER = { forMs: 60_000, pauseMs: 2500 };
/** After that each request earns this much pause, which keeps a minute under 20 of them. */
const PAUSE_MS_A_REQUEST = 4000;

/** Whether a server that is restarting, or overloaded, would fail in this way. */
function isOutage(thrown: unknown): thrown is AxiError {
  return thrown instanceof AxiError &&
    (["NETWORK_ERROR", "TIMEOUT", "RATE_LIMITED"].includes(thrown.code) || hasStatus(thrown, 500));
}

/**
 * Waits for what people do, which may take hours: it spares the server, and outlives its restart.
 * A wait that runs out names the cursor `from`, unless that is the one that was typed.
 */
export async function patiently<T>(
  { api, host, poll }: Context,
  look: () => Promise<Look<T>>,
  from: Cursor | undefined,
): Promise<T> {
  const start = host.now();
  let looks = 0;
  try {
    return await poll<T>(async () => {
      const before = api.requestCount();
      const seen = await look().catch((thrown): Look<T> => {
        if (!looks || !isOutage(thrown)) throw thrown;
        return { waiting: `the server (${thrown.message})` };
      });
      looks++;
      const spent = Math.max(1, api.requestCount() - before);
      const isEager = host.now() - start < EAGER.forMs;
      return { ...seen, pauseMs: isEager ? EAGER.pauseMs : spent * PAUSE_MS_A_REQUEST };
    });
  } catch (thrown) {
    if (!from || !(thrown instanceof AxiError) || thrown.code !== "TIMEOUT") throw thrown;
    throw new AxiError("TIMEOUT", thrown.message, [
      again(["--since", spellCursor(from)], "to wait on"),
    ]);
  }
}
