import {
  AxiError,
  baseName,
  type Host,
  interrupted,
  type Json,
  note,
  quoted,
  type Write,
} from "../core/mod.ts";
import type { Rendered } from "../render/mod.ts";

// The tokens of tea's config are kept out of every write, and out of every answer.

export const EXPOSED =
  "A token from tea's config is exposed on the server, in what this call read. Revoke it";

/** A token as it is, and as Base64 spells it at each of its three offsets. */
function formsOf(token: string): string[] {
  if (/[^\x20-\x7e]/.test(token)) return [token];
  const encoded = [0, 1, 2].map((skip) => {
    const rest = token.slice(skip);
    return btoa(rest.slice(0, rest.length - rest.length % 3));
  });
  return [token, ...encoded];
}

function holdsToken(text: string, tokens: readonly string[]): boolean {
  return tokens.flatMap(formsOf).some((form) => text.includes(form));
}

/** Makes a test for the chunks of one stream. It finds a token that two chunks share, too. */
export function tokenScanner(tokens: readonly string[]): (chunk: Uint8Array) => boolean {
  const overlap = 2 * Math.max(0, ...tokens.map(({ length }) => length));
  const decoder = new TextDecoder();
  let tail = "";
  return (chunk) => {
    if (!tokens.length) return false;
    const text = tail + decoder.decode(chunk);
    tail = text.slice(-overlap);
    return holdsToken(text, tokens);
  };
}

function wouldPublish(holder: string): AxiError {
  const help = [note("Take the token out. To give it to a workflow, use secret set")];
  const message = `${holder} holds a token from tea's config, so it was not sent`;
  return new AxiError("FORBIDDEN", message, help);
}

/** Throws where a call's arguments, with the files that they name, hold a token. */
export function checkInput(own: Record<string, unknown>, tokens: readonly string[]): void {
  if (holdsToken(JSON.stringify(own), tokens)) throw wouldPublish("The text");
}

/** Throws where any part of a write holds a token, other than the value of an Actions secret. */
export function checkWrite(write: Write, tokens: readonly string[]): void {
  let parts: unknown[];
  if ("method" in write) {
    const { endpoint, body, secrets: [secret] = [], headers, onOldTea, packed } = write;
    const setsSecret = secret && /(^|\/)actions\/secrets\/[^/]+$/.test(endpoint.split("?")[0]);
    const open = setsSecret ? { ...body, [secret]: undefined } : body;
    parts = [endpoint, open, headers, onOldTea, packed];
  } else parts = [write.args];
  if (holdsToken(JSON.stringify(parts), tokens)) throw wouldPublish("The request");
}

/** Throws where a file that is to be uploaded holds a token. */
export async function checkFile(
  host: Host,
  path: string,
  tokens: readonly string[],
): Promise<void> {
  const scan = tokenScanner(tokens);
  for await (const chunk of host.files.open(path)) {
    if (host.signal.aborted) throw interrupted();
    if (scan(chunk)) throw wouldPublish(quoted(baseName(path)));
  }
}

/** The shortest end of a token that gives it away. A text may have been cut in the middle of one. */
const leastOf = (token: string): number => Math.max(16, token.length - 24);

function shows(text: string, token: string): boolean {
  const least = leastOf(token);
  return text.includes(token.slice(0, least)) || text.includes(token.slice(-least));
}

export function withoutTokens(text: string, tokens: readonly string[]): string {
  for (const token of tokens.filter((one) => shows(text, one))) {
    for (let size = token.length; size >= leastOf(token); size--) {
      for (const end of [token.slice(0, size), token.slice(-size)]) {
        text = text.replaceAll(end, "REDACTED");
      }
    }
  }
  return text;
}

/** Takes the config's tokens out of an answer, wherever a server or a caller put them. */
export function redacted(rendered: Rendered, tokens: readonly string[]): Rendered {
  const found = tokens.filter((token) => shows(rendered.stdout, token));
  if (!found.length) return rendered;
  const clean = (text: string): string => withoutTokens(text, found);
  return {
    stdout: clean(rendered.stdout),
    data: JSON.parse(clean(JSON.stringify(rendered.data))) as Json,
    help: rendered.help.map(clean),
  };
}
