import { nouns as giteaNouns } from "../commands/mod.ts";
import type { Command, Lazy, Noun, Registry } from "../core/mod.ts";

/** A noun that is a command by itself. */
function alone(summary: string, load: Lazy<Command>): Lazy<Noun> {
  return () => Promise.resolve({ default: { summary, verbs: { "": load } } });
}

/** Every noun of the program. The empty one is the dashboard. */
export const nouns: Registry = {
  ...giteaNouns,
  setup: () => import("./setup/mod.ts"),
  hook: alone("Start-up context", () => import("./hook.ts")),
  mcp: alone("MCP server", () => import("./mcp/mcp.ts")),
  completion: () => import("./completion/mod.ts"),
};
