import {
  AxiError,
  concat,
  type Endpoint,
  LIMITS,
  type Login,
  megabytes,
  type Method,
  note,
  type Reply,
  savedUrl,
  type Sink,
} from "../core/mod.ts";
import { lacksToken } from "./failure.ts";
import type { Budget, Exit, Runner } from "./runner.ts";

/** One request, as `tea api` is told of it. */
export interface Request {
  method: Method;
  endpoint: Endpoint;
  headers?: Readonly<Record<string, string>>;
  /** The flags that carry the body, or name the output file. */
  args?: readonly string[];
  stdin?: string;
}

/** What came of a request. `reply` is whole only where `exit.code` is 0. */
export interface Exchange {
  exit: Exit;
  reply: Reply | undefined;
}

/** Reads the status line and headers that `tea api -i` writes to stderr. */
export function parseReplyHead(stderr: string): Omit<Reply, "body"> | undefined {
  const lines = stderr.split(/\r?\n/);
  const first = lines.findIndex((line) => /^HTTP\/[\d.]+ \d{3}\b/.test(line));
  if (first < 0) return undefined;
  const headers = new Map<string, string>();
  for (const line of lines.slice(first + 1)) {
    const colon = line.indexOf(":");
    if (colon < 1) break;
    headers.set(line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim());
  }
  return { status: Number(lines[first].split(" ")[1].slice(0, 3)), headers };
}

/**
 * Where tea cannot read a login's token from the keyring, it sends none, and the server answers
 * with what is public. Go sends a URL's user name only then. No account can have this one, so the
 * server answers 401.
 */
const NO_TOKEN_USER = "-no-token";

function targetOf(login: Login, endpoint: Endpoint): string {
  const isApi = !endpoint.startsWith("/");
  const path = isApi ? `/api/v1/${endpoint}` : endpoint;
  if (login.usesKeyring) return savedUrl(login).replace("//", `//${NO_TOKEN_USER}@`) + path;
  return isApi ? path : savedUrl(login) + path;
}

function teaArgs(login: Login, { method, endpoint, headers = {}, args = [] }: Request): string[] {
  return [
    "api",
    `--login=${login.name}`,
    // Without a slug, a current tea first asks Git about the working folder.
    "--repo=_/_",
    "-i",
    "-X",
    method,
    ...Object.entries(headers).flatMap(([name, value]) => ["-H", `${name}: ${value}`]),
    ...args,
    targetOf(login, endpoint),
  ];
}

/** Of a streamed reply only this much is kept, which is enough to read an error. */
const KEPT_OF_STREAM = 64 * 1024;

/** Sends a request once. With a `sink`, the body goes there and may have any size. */
export async function exchange(
  runner: Runner,
  login: Login,
  request: Request,
  budget: Budget,
  sink?: Sink,
): Promise<Exchange> {
  if (login.signsWithSsh) throw lacksToken(login);
  const chunks: Uint8Array[] = [];
  let size = 0;
  const onStdout = (chunk: Uint8Array): void => {
    sink?.push(chunk);
    if (sink && size > KEPT_OF_STREAM) return;
    chunks.push(chunk);
    size += chunk.length;
    if (size <= LIMITS.reply) return;
    const message = `The reply is over the limit of ${megabytes(LIMITS.reply)}`;
    throw request.method === "GET"
      ? new AxiError("VALIDATION_ERROR", message, [note("Ask for a part of it")])
      : new AxiError("OUTCOME_UNKNOWN", message);
  };
  const args = teaArgs(login, request);
  const exit = await runner.run({ args, stdin: request.stdin, onStdout }, budget);
  const head = parseReplyHead(exit.stderr);
  return { exit, reply: head && { ...head, body: concat(chunks) } };
}
