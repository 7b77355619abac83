import { type Answer, type AxiError, concat } from "../../../core/mod.ts";
import { reshaped } from "./reshape.ts";
import { asDocument } from "./route.ts";

// What `gh api --include` prints: a status line and headers before the body.

const REASONS: Readonly<Record<number, string>> = {
  200: "OK",
  204: "No Content",
  403: "Forbidden",
  404: "Not Found",
};

/** A reply of bytes or of JSON below its status and its headers. */
export function withStatus(
  status: number,
  headers: Iterable<readonly [string, string]>,
  reply: unknown,
): Answer {
  const isJson = !(reply instanceof Uint8Array);
  const all = new Map(headers);
  if (isJson) all.set("content-type", "application/json; charset=utf-8");
  // A body in GitHub's shape has another length than the server's.
  const lines = [...all].filter(([name]) => name !== "set-cookie" && name !== "content-length")
    .map(([name, value]) =>
      `${name.replace(/\b[a-z]/g, (one) => one.toUpperCase())}: ${value}\r\n`
    );
  const head = `HTTP/1.1 ${status} ${REASONS[status] ?? "OK"}\n${lines.sort().join("")}\r\n`;
  const encoder = new TextEncoder();
  const body = isJson ? encoder.encode(JSON.stringify(reshaped(reply))) : reply;
  return asDocument(concat([encoder.encode(head), body]));
}

/** Scripts read the status of a reply that fails, too. An error that has none is thrown. */
export function failedReply(error: AxiError, notes: string[]): Answer {
  const status = /NOT_FOUND/.test(error.code) ? 404 : error.code === "FORBIDDEN" && 403;
  if (!status) throw error;
  const message = REASONS[status];
  notes.push(`gh: ${message} (HTTP ${status}): ${error.message}`);
  return { ...withStatus(status, [], { message, status: String(status) }), failed: true };
}

/** The pages that the `Link` of a page names. `read` rows are known, of `total` if that is. */
export function pagesAround(
  from: number,
  to: number,
  read: number,
  total: number | undefined,
): Record<string, number> {
  const page = to / (to - from);
  return {
    ...page > 1 && { prev: page - 1 },
    ...read > to && { next: page + 1, ...total && { last: Math.ceil(total / (to - from)) } },
    ...page > 1 && { first: 1 },
  };
}

export function linkHeader(url: string, pages: Record<string, number>): [string, string][] {
  const links = Object.entries(pages).map(([rel, page]) => {
    const other = new URL(url);
    other.searchParams.delete("page");
    other.searchParams.append("page", String(page));
    return `<${other}>; rel="${rel}"`;
  });
  return links.length ? [["link", links.join(", ")]] : [];
}
