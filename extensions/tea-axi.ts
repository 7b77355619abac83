// tea-axi's tools for Pi. Save as ~/.pi/agent/extensions/tea-axi.ts; tea-axi must be on the PATH.
// The tools and their results come from `tea-axi mcp`, so they follow the installed version.
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The most that Pi wants of one tool result. */
const MOST_BYTES = 50 * 1024;

interface Tool {
  name: string;
  description: string;
  inputSchema: object;
  annotations: object;
}

interface ToolResult {
  content: { type: "text"; text: string }[];
  isError: boolean;
  _meta: object;
}

interface Reply {
  id?: number;
  result?: unknown;
  error?: { message: string };
}

/** Starts a server for one request, so that each call has Pi's folder and nothing outlives it. */
function ask<T>(
  method: string,
  params: object,
  { cwd, signal }: { cwd?: string; signal?: AbortSignal } = {},
): Promise<{ instructions: string; result: T }> {
  signal?.throwIfAborted();
  const clientInfo = { name: "pi", version: "1" };
  const messages = [
    {
      id: 0,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
    },
    { method: "notifications/initialized" },
    { id: 1, method, params },
  ];
  const server = spawn("tea-axi", ["mcp"], { cwd, stdio: ["pipe", "pipe", "ignore"] });
  // After SIGTERM the server still says what became of a write.
  const stop = (): void => void server.kill();
  signal?.addEventListener("abort", stop);
  const chunks: Buffer[] = [];
  server.stdout.on("data", (chunk) => chunks.push(chunk));
  server.stdin.on("error", () => {});
  server.stdin.end(
    messages.map((one) => `${JSON.stringify({ jsonrpc: "2.0", ...one })}\n`).join(""),
  );
  return new Promise<string>((resolve, reject) => {
    server.on("error", ({ message }) => reject(new Error(`Cannot run tea-axi: ${message}`)));
    server.on("close", () => resolve(Buffer.concat(chunks).toString()));
  }).finally(() => signal?.removeEventListener("abort", stop)).then((output) => {
    const replies: Reply[] = output.split("\n").slice(0, -1).filter((line) => line[0] === "{")
      .map((line) => JSON.parse(line));
    const [hello, reply] = [0, 1].map((id) => replies.find((one) => one.id === id));
    if (!reply?.result) throw new Error(reply?.error?.message ?? "tea-axi ended without an answer");
    const { instructions } = hello?.result as { instructions: string };
    return { instructions, result: reply.result as T };
  });
}

async function forPi({ content, isError, _meta: details }: ToolResult): Promise<object> {
  const bytes = Buffer.from(content[0].text);
  if (bytes.length <= MOST_BYTES) return { content, details, isError };
  const fullOutputPath = join(await mkdtemp(join(tmpdir(), "tea-axi-")), "output.txt");
  await writeFile(fullOutputPath, bytes);
  const head = new TextDecoder().decode(bytes.subarray(0, MOST_BYTES), { stream: true });
  const text = `${head}\n... (truncated; all ${bytes.length} bytes are in ${fullOutputPath})`;
  return {
    content: [{ type: "text", text }, ...content.slice(1)],
    details: { ...details, fullOutputPath },
    isError,
  };
}

export default async function (pi: { registerTool(tool: object): void }): Promise<void> {
  const { instructions, result } = await ask<{ tools: Tool[] }>("tools/list", {});
  for (const { name, description, inputSchema, annotations } of result.tools) {
    pi.registerTool({
      name,
      label: name,
      description,
      parameters: inputSchema,
      annotations,
      // Pi keeps one copy of a guideline that several tools give.
      promptGuidelines: [instructions],
      async execute(
        _id: string,
        input: object,
        signal: AbortSignal | undefined,
        _onUpdate: unknown,
        { cwd }: { cwd: string },
      ): Promise<object> {
        const call = { name, arguments: input };
        return await forPi((await ask<ToolResult>("tools/call", call, { cwd, signal })).result);
      },
    });
  }
}
