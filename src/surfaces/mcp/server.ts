import { Server } from "@modelcontextprotocol/sdk/server";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  RootsListChangedNotificationSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { fileURLToPath } from "node:url";
import { asAxiError, PROGRAM, type Program, type Result, VERSION } from "../../core/mod.ts";
import { type Call, callOf } from "./call.ts";
import { INSTRUCTIONS, listTools } from "./tools.ts";
import { LineTransport } from "./transport.ts";

/**
 * The envelope goes in `_meta`, which hosts keep from the model. Given `structuredContent`, Claude
 * Code, Codex and OpenCode would show its JSON in place of the shorter text.
 */
function toolResult(result: Result, call?: Call): CallToolResult {
  return {
    // A value and its warnings are kept apart.
    content: [result.stdout, result.stderr].filter((text, at) => text || (!at && !result.stderr))
      .map((text) => ({ type: "text", text })),
    isError: result.code !== 0,
    _meta: {
      command: call && [PROGRAM, ...call.shown],
      parsed: result.data,
      actionClass: result.action ?? call?.action,
      warnings: result.warnings,
      nextSuggested: result.help,
      fullOutputPath: result.file,
    },
  };
}

/** A client that does not name its roots within this time has none. */
const ROOTS_MS = 5000;

/** The folders that the client says it works in. */
async function rootsOf(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  try {
    const { roots } = await server.listRoots(undefined, { timeout: ROOTS_MS });
    return roots.map(({ uri }) => fileURLToPath(uri));
  } catch {
    return [];
  }
}

/** Answers an MCP client until it closes `stdin`. */
export async function serve(
  stdin: ReadableStream<Uint8Array>,
  print: (text: string) => void,
  program: Program,
  readOnly: boolean,
): Promise<void> {
  const server = new Server(
    { name: PROGRAM, version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  let roots: Promise<string[]> | undefined;
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => roots = undefined);
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: await listTools(readOnly),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    let call: Call;
    try {
      call = await callOf(params.name, params.arguments ?? {});
    } catch (thrown) {
      return toolResult(program.fail(asAxiError(thrown)));
    }
    const progressToken = params._meta?.progressToken;
    let steps = 0;
    const progress = (message: string): void => {
      if (progressToken === undefined || !message) return;
      const params = { progressToken, progress: ++steps, message };
      extra.sendNotification({ method: "notifications/progress", params });
    };
    const { argv, piped } = call;
    const stdin = piped === undefined ? undefined : new Blob([piped]).stream();
    const limits = { readOnly, roots: await (roots ??= rootsOf(server)) };
    return toolResult(
      await program.run(argv, { signal: extra.signal, progress, stdin, limits }),
      call,
    );
  });
  const transport = new LineTransport(print);
  await server.connect(transport);
  await transport.listen(stdin, program.signal);
  await server.close();
}
