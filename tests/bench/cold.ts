import { parseArgs } from "node:util";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { eventually } from "../../scripts/lib/repository.ts";
import { must, ROOT } from "../../scripts/lib/shell.ts";
import { environment } from "../support/axi.ts";
import { executable } from "../support/executable.ts";
import { jobs, seed } from "./cold/lending.ts";

// Sets up cold trials: for each, a project, a brief for a model, and a wrapper that logs each shell
// line with what the model then reads. Once every trial has its answers, it checks and counts them.

const { values, positionals: [folder] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    arms: { type: "string", default: "tea-axi:3,tea:3" },
  },
});
if (!folder?.startsWith("/")) throw new Error("Give the absolute path of a folder for the trials");
const program = await executable();
const tea = (await must(["sh", "-c", "command -v tea"])).trim();
const skill = await must([program, "setup", "skill"]);
const { denoDir } = JSON.parse(await must([Deno.execPath(), "info", "--json"]));
const mcpCall = [
  ...["env", `DENO_DIR=${denoDir}`, Deno.execPath(), "run", "-A", "--config", `${ROOT}/deno.json`],
  ...[`${ROOT}/tests/bench/cold/mcp_call.ts`, program],
];

/** What each arm is told of its tool, and the programs that it gets by name. */
const ARMS = {
  "tea-axi": { tool: "the command `tea-axi`", programs: { "tea-axi": program } },
  skill: { tool: "the command `tea-axi`", programs: { "tea-axi": program }, given: skill },
  gh: { tool: "the command `gh`, which here speaks to Gitea", programs: { gh: `${program} gh` } },
  mcp: {
    tool:
      "an MCP server, whose tools follow. A line is one call: `mcp <tool> <JSON, quoted for the shell>`, with no pipe",
    programs: { mcp: mcpCall.join(" ") },
    given: await must(mcpCall),
  },
  tea: { tool: "the command `tea`, with `tea api` and jq", programs: {} },
};

/** An arm such as `tea+thrifty` is also told this. */
const THRIFT = " Spend as few lines and as little output as you can, but be right.";

function brief(dir, { tool, given = "" }, isThrifty) {
  return `You are a collaborator on a project on a Gitea server, in a checkout of it. Your tool for the server is ${tool}. It is logged in. You may not have seen it before.

Run each shell line as: ${dir}/do '<line>'
Use no other way to reach the server or the checkout. Take the jobs one at a time, in order, and let no line serve two jobs.${
    isThrifty ? THRIFT : ""
  }

${given}
${jobs.map(({ ask }, at) => `${at + 1}. ${ask}`).join("\n")}

At the end, write ${dir}/answers.txt with one line for each job: its number, a dot, and the answer or "done".
`;
}

async function setUp(arm, run) {
  const dir = `${folder}/${arm}-${run}`;
  const [name, manner] = arm.split("+");
  const { programs, given = "" } = ARMS[name];
  const { project, agent } = await seed();
  const cwd = await project.clone(agent);
  for (const part of ["bin", "log"]) await Deno.mkdir(`${dir}/${part}`, { recursive: true });
  const script = (name, text) =>
    Deno.writeTextFile(`${dir}/${name}`, `#!/bin/bash\n${text}\n`, { mode: 0o755 });
  for (const [name, command] of Object.entries(programs)) {
    await script(`bin/${name}`, `exec ${command} "$@"`);
  }
  await Deno.symlink(tea, `${dir}/bin/tea`);
  const { HOME, XDG_CONFIG_HOME } = environment({ as: agent });
  await script(
    "do",
    `entry=${dir}/log/$(date +%s%N)
cd ${cwd} && printf '%s\\n' "$1" >"$entry.typed"
env -i HOME=${HOME} XDG_CONFIG_HOME=${XDG_CONFIG_HOME} PATH=${dir}/bin:/usr/bin:/bin bash -c "$1" </dev/null 2>&1 | tee "$entry.read"`,
  );
  await Deno.writeTextFile(`${dir}/brief.md`, brief(dir, ARMS[name], manner === "thrifty"));
  console.log(`${dir}/brief.md`);
  return { arm, run, dir, project, given };
}

async function score({ arm, run, dir, project, given }) {
  const answers = await eventually(
    () => Deno.readTextFile(`${dir}/answers.txt`).catch(() => false),
    3600,
  );
  const logs = Array.from(
    Deno.readDirSync(`${dir}/log`),
    ({ name }) => Deno.readTextFileSync(`${dir}/log/${name}`),
  );
  const verdicts = await Promise.all(
    jobs.map(({ check }, at) =>
      Promise.resolve(check(project, new RegExp(`^${at + 1}\\.(.*)`, "m").exec(answers)?.[1] ?? ""))
        .catch(() => false)
    ),
  );
  const tokens = [...logs, given].reduce((sum, text) => sum + countTokens(text), 0);
  const wrong = verdicts.flatMap((isRight, at) => isRight ? [] : at + 1);
  console.log(
    `| ${arm} | ${run} | ${logs.length / 2} | ${tokens} | ${wrong.join(", ") || "none"} |`,
  );
}

const trials = [];
for (const [arm, count] of values.arms.split(",").map((one) => one.split(":"))) {
  for (let run = 1; run <= Number(count); run++) trials.push(await setUp(arm, run));
}
console.log("\n| arm | run | turns | tokens | wrong |\n| --- | --- | --- | --- | --- |");
await Promise.all(trials.map(score));
