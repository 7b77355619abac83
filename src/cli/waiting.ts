import { again, AxiError, type Host, type Look } from "../core/mod.ts";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 10_000;

/** A look that began just before the deadline gets this long to end. */
const GRACE_MS = 1500;

/** Calls `look` with back-off until it is done, or for `seconds`. */
export async function poll<T>(
  look: (pausedMs: number) => Promise<Look<T>>,
  seconds: number,
  host: Host,
  pause: (ms: number) => Promise<void>,
  firstPauseMs = FIRST_PAUSE_MS,
): Promise<T> {
  const start = host.now();
  let waiting = "an answer";
  const timeout = (): AxiError =>
    new AxiError("TIMEOUT", `Still waiting for ${waiting} after ${seconds} s`, [
      again([], "to wait on"),
    ]);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const overdue = new Promise<undefined>((resolve) =>
    timer = setTimeout(() => resolve(undefined), seconds * 1000 + GRACE_MS)
  );
  try {
    for (let ms = firstPauseMs, paused = 0;; ms = Math.min(ms * 1.5, LONGEST_PAUSE_MS)) {
      const seen = await Promise.race([look(paused), overdue]);
      if (seen && "done" in seen) return seen.done;
      waiting = seen?.waiting ?? waiting;
      const passed = host.now() - start;
      if (!seen || passed >= seconds * 1000) throw timeout();
      host.progress(`${Math.round(passed / 1000)} s: waiting for ${waiting}`);
      await pause(Math.min(seen.pauseMs ?? ms, seconds * 1000 - passed));
      paused += seen.pauseMs ?? ms;
    }
  } finally {
    clearTimeout(timer);
    host.progress("");
  }
}

/** Shows the time that a transfer has taken, and what has arrived of its file. */
export async function withProgress<T>(
  host: Host,
  what: string,
  file: string | undefined,
  transfer: Promise<T>,
): Promise<T> {
  const start = host.now();
  const timer = setInterval(() => {
    const size = file && host.files.info(file)?.size;
    const arrived = size ? `, ${(size / 2 ** 20).toFixed(1)} MB` : "";
    host.progress(`${Math.round((host.now() - start) / 1000)} s${arrived}: ${what}`);
  }, 250);
  try {
    return await transfer;
  } finally {
    clearInterval(timer);
    host.progress("");
  }
}
