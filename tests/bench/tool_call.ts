import { follow } from "../../src/cli/dispatch.ts";
import { splitFor } from "../../src/cli/input.ts";
import { nouns } from "../../src/commands/mod.ts";
import { toolName } from "../../src/surfaces/mcp/tools.ts";

/** A command line as the MCP call that means the same, where there is one. */
export async function toolCall(argv, stdin) {
  const { words: [noun = "", ...verb], command, rest } = await follow(argv);
  if (!(noun in nouns) || command.unsupported) return undefined;
  const { flags, positionals } = splitFor(rest, command);
  const input = verb.length ? { action: verb.join("_") } : {};
  for (const [key, { schema }] of Object.entries(command.args ?? {})) {
    input[key] = schema.type === "array" ? positionals.splice(0) : positionals.shift();
  }
  for (const [key, { values, files }] of flags) input[key] = files.length ? stdin : values;
  if (noun === "secret" && stdin) input.body = stdin.trimEnd();
  return { name: toolName(noun), arguments: input };
}
