import { follow, type Route } from "./dispatch.ts";
import type { Ask } from "./noun_routes.ts";

/** The route of a command line. A word that names nothing is an error, with what was meant. */
export async function route(given: readonly string[], ask?: Ask): Promise<Route> {
  const argv = given[0] === "help" ? ["--help", ...given.slice(1)] : given;
  const found = await follow(argv);
  if ("rest" in found) return found;
  const { unknownWord } = await import("./misspelt.ts");
  throw await unknownWord(argv, found, ask);
}
