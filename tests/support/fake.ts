import assert from "node:assert/strict";
import { denoHost } from "../../src/tea/mod.ts";
import { describeCall, runInProcess } from "./in_process.ts";
import { isHelpProbe } from "./tea_kinds.ts";

export const NOW = Date.parse("2027-01-10T12:00:00Z");

const FILES = {
  "/home/me/.config/tea/config.yml":
    "logins:\n- {name: work, url: https://git.example.com, user: me, default: true}\n",
  "/home/me/r/.git/HEAD": "ref: refs/heads/topic\n",
  "/home/me/r/.git/config": '[remote "origin"]\nurl = https://git.example.com/o/r.git\n',
};

/** An open issue of `o/r`, as the fake may give it. */
export function anIssue(number, fields = {}) {
  return {
    ...{ id: number, number, title: "An issue", body: "", state: "open", comments: 0, user: {} },
    created_at: "2026-01-01T00:00:00Z",
    html_url: `https://git.example.com/o/r/issues/${number}`,
    repository: { owner: "o", name: "r", full_name: "o/r" },
    ...fields,
  };
}

class Canned {
  constructor(readonly code: number, readonly stderr: string, readonly body = "") {}
}

/** A reply with a status or headers of its own. A string is sent as plain text. */
export function reply(status, body: unknown = "", headers = {}) {
  const type = typeof body === "string" ? "text/plain" : "application/json";
  const head = Object.entries({ "content-type": type, ...headers }).map((pair) =>
    `${pair.join(": ")}\n`
  );
  return new Canned(
    0,
    `HTTP/1.1 ${status} X\n${head.join("")}\n`,
    typeof body === "string" ? body : JSON.stringify(body),
  );
}

/** tea exits 1 with this on stderr. */
export function teaFails(stderr) {
  return new Canned(1, stderr);
}

function canned(value) {
  if (value instanceof Canned) return value;
  return reply(200, value, Array.isArray(value) ? { "x-total-count": value.length } : {});
}

/**
 * Runs the CLI in a checkout of `o/r` with a fake, current tea, for variations that the real server
 * cannot give. `replies` is by request (`GET pulls/7`, `GET /user`), with or without its query. A
 * function there is called with the number of earlier such requests. An unlisted request fails.
 */
export async function faked(
  line,
  replies = {},
  { stdin = undefined, env = {}, files = {}, ...overrides } = {},
) {
  if (!("GET /version" in replies)) replies["GET /version"] = { version: "1.25.5" };
  if (!("GET /settings/api" in replies)) replies["GET /settings/api"] = { max_response_items: 50 };
  // Unless a test gives one, the server's swagger has no routes.
  const swagger = "GET https://git.example.com/swagger.v1.json";
  if (!(swagger in replies)) replies[swagger] = { paths: {} };
  const disk = { ...FILES, ...files };
  const unlisted = [];
  const seen = [];
  let clock = NOW;
  const real = denoHost(new AbortController().signal);
  const tea = async (call) => {
    if (call.args[0] === "--version") {
      call.onStdout(new TextEncoder().encode("Version: 0.16.0"));
      return { code: 0, stderr: "" };
    }
    const request = describeCall(call, "o/r");
    const key = [request, request.replace(/\?.*/, "")].find((one) => one in replies);
    if (!key && !isHelpProbe(call)) unlisted.push(request);
    const listed = isHelpProbe(call)
      ? new Canned(0, "", "--data")
      : key
      ? replies[key]
      : reply(418);
    const earlier = seen.filter((one) => one === key).length;
    seen.push(key);
    const { code, stderr, body } = canned(
      typeof listed === "function" ? await listed(earlier, call) : listed,
    );
    call.onStdout(new TextEncoder().encode(body));
    return { code, stderr };
  };
  const bytes = (path) =>
    typeof disk[path] === "string" ? new TextEncoder().encode(disk[path]) : disk[path];
  const host = {
    ...real,
    tea,
    os: "linux",
    cwd: "/home/me/r",
    bin: "/home/me/bin/tea-axi",
    env: (name) => ({ HOME: "/home/me", ...env })[name],
    now: () => clock,
    sleep: (ms) => Promise.resolve(void (clock += ms)),
    progress: () => {},
    files: {
      ...real.files,
      read: bytes,
      realPath: (path) => path,
      open: (path) => new Blob([bytes(path)]).stream(),
      info: (path) => bytes(path) && { kind: "file", size: bytes(path).length },
    },
    ...overrides,
  };
  const outcome = await runInProcess(line, host, { here: "o/r", stdin });
  assert.deepEqual(unlisted, [], "requests without a reply");
  return outcome;
}
