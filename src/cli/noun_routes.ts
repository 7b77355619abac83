import { globalFlags, type Hint, hint, note, type Result, slot } from "../core/mod.ts";
import { splitArgv } from "./argv.ts";

/** Runs another command line of the same host. */
export type Ask = (argv: readonly string[]) => Promise<Result>;

const MOST_ROUTES = 8;

/** The server's routes for a word that is no noun, as help. Where it cannot be asked, there are none. */
export async function routesForNoun(
  word: string,
  argv: readonly string[],
  ask: Ask,
): Promise<Hint[]> {
  const { flags } = splitArgv(argv, globalFlags);
  const server = ["login", "hostname", "remote"].flatMap((key) =>
    flags.get(key)?.values.map((value) => `--${key}=${value}`) ?? []
  );
  const { code, data } = await ask(["api", `--find=${word}`, "--json", "--timeout=5", ...server]);
  if (code !== 0) return [];
  const { routes, total } = data as unknown as { routes: Record<string, string>[]; total: number };
  if (!total) return [];
  return [
    hint(
      ["api", slot("method"), slot("path"), ...server],
      "with one of these routes; --describe shows its fields",
    ),
    ...routes.slice(0, MOST_ROUTES).map(({ method, path, summary }) =>
      note(`${method} ${path}: ${summary}`)
    ),
    ...total > MOST_ROUTES
      ? [hint(["api", "--find", word, "--full", ...server], `for all ${total}`)]
      : [],
  ];
}
