import type { Api } from "./api.ts";
import { AxiError, hasStatus } from "./error.ts";

/** The read, or `fallback` where the server answers with one of these statuses. */
export function unlessStatus<T, F>(
  read: Promise<T>,
  statuses: number[],
  fallback: F,
): Promise<T | F> {
  return read.catch((thrown) => hasStatus(thrown, ...statuses) ? fallback : Promise.reject(thrown));
}

/** The read, or `fallback` where the token may not make it and the answer does not depend on it. */
export function unlessForbidden<T, F>(read: Promise<T>, fallback: F): Promise<T | F> {
  return unlessStatus(read, [403], fallback);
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
