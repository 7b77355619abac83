import { parseArgs } from "node:util";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { delayed, startProxy } from "../../scripts/lib/proxy.ts";
import { environment } from "../support/axi.ts";
import { server } from "../support/server.ts";
import { CONTENDERS } from "./contenders.ts";

export const { values: options } = parseArgs({
  args: Deno.args,
  options: {
    filter: { type: "string", default: "" },
    runs: { type: "string" },
    delay: { type: "string", default: "0" },
    with: { type: "string", default: Object.keys(CONTENDERS).join(",") },
  },
});

export const names = options.with.split(",");

const url = Number(options.delay)
  ? (await startProxy(server.url, delayed(Number(options.delay)))).url
  : server.url;

/** A scenario's case as the contenders take it. With `--delay`, its server is the proxy. */
export async function toJob(project, call) {
  const { as = project.owner, cwd = project.dir, stdin } = call.options ?? {};
  const config = await Deno.readTextFile(`${cwd}/.git/config`).catch(() => "");
  if (config) await Deno.writeTextFile(`${cwd}/.git/config`, config.replaceAll(server.url, url));
  const argv = Array.isArray(call.argv)
    ? call.argv.map((word) => String(word).replace(server.url, url))
    : call.argv.replace(server.url, url);
  return {
    ...call,
    argv,
    cwd,
    stdin,
    url,
    login: as.name,
    repo: project.fullName,
    env: environment({ logins: [as.login({ url })] }),
  };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Median times of the contenders, which take turns. `nextJob` is asked before every turn. */
export async function race(runs, nextJob) {
  const results = Object.fromEntries(names.map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const turn of names.keys()) {
      const name = names[(turn + run) % names.length];
      if (run && !results[name].length) continue;
      const job = await nextJob();
      const result = await CONTENDERS[name](job);
      const mayRefuse = name === "tea" || name === "gh";
      if (result?.code && !job.fails && !mayRefuse) {
        throw new Error(`${name}: ${job.argv}\n${result.stdout}${result.stderr}`);
      }
      if (result && !(result.code && mayRefuse)) results[name].push(result);
    }
  }
  const tokens = (name) => results[name]?.length ? countTokens(results[name][0].stdout) : undefined;
  const ms = Object.fromEntries(
    names.map((name) => [name, median(results[name].map(({ ms }) => ms))]),
  );
  return { ms, tokens: tokens("executable"), teaTokens: tokens("tea") };
}

export function printRow(...cells) {
  console.log(
    `| ${
      cells.map((cell) => typeof cell === "number" ? Math.round(cell) : cell ?? "").join(" | ")
    } |`,
  );
}

export function printHead(...cells) {
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}

/** Each contender's summed time over that of the bare requests, on the rows that both have. */
export function printRatios(label, rows) {
  const ratios = names.filter((name) => name !== "bare").map((name) => {
    const both = rows.filter(({ ms }) => ms[name] && ms.bare > 1);
    const sum = (key) => both.reduce((total, { ms }) => total + ms[key], 0);
    return `${name} ${(sum(name) / sum("bare")).toFixed(2)} (${both.length})`;
  });
  console.log(`\n${label}, in times the bare requests (commands): ${ratios.join(", ")}`);
}
