import { Server } from "@modelcontextprotocol/sdk/server";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import {
  asAxiError,
  type Context,
  isReadOnly,
  type Place,
  PROGRAM,
  type Program,
  type Result,
  VERSION,
} from "../../core/mod.ts";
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

/** Answers an MCP client until it closes `stdin`. `repo` and `login` are for calls that name none. */
export async function serve(
  stdin: ReadableStream<Uint8Array>,
  host: Context["host"],
  program: Program,
  { repo, login }: { repo?: Place; login?: string },
): Promise<void> {
  const server = new Server(
    { name: PROGRAM, version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: await listTools(isReadOnly(host)),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    let call: Call;
    try {
      call = await callOf(params.name, params.arguments ?? {}, login);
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
    return toolResult(
      await program.run(argv, { signal: extra.signal, progress, stdin, repo }),
      call,
    );
  });
  const transport = new LineTransport(host.print);
  await server.connect(transport);
  await transport.listen(stdin, program.signal);
  await server.close();
}
