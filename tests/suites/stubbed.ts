import { denoHost } from "../../src/tea/mod.ts";
import { toolCall } from "../bench/tool_call.ts";
import { faked } from "../support/fake.ts";
import { words } from "../support/outcome.ts";
import { isHelpProbe } from "../support/tea_kinds.ts";

// Any verb can be run here without a fixture: every request is refused at once. What a call asked
// for until then shows which repository and login it is about.

const DISK = {
  "/home/me/.config/tea/config.yml": `logins:
- {name: work, url: https://git.example.com, user: me, default: true}
- {name: second, url: https://git.example.com, user: you}
- {name: far, url: https://far.example.com, user: me}
`,
  "/home/me/r/.git/config": `[remote "origin"]
url = https://git.example.com/o/r.git
[remote "up"]
url = https://far.example.com/u/p.git
`,
};

/** A verb's examples as words, without what the shell would take. */
export function examplesOf({ examples }) {
  return examples.map((line) => words(line.replace(/("[^"]*"|'[^']*')| (#|[<>|] ).*/g, "$1")));
}

/**
 * Runs a command line, in which any word may name a file. `asked` has the arguments of each
 * request. With `slow`, tea answers only after that many milliseconds.
 */
export async function stubbed(argv, { status = 418, slow = 0, named = argv, ...options } = {}) {
  const asked = [];
  const { sleep } = denoHost(new AbortController().signal);
  const tea = async (call) => {
    if (isHelpProbe(call)) {
      call.onStdout(new TextEncoder().encode("--data"));
      return { code: 0, stderr: "" };
    }
    asked.push(call.args.join(" "));
    if (slow) await sleep(slow, call.signal);
    if (call.signal.aborted) return { code: 143, stderr: "" };
    call.onStdout(new TextEncoder().encode('{"message":"Refused"}'));
    return { code: 0, stderr: `HTTP/1.1 ${status} X\ncontent-type: application/json\n\n` };
  };
  const paths = named.map((word) => `/home/me/r/${word.replace(/^.*=@?/, "")}`);
  const files = {
    ...Object.fromEntries(paths.filter((path) => /\.\w+$/.test(path)).map((path) => [path, "[]"])),
    ...DISK,
  };
  const outcome = await faked(argv, {}, { stdin: "[]", tea, files, ...options });
  return Object.assign(outcome, { asked: [...new Set(asked)].sort() });
}

/** What a host sends for one call of a tool. */
export function conversation(call) {
  const clientInfo = { name: "test", version: "1" };
  return [
    {
      id: 0,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
    },
    { id: 1, method: "tools/call", params: call },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
}

/** The text of that call's result, from all that the server printed. */
export function resultText(printed) {
  const { result } = printed.trim().split("\n").map((line) => JSON.parse(line)).find(({ id }) =>
    id === 1
  );
  return result.content.map(({ text }) => text).join("");
}

/** As `stubbed`, as a tool call to a server that was started with `flags`. Undefined for no tool. */
export async function stubbedTool(argv, flags = [], { more = {}, ...options } = {}) {
  const call = await toolCall(argv, "[]");
  if (!call) return undefined;
  Object.assign(call.arguments, more);
  let printed = "";
  const { code, asked, said } = await stubbed(["mcp", ...flags], {
    ...options,
    named: argv,
    stdin: conversation(call),
    print: (text) => printed += text,
  });
  return { asked, said: code ? said : resultText(printed) };
}
