import { AxiError } from "./error.ts";

/** The names of the fields in which something is not as wanted. */
export function differences<T extends object>(stored: T, wanted: Partial<NoInfer<T>>): string[] {
  return Object.entries(wanted)
    .filter(([key, value]) => value !== undefined && stored[key as keyof T] !== value)
    .map(([key]) => key);
}

/** Judges a write by its reply. `what` is such as `the label "bug"`. */
export function checkStored<T extends object>(
  what: string,
  stored: T,
  wanted: Partial<NoInfer<T>>,
): void {
  const lost = differences(stored, wanted).join(", ");
  if (lost) throw new AxiError("UNKNOWN", `Gitea stored ${what} with another ${lost}`);
}
