import { type Context, mayBeLocal, type Params } from "../../core/mod.ts";

/** Gives parameters' refs as the server knows them. Most mean the same there, and load no code. */
export async function withServerRefs(
  params: Params,
  values: Record<string, unknown>,
  context: Context,
): Promise<Record<string, unknown>> {
  const found = Object.entries(params).map(async ([key, { ref }]) => {
    if (!ref || !mayBeLocal(JSON.stringify(values[key] ?? ""))) return [];
    const { onServer } = await import("./ref.ts");
    return [[key, await onServer(context, ref, values[key])]];
  });
  return { ...values, ...Object.fromEntries((await Promise.all(found)).flat()) };
}
