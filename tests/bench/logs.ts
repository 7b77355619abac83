import { parseArgs, stripVTControlCharacters } from "node:util";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { runnerOf, workflowFile } from "../support/actions_runner.ts";
import { exe } from "../support/executable.ts";
import { newProject } from "../support/project.ts";
import { labelledLogs, ROWS } from "./logs/labelled.ts";

// `--filter` is a pattern for the part ("set aside", "tuned on") or the file.

const { values: options, positionals: [folder] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { filter: { type: "string", default: "" } },
});
if (!folder) {
  console.error("Usage: scripts/bench logs <folder with labels.json> [--filter <pattern>]");
  Deno.exit(2);
}

const project = await newProject();
await project.init({
  ".gitea/workflows/ci.yml": workflowFile(["test"], { on: "workflow_dispatch" }),
});
const runner = await runnerOf(project);

async function answerTo(log) {
  await project.rest("POST", "actions/workflows/ci.yml/dispatches", { ref: "main" });
  const task = await runner.take();
  await runner.replay(task, "failure", log);
  const { blocks, stdout } =
    (await exe(`run view ${task.runId} --log-failed`, { cwd: project.dir })).ok();
  return { lines: (blocks.excerpt ?? []).map((line) => line.replace(/^\d+:/, "")), stdout };
}

const results = new Map();
for (const { file, part, framed, failedStep, isHit } of labelledLogs(folder)) {
  if (![part, file].some((name) => new RegExp(options.filter).test(name))) continue;
  const record = (way, lines, printed = lines.join("\n")) => {
    const name = `${part} | ${way}`;
    if (!results.has(name)) results.set(name, []);
    results.get(name).push({
      isHit: isHit(lines),
      tokens: countTokens(printed, { disallowedSpecial: new Set() }),
    });
  };
  for (const [kind, log] of Object.entries(framed)) {
    const { lines, stdout } = await answerTo(log);
    record(`--log-failed, ${kind}`, lines, stdout);
  }
  const plain = (lines) =>
    lines.map((line) => stripVTControlCharacters(line)).filter((line) => line.trim());
  record("the failed step's last 15 lines", plain(failedStep).slice(-ROWS));
  const matches = plain(framed.act_runner).filter((line) => /error|fail/i.test(line));
  record("the last 15 that hold error or fail", matches.slice(-ROWS));
}

console.log("| logs | way | hits | median tokens |\n| --- | --- | --- | --- |");
for (const [name, all] of [...results].sort(([a], [b]) => a[0].localeCompare(b[0]))) {
  const hits = all.filter(({ isHit }) => isHit).length;
  const median = all.map(({ tokens }) => tokens).sort((a, b) => a - b)[all.length >> 1];
  console.log(`| ${name} | ${hits} of ${all.length} | ${median} |`);
}
Deno.exit(0);
