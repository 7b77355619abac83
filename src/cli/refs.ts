import { type Command, type Context, mayBeLocal } from "../core/mod.ts";

/** Gives a verb its refs as the server knows them. Most mean the same there, and load no code. */
export async function withServerRefs(
  { args, flags }: Command,
  values: Record<string, unknown>,
  context: Context,
): Promise<Record<string, unknown>> {
  const found = Object.entries({ ...args, ...flags }).map(async ([key, { ref }]) => {
    if (!ref || !mayBeLocal(JSON.stringify(values[key] ?? ""))) return [];
    const { onServer } = await import("../domain/targets/ref.ts");
    return [[key, await onServer(context, ref, values[key])]];
  });
  return { ...values, ...Object.fromEntries((await Promise.all(found)).flat()) };
}
