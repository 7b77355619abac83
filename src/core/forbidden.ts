import type { Api } from "./api.ts";
import { AxiError, hasStatus } from "./error.ts";

/** The read, or `fallback` where the token may not make it and the answer does not depend on it. */
export async function unlessForbidden<T, F>(read: Promise<T>, fallback: F): Promise<T | F> {
  try {
    return await read;
  } catch (thrown) {
    if (hasStatus(thrown, 403)) return fallback;
    throw thrown;
  }
}

/**
 * Reads a part that a verb can do without. Where the login may not see it, or the repository has
 * it turned off, this gives undefined, and the answer gets a warning that names `part`.
 */
export async function ifVisible<T>(
  api: Api,
  part: string,
  read: Promise<T>,
): Promise<T | undefined> {
  try {
    return await read;
  } catch (thrown) {
    if (!(thrown instanceof AxiError) || !(thrown.code === "FORBIDDEN" || thrown.failure?.isOff)) {
      throw thrown;
    }
    api.warn(`Could not see ${part}: ${thrown.message}`);
    return undefined;
  }
}
