export type Scalar = string | number | boolean | null;

export type Json = Scalar | readonly Json[] | { readonly [key: string]: Json | undefined };

/** Whether a value is an object with keys, not an array or null. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `Array.isArray` that also narrows read-only arrays. */
export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}
