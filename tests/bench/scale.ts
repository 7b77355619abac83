import { git } from "../../scripts/lib/repository.ts";
import { must } from "../../scripts/lib/shell.ts";
import { executable, spawnOptions } from "../support/executable.ts";
import { words } from "../support/outcome.ts";
import { newProject } from "../support/project.ts";
import { tempFile } from "../support/server.ts";
import { median, names, options, printHead, printRow, race, toJob } from "./measure.ts";

const BODY = "When the cart holds more than one jar, the total is off by a fraction of a cent. "
  .repeat(6);

async function times(count, make) {
  for (let from = 0; from < count; from += 2) {
    await Promise.all([from, from + 1].filter((at) => at < count).map(make));
  }
}

/** Pushes a branch with one new file for each text, all at once, and opens their PRs. */
async function addPulls(project, texts, prefix) {
  const cwd = await project.clone();
  const input = texts.map((text, at) =>
    `commit refs/heads/${prefix}${at}\ncommitter t <t@example.com> 1700000000 +0000\ndata 6\nChange\nfrom refs/heads/main^0\n` +
    `M 644 inline ${prefix}${at}.txt\ndata ${text.length}\n${text}\n`
  ).join("");
  await must(["git", "fast-import", "--quiet"], { cwd, input });
  await git(cwd, "push", "--quiet", "--all", "origin");
  const numbers = [];
  for (const at of texts.keys()) {
    const fields = { title: `Change ${at}`, body: BODY, head: `${prefix}${at}`, base: "main" };
    numbers.push((await project.rest("POST", "pulls", fields)).number);
  }
  await project.tested(numbers.at(-1));
  return numbers;
}

async function seeded(issues, pulls) {
  const project = await newProject();
  const { id } = await project.label("bug");
  await times(
    issues,
    (at) => project.issue({ title: `Issue ${at}`, body: BODY, labels: at % 3 ? [] : [id] }),
  );
  const [pull] = await addPulls(project, Array(pulls).fill("new\n"), "change-");
  return { project, pull };
}

const ISSUES = "GET issues?state=open&type=issues&limit=";
const PULLS = "GET pulls?state=open&limit=";
const everyday = (pull) => [
  { argv: "", needs: [[`${ISSUES}3`, `${PULLS}3`]] },
  { argv: "issue list", needs: [[`${ISSUES}30`]], tea: ["issues", "list"] },
  { argv: "issue list -q map(.number)", needs: [[`${ISSUES}30`]] },
  { argv: "issue list --label bug --limit 0", needs: [[`${ISSUES}1&labels=bug`, "GET labels"]] },
  { argv: "issue view 1", needs: [["GET issues/1", "GET issues/1/timeline"]], tea: ["issues", 1] },
  { argv: "pr list", needs: [[`${PULLS}30`]], tea: ["pulls", "list"] },
  { argv: `pr view ${pull} -q .merged`, needs: [[`GET pulls/${pull}`]], tea: ["pulls", pull] },
];

/** Other reads that could grow with a repository. They have no bare form here. */
const others = (pull) =>
  [
    "issue list --state all --search jar",
    "issue list --assignee @me",
    "issue status",
    "issue list --json number,title,labels",
    "pr list --fields checks",
    "pr list --search change",
    "pr list --json number,reviewDecision",
    "pr status",
    `pr view ${pull}`,
    "pr view change-0",
    `pr checks ${pull}`,
    "status",
    "activity",
    "branch list",
    "search issues jar",
    "api repos/{owner}/{repo}/issues --jq length",
  ].map((argv) => ({ argv }));
const lines = (pull) => [...everyday(pull), ...others(pull)];

const sizes = {
  "30 issues, 30 PRs": await seeded(30, 30),
  "1,000 issues, 200 PRs": await seeded(1000, 200),
};
printHead("command", "repository", ...names.map((name) => `${name} ms`));
for (const at of lines(0).keys()) {
  for (const [size, { project, pull }] of Object.entries(sizes)) {
    const job = await toJob(project, lines(pull)[at]);
    const { ms } = await race(Number(options.runs ?? 9), () => job);
    printRow(`\`${job.argv || "(dashboard)"}\``, size, ...Object.values(ms));
  }
}

/** The time and the peak memory of tea-axi's own process. Linux only. */
async function footprint(project, line, code = 0) {
  const settings = await spawnOptions({ cwd: project.dir });
  const start = performance.now();
  const child = new Deno.Command(await executable(), {
    args: words(line),
    ...settings,
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  let peak = 0;
  const timer = setInterval(async () => {
    const status = await Deno.readTextFile(`/proc/${child.pid}/status`).catch(() => "");
    peak = Math.max(peak, Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) / 1024);
  }, 2);
  const output = await child.output();
  clearInterval(timer);
  if (output.code !== code) throw new Error(`${line}: ${new TextDecoder().decode(output.stdout)}`);
  return { ms: performance.now() - start, peak, bytes: output.stdout.length };
}

async function printFootprint(project, line, size, code) {
  const runs = [];
  for (let run = 0; run < 3; run++) runs.push(await footprint(project, line, code));
  const of = (key) => median(runs.map((run) => run[key]));
  printRow(`\`${line.replace(/\/\S*\//, "")}\``, size, of("ms"), of("peak"), of("bytes"));
}

const { project } = sizes["1,000 issues, 200 PRs"];
await times(4000, (at) => project.issue({ title: `Later issue ${at}`, body: BODY }));
await times(1100, (at) => project.comment(at < 100 ? 1 : 2, BODY));
const diffOf = (megabytes) =>
  Array.from({ length: megabytes * 2 ** 14 }, (_, at) => `line ${at} `.padEnd(62, "x")).join("\n");
const diffs = await addPulls(project, [diffOf(2), diffOf(20)], "big-");

console.log();
printHead("command", "size", "ms", "peak MB", "bytes printed");
await printFootprint(project, "issue view 3 -q .title", "one request");
for (const count of [500, 5000]) {
  await printFootprint(project, `issue list --limit ${count} --json`, `${count} issues`);
}
await printFootprint(project, "issue list --sort comments", "5000 issues");
await printFootprint(
  project,
  "gh issue list -L 5000 --json number,labels -q length",
  "5000 issues",
);
await printFootprint(project, "gh issue view 2 --comments", "1000 comments");
await printFootprint(project, `gh pr diff ${diffs[1]}`, "20 MB");
for (const [number, count] of [[1, 100], [2, 1000]]) {
  await printFootprint(project, `issue view ${number} --comments`, `${count} comments`);
}
for (const flag of ["", " --full", " --full --line-numbers"]) {
  for (const [at, size] of ["2 MB", "20 MB"].entries()) {
    await printFootprint(project, `pr diff ${diffs[at]}${flag}`, size);
  }
}
const huge = tempFile("", "huge.md");
await Deno.truncate(huge, 2 ** 32);
await printFootprint(project, `issue comment 1 -F ${huge}`, "4 GB, refused", 2);
Deno.exit(0);
