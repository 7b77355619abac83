import type { Api } from "./api.ts";
import { AxiError, type Failure, hasStatus } from "./error.ts";
import { fix, type Hint } from "./hint.ts";
import { isRecord } from "./text/json.ts";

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

/** A part that nobody can see, since the server has not kept it. */
export class NotKept extends AxiError {
  constructor(message: string, ...help: Hint[]) {
    super("NOT_SUPPORTED", message, help);
  }
}

/** Whether a read failed because the login may not see that part, or it is off or was not kept. */
export function isUnseen(thrown: unknown): thrown is AxiError {
  return thrown instanceof AxiError &&
    (thrown.code === "FORBIDDEN" || Boolean(thrown.failure?.isOff) || thrown instanceof NotKept);
}

/**
 * Reads a part that a verb can do without. Where it cannot be seen, the answer gets a warning that
 * names `part`, and this gives undefined, or what `instead` makes of the refusal.
 */
export async function ifVisible<T, U = undefined>(
  api: Api,
  part: string,
  read: Promise<T>,
  instead?: (refusal: AxiError) => U,
): Promise<T | U> {
  try {
    return await read;
  } catch (thrown) {
    if (!isUnseen(thrown)) throw thrown;
    api.warn(`Could not see ${part}: ${thrown.message}`);
    return instead?.(thrown) as U;
  }
}

/** The parts of a repository that can be turned off, with their titles. */
const UNIT_TITLES = {
  pull_requests: "Pull requests",
  issues: "Issues",
  releases: "Releases",
  actions: "Actions",
  wiki: "Wiki pages",
} as const;

export type Unit = keyof typeof UNIT_TITLES;

/** The error for a part that a repository has turned off or keeps elsewhere, if it does. */
export function unitOff(repository: object, unit: Unit, failure?: Failure): AxiError | undefined {
  const about = repository as Record<string, unknown>;
  const name = String(about.full_name);
  const refusal = (message: string, ...help: Hint[]): AxiError =>
    new AxiError("NOT_SUPPORTED", message, help, failure && { ...failure, isOff: true });
  const key = `external_${unit === "issues" ? "tracker" : unit}`;
  const other = about[key];
  if (isRecord(other)) {
    return refusal(`${name} keeps its ${unit} elsewhere: ${other[`${key}_url`]}`);
  }
  if (about[`has_${unit}`] !== false) return undefined;
  const turnOn = fix(["repo", "edit", `--enable-${unit.replace("_", "-")}`, "-r", name]);
  return refusal(`${UNIT_TITLES[unit]} are turned off in ${name}`, turnOn);
}
