import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { build } from "../../scripts/lib/build.ts";
import { ROOT, spawn } from "../../scripts/lib/shell.ts";
import { asFields } from "../../src/tea/carriers.ts";
import { asQuery } from "../../src/tea/compat/query.ts";
import { executable, source } from "../support/executable.ts";
import { words } from "../support/outcome.ts";
import { server } from "../support/server.ts";
import { toolCall } from "./tool_call.ts";

/** tea's arguments for one of a scenario's `needs`, sent the cheapest way that tea 0.12 has. */
function bareCall(need, { login, repo, url }) {
  if (need.tea) return { args: need.tea.map(String) };
  const [request, body] = [need].flat();
  const [method, path] = request.split(/ (.*)/);
  const below = path.startsWith("/")
    ? path.slice(1)
    : `repos/${repo}${path === "." ? "" : `/${path}`}`;
  const { endpoint, headers = {}, args = [], stdin } = asFields(below, { body }) ??
    asQuery(below, { body }) ?? asFields(below, {});
  const target = /^https?:/.test(path) ? path.replace(server.url, url) : endpoint;
  const flags = Object.entries(headers).flatMap((header) => ["-H", header.join(": ")]);
  return { args: ["api", `--login=${login}`, "-X", method, ...flags, ...args, target], stdin };
}

const bareRounds = (job) => job.needs.map((round) => round.map((need) => bareCall(need, job)));

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, ...result };
}

const command = (argv, { cwd, env, stdin }) =>
  timed(() => spawn(argv.map(String), { cwd, env, input: stdin }));

const floorPath = `${server.dir}/floor`;
await build(
  { output: floorPath, offlineDeno: Deno.env.get("TEA_AXI_TEST_OFFLINE_DENO") },
  `${ROOT}/tests/bench/floor.ts`,
);
const exePath = await executable();
const script = await source();

/** Each does a job once and gives `ms`, or nothing where it has no way to do it. */
export const CONTENDERS = {
  /** The requests that the answer needs, as plain spawns of `tea api`. */
  bare: (job) =>
    job.needs &&
    timed(async () => {
      for (const round of bareRounds(job)) {
        await Promise.all(
          round.map(({ args, stdin }) => command(["tea", ...args], { ...job, stdin })),
        );
      }
    }),
  /** The same spawns from a compiled Deno program that does nothing else. */
  floor: (job) => job.needs && command([floorPath, JSON.stringify(bareRounds(job))], job),
  executable: (job) => command([exePath, ...words(job.argv)], job),
  /** The same line through the gh face, where that takes it. */
  gh: (job) =>
    words(job.argv).length ? command([exePath, "gh", ...words(job.argv)], job) : undefined,
  source: (job) =>
    command([...script.program, ...words(job.argv)], {
      ...job,
      env: { ...job.env, ...script.env },
    }),
  /** One call to a server that is running, has listed its tools and has served one other call. */
  async mcp(job) {
    const call = await toolCall(words(job.argv), job.stdin);
    if (!call) return undefined;
    const client = new Client({ name: "bench", version: "1" });
    const env = { PATH: Deno.env.get("PATH"), ...job.env };
    await client.connect(
      new StdioClientTransport({ command: exePath, args: ["mcp"], cwd: job.cwd, env }),
    );
    await client.listTools();
    const earlier = { action: "create", title: "x", label: "none such", dryRun: true };
    await client.callTool({ name: "tea_issue", arguments: earlier });
    try {
      return await timed(async () => {
        const { isError, content } = await client.callTool(call);
        return { code: isError ? 1 : 0, stdout: content[0].text };
      });
    } finally {
      await client.close();
    }
  },
  tea: (job) => job.tea && command(["tea", ...job.tea], job),
};
