import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

// Usage: mcp_call.ts <tea-axi> [<tool> <arguments as JSON>]
// Prints what an MCP host would show its model: the result of one call, or else the list of tools.

const [program, name, input = "{}"] = Deno.args;
const client = new Client({ name: "cold-trial", version: "1" });
await client.connect(
  new StdioClientTransport({ command: program, args: ["mcp"], env: Deno.env.toObject() }),
);
if (name) {
  const { content } = await client.callTool({ name, arguments: JSON.parse(input) });
  console.log(content[0].text.trimEnd());
} else {
  const { tools } = await client.listTools();
  const shown = tools.map(({ name, description, inputSchema }) =>
    JSON.stringify({ name, description, inputSchema })
  );
  console.log([client.getInstructions(), ...shown].join("\n"));
}
await client.close();
