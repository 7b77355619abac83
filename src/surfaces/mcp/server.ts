import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  inputResponse,
  type Root,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { fileURLToPath } from "node:url";
import {
  asAxiError,
  isRecord,
  PROGRAM,
  type Program,
  type Result,
  unlessThrown,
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

/** A client that does not name its roots within this time has none. */
const ROOTS_MS = 5000;

function foldersOf(roots: readonly Root[]): string[] {
  return unlessThrown(() => roots.map(({ uri }) => fileURLToPath(uri))) ?? [];
}

/** The folders that a client of a revision before 2026 says it works in. */
async function askRoots(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  return await server.listRoots(undefined, { timeout: ROOTS_MS })
    .then(({ roots }) => foldersOf(roots), () => []);
}

/** The folders that come with a call of the current revision. Undefined where it must be asked. */
function givenRoots({ mcpReq: { envelope, inputResponses } }: ServerContext): string[] | undefined {
  const given = inputResponse(inputResponses, "roots");
  if (given.kind === "roots") return foldersOf(given.roots);
  const abilities = (envelope as Record<string, unknown> | undefined)
    ?.[CLIENT_CAPABILITIES_META_KEY];
  return isRecord(abilities) && abilities.roots && !inputResponses ? undefined : [];
}

function toolServer(program: Program, readOnly: boolean, isCurrent: boolean): Server {
  const server = new Server(
    { name: PROGRAM, version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  let asked: Promise<string[]> | undefined;
  server.setNotificationHandler("notifications/roots/list_changed", () => asked = undefined);
  server.setRequestHandler("tools/list", async () => ({ tools: await listTools(readOnly) }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    let call: Call;
    try {
      call = await callOf(params.name, params.arguments ?? {});
    } catch (thrown) {
      return toolResult(await program.fail(asAxiError(thrown)));
    }
    const roots = isCurrent ? givenRoots(context) : await (asked ??= askRoots(server));
    if (!roots) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
    const { signal, notify, _meta } = context.mcpReq;
    const progressToken = _meta?.progressToken;
    let steps = 0;
    const progress = (message: string): void => {
      if (progressToken === undefined || !message) return;
      const params = { progressToken, progress: ++steps, message };
      notify({ method: "notifications/progress", params });
    };
    const { argv, piped } = call;
    const stdin = piped === undefined ? undefined : new Blob([piped]).stream();
    const limits = { readOnly, roots };
    return toolResult(await program.run(argv, { signal, progress, stdin, limits }), call);
  });
  return server;
}

/** Answers an MCP client, in the revision that it opens with, until it closes `stdin`. */
export async function serve(
  stdin: ReadableStream<Uint8Array>,
  print: (text: string) => void,
  program: Program,
  readOnly: boolean,
): Promise<void> {
  const transport = new LineTransport(print);
  const served = serveStdio(({ era }) => toolServer(program, readOnly, era === "modern"), {
    transport,
  });
  await transport.listen(stdin, program.signal);
  await served.close();
}
