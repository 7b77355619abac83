import {
  type JSONRPCMessage,
  parseJSONRPCMessage,
  ProtocolErrorCode,
  type Transport,
} from "@modelcontextprotocol/server";
import { chunksOf, isRecord } from "../../core/mod.ts";

async function* linesOf(
  stream: ReadableStream<Uint8Array>,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let begun = "";
  for await (const chunk of chunksOf(stream, signal)) {
    const parts = decoder.decode(chunk, { stream: true }).split("\n");
    parts[0] = begun + parts[0];
    begun = parts.pop() ?? "";
    yield* parts;
  }
  if (!signal.aborted) yield begun;
}

/** A JSON message a line. The SDK's own stdio transport never answers on Deno 1.41. */
export class LineTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: Transport["onclose"];
  readonly #unanswered = new Set<unknown>();
  #whenAnswered: (() => void) | undefined;

  constructor(readonly print: (text: string) => void) {}

  start(): Promise<void> {
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.print(`${JSON.stringify(message)}\n`);
    if (!("method" in message)) this.#settle(message.id);
    return Promise.resolve();
  }

  close(): Promise<void> {
    return Promise.resolve(this.onclose?.());
  }

  /** Hands on all that arrives, and resolves when it is answered: a write is never cut short. */
  async listen(stream: ReadableStream<Uint8Array>, signal: AbortSignal): Promise<void> {
    for await (const line of linesOf(stream, signal)) if (line.trim()) this.#receive(line);
    if (this.#unanswered.size) await new Promise<void>((resolve) => this.#whenAnswered = resolve);
  }

  #settle(id: unknown): void {
    this.#unanswered.delete(id);
    if (!this.#unanswered.size) this.#whenAnswered?.();
  }

  #refuse(id: unknown, code: ProtocolErrorCode, message: string): void {
    this.print(`${JSON.stringify({ jsonrpc: "2.0", id: id ?? null, error: { code, message } })}\n`);
  }

  #receive(line: string): void {
    let json: unknown, message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(json = JSON.parse(line));
    } catch {
      const id = isRecord(json) ? json.id : null;
      return json === undefined
        ? this.#refuse(null, ProtocolErrorCode.ParseError, "Each line must be one JSON message")
        : this.#refuse(id, ProtocolErrorCode.InvalidRequest, "Not a JSON-RPC 2.0 message");
    }
    // A subscription is answered only as the server closes, and a cancelled request never.
    if ("method" in message && "id" in message) {
      if (message.method !== "subscriptions/listen") this.#unanswered.add(message.id);
    } else if ("method" in message && message.method === "notifications/cancelled") {
      this.#settle(message.params?.requestId);
    }
    this.onmessage?.(message);
  }
}
