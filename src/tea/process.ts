const SIGNALS = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;

/** After a signal, the call has this long to say what became of its writes. */
const LAST_WORDS_MS = 1000;

/** Writes all of a text to stdout or stderr. A closed pipe is quiet. */
export function print(output: string | Uint8Array, stream: "stdout" | "stderr" = "stdout"): void {
  const buffer = new Uint8Array(1 << 16);
  const [text, first] = typeof output === "string" ? [output, buffer.subarray(0, 0)] : ["", output];
  for (let done = 0, bytes = first; done < text.length || bytes.length;) {
    if (!bytes.length) {
      const piece = text.slice(done, done + buffer.length);
      const { read, written } = new TextEncoder().encodeInto(piece, buffer);
      [done, bytes] = [done + read, buffer.subarray(0, written)];
    }
    try {
      bytes = bytes.subarray(Deno[stream].writeSync(bytes));
    } catch (thrown) {
      // A pipe that its other end made non-blocking is only full.
      if (!/WouldBlock|os error (11|35)\b/.test(String(thrown))) return;
    }
  }
}

/** Runs the program, and exits with its code, or with the shell's code for a signal. */
export async function exitWith(program: (signal: AbortSignal) => Promise<number>): Promise<never> {
  const stop = new AbortController();
  for (const [name, code] of Object.entries(SIGNALS)) {
    if (Deno.build.os === "windows" && name !== "SIGINT") continue;
    Deno.addSignalListener(name as keyof typeof SIGNALS, () => {
      stop.abort(code);
      setTimeout(() => Deno.exit(code), LAST_WORDS_MS);
    });
  }
  const code = await program(stop.signal);
  return Deno.exit(stop.signal.aborted ? stop.signal.reason : code);
}
