import type { Hint } from "./hint.ts";

export type ErrorCode =
  | "VALIDATION_ERROR"
  | "AUTH_REQUIRED"
  | "FORBIDDEN"
  | "REPO_NOT_FOUND"
  | "NOT_FOUND"
  | "CONFLICT"
  | "RATE_LIMITED"
  | "NETWORK_ERROR"
  | "TIMEOUT"
  | "OUTCOME_UNKNOWN"
  | "NOT_SUPPORTED"
  | "TEA_NOT_INSTALLED"
  | "TEA_TOO_OLD"
  | "UNKNOWN";

/** What is known of the request that failed. */
export interface Failure {
  /** The HTTP status, where the server answered. */
  status?: number;
  /** The server's own words, or tea's. */
  said: string;
  /** The cause is that the repository has this part turned off, or hides it from the caller. */
  isOff?: boolean;
}

/** Every failure that tea-axi reports. `failure` is set where a request was the cause. */
export class AxiError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly help: readonly Hint[] = [],
    readonly failure?: Failure,
  ) {
    super(message);
  }
}

/** A qualifier of a search that tea-axi's own lists do not take. The gh face may. */
export class UnknownQualifier extends AxiError {
  constructor(typed: string, known: Hint) {
    super("VALIDATION_ERROR", `The search cannot apply ${typed}`, [known]);
  }
}

/** A signal, or the caller, has stopped the call. */
export function interrupted(): AxiError {
  return new AxiError("UNKNOWN", "Interrupted");
}

/** A bad flag, value or name: exit 2. */
export function invalid(message: string, ...help: Hint[]): AxiError {
  return new AxiError("VALIDATION_ERROR", message, help);
}

/** What `look` gives, or undefined where it throws. */
export function unlessThrown<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** Turns whatever was thrown into an error of the contract. */
export function asAxiError(thrown: unknown): AxiError {
  if (thrown instanceof AxiError) return thrown;
  return new AxiError("UNKNOWN", thrown instanceof Error ? thrown.message : String(thrown));
}

/** Whether the server answered with one of these statuses. */
export function hasStatus(thrown: unknown, ...statuses: number[]): thrown is AxiError {
  return thrown instanceof AxiError && statuses.includes(thrown.failure?.status ?? 0);
}

/** Whether the server lacks the very thing that was asked for, and not its repository or route. */
export function isMissing(thrown: unknown): thrown is AxiError {
  return hasStatus(thrown, 404) && thrown.code === "NOT_FOUND";
}

/** Quotes a caller's or a server's text for a message, shortened where it is long. */
export function quoted(text: string): string {
  const chars = Array.from(text.slice(0, 200));
  return `"${chars.length > 80 ? `${chars.slice(0, 80).join("")}...` : text}"`;
}
