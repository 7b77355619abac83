// The expected answers are from gh's source, and from GitHub's REST and GraphQL references.
import assert from "node:assert/strict";
import { actionsRun } from "../support/actions_runner.ts";
import { newProject } from "../support/project.ts";
import { scratch } from "../support/server.ts";
import { gh, readOnlyProject, refusal } from "./project.ts";

const API = "api repos/{owner}/{repo}";

const out = async (project, line, options = {}) => (await gh(project, line, options)).ok().stdout;

Deno.test("the views of runs have gh's sections, and a download without a run takes the newest", async () => {
  const project = await newProject();
  const zip = (text) => new TextEncoder().encode(`PK\x03\x04${text}`);
  const old = await actionsRun(project, {
    build: { artifacts: { site: zip("1"), map: zip("m") } },
  });
  const last = await actionsRun(project, { build: { artifacts: { site: zip("2") } } });
  await actionsRun(project, { build: { result: "failure" } });

  const view = await out(project, `run view ${last.id}`);
  const [, job] = /\(ID (\d+)\)\n\nARTIFACTS\nsite\n\n/.exec(view);
  assert.ok(view.includes(`about the job, try: gh run view --job=${job}\n`), view);
  const ofJob = await out(project, `run view --job ${job}`);
  assert.ok(ofJob.includes(`try: gh run view --log --job=${job}\n`) && !/ARTIFACTS/.test(ofJob));

  const run = `${API}/actions/runs/${last.id}`;
  assert.equal(
    await out(project, `${API}/commits/${last.sha}/check-runs -q .check_runs[].id`),
    `${job}\n`,
  );
  assert.equal(await out(project, `${run}/jobs -q .jobs[].workflow_name`), "CI\n");
  assert.equal(
    await out(project, `${run} -q '.head_repository.full_name, .pull_requests'`),
    `${project.fullName}\n[]\n`,
  );
  const names = await project.axi(`${API}/actions/runs -q '[.[]? | arrays[] | {name: .name}][0]'`);
  assert.equal(names.ok().stdout, '{"name":"CI"}\n');
  const steps = await project.axi(`${run}/jobs -q '[.jobs[].steps[].name] | type'`);
  assert.equal(steps.ok().stdout, "array\n");
  assert.match(await out(project, `${run}/logs`), /^PK\x03\x04[^]*0_build\.txt/);

  const workflow = await out(project, "workflow view ci.yml");
  assert.match(
    workflow,
    /^CI - ci.yml\nID: ci.yml\n\nTotal runs 3\nRecent runs\ncompleted\tfailure\t/,
  );
  assert.match(workflow, new RegExp(`\tCI\tmain\tpush\t\\w+\t${old.id}\n\nTo see more runs`));

  const [dir, other] = [scratch(), scratch()];
  const all = (await gh(project, `run download -D ${dir}`)).ok();
  assert.deepEqual(Deno.readFileSync(`${dir}/site.zip`), zip("2"));
  assert.match(all.stderr, /only older runs have them: map/);
  (await gh(project, `run download -n map -D ${other}`)).ok();
  assert.deepEqual(Deno.readFileSync(`${other}/map.zip`), zip("m"));
  refusal(await gh(project, `run download -n none -D ${other}`), /no valid artifacts/);
});

Deno.test("a required check that has not reported is named, and a check run is a status", async () => {
  const project = await newProject();
  const { head: { sha } } = await project.pull();
  await project.rest("POST", "branch_protections", {
    rule_name: "main",
    enable_status_check: true,
    status_check_contexts: ["scan"],
  });
  const before = (await gh(project, "pr view 1 --json statusCheckRollup")).ok();
  assert.deepEqual(before.data, { statusCheckRollup: [] });
  assert.match(before.stderr, /required check scan/);
  const pending = await gh(project, "pr checks 1");
  assert.equal(pending.code, 8);
  assert.match(pending.stderr, /has not reported/);

  const report = `${API}/check-runs -f name=scan -f head_sha=${sha}`;
  refusal(await gh(project, `${report} -f status=completed`), /needs a conclusion/);
  const query = `api graphql -f 'query={ repository(owner: "{owner}", name: "{repo}") {
    pullRequest(number: 1) { commits(last: 1) { nodes { commit { oid author { user { login } }
      statusCheckRollup { state contexts(first: 9) { nodes {
        ... on CheckRun { name } ... on StatusContext { context isRequired } } } } } } } } } }'`
    .replace("{owner}", "maintainer").replace("{repo}", project.fullName.split("/")[1]);
  for (
    const [fields, state] of [
      ["-f status=in_progress", "pending"],
      ["-f conclusion=timed_out", "failure"],
      ["-f conclusion=neutral -f output[title]=Clean", "success"],
    ]
  ) {
    assert.equal(await out(project, `${report} ${fields} -q .name`), "scan\n");
    assert.equal((await project.get(`commits/${sha}/status`)).state, state);
    const { data } = JSON.parse(await out(project, query));
    const [{ commit }] = data.repository.pullRequest.commits.nodes;
    assert.equal(commit.oid, sha);
    assert.deepEqual(commit.statusCheckRollup, {
      state: state.toUpperCase(),
      contexts: { nodes: [{ context: "scan", isRequired: true }] },
    });
  }
  assert.equal((await project.get(`commits/${sha}/status`)).statuses[0].description, "Clean");
  // Only GitHub has a state for each status, and both have one for all of them.
  for (
    const [program, expected] of [
      ['.statuses[] | select(.description == "Clean") | .state', "success\n"],
      ['[(.statuses[0] | keys | any(test("^stat.$"))), .state][0]', "false\n"],
    ]
  ) {
    const read = await project.axi([
      "api",
      `repos/{owner}/{repo}/commits/${sha}/status`,
      "-q",
      program,
    ]);
    assert.equal(read.ok().stdout, expected, program);
  }
});

Deno.test("issue edit links and unlinks issues, after it has checked them all", async () => {
  const project = await newProject();
  for (const title of ["a", "b", "c", "d"]) await project.issue({ title });
  const blockers = async (number) =>
    (await project.get(`issues/${number}/dependencies`)).map((one) => one.number).sort();

  refusal(await gh(project, "issue edit 1 -t lost --add-sub-issue 2,99"), /99/);
  const dry = await out(project, "issue edit 1 -t lost --add-sub-issue 2 --dry-run");
  assert.ok(dry.includes("title: lost") && dry.includes("issues/1/dependencies"), dry);
  assert.deepEqual([(await project.get("issues/1")).title, await blockers(1)], ["a", []]);

  const line = "issue edit 1 -t whole --add-sub-issue 2,3 --parent 4";
  assert.equal(await out(project, line), `${project.url}/issues/1\n`);
  assert.equal((await project.get("issues/1")).title, "whole");
  assert.deepEqual([await blockers(1), await blockers(4)], [[2, 3], [1]]);
  await out(project, "issue edit 1 --remove-parent --remove-blocked-by 2");
  assert.deepEqual([await blockers(1), await blockers(4)], [[3], []]);
  await out(project, "issue edit 3 --add-blocking 4");
  refusal(await gh(project, "issue edit 3 --remove-parent"), /blocks several/);
  await out(project, "issue edit 3 --remove-blocking 1");
  assert.deepEqual([await blockers(1), await blockers(4)], [[], [3]]);
});

Deno.test("a setting that has one value here does not hold up the others", async () => {
  const project = await newProject();
  const patch = `${API} -X PATCH -F allow_update_branch=true -F delete_branch_on_merge=true`;
  assert.equal((await gh(project, patch)).ok().stderr, "");
  const edit = "repo edit --enable-wiki=false --enable-discussions";
  assert.equal((await gh(project, `${edit}=false`)).ok().stderr, "");
  assert.match((await gh(project, edit)).ok().stderr, /no discussions/);
  const after = await project.get("");
  assert.deepEqual([after.default_delete_branch_after_merge, after.has_wiki], [true, false]);

  await project.issue({ title: "a" });
  const { id } = await project.comment(1, "same");
  for (const body of ["same", "other"]) {
    const line = `${API}/issues/comments/${id} -X PATCH -f body=${body} -q .user.login,.body`;
    assert.equal(await out(project, line), `maintainer\n${body}\n`);
  }
});

Deno.test("a huge --limit, roles, rulesets and headers are as on GitHub", async () => {
  const project = await readOnlyProject();
  for (const face of ["gh ", ""]) {
    for (const flag of ["-q", "--jq"]) {
      const line = `${face}issue list -s all --limit 100000 --json number ${flag} length`;
      assert.equal((await project.axi(line)).ok().stdout, "2\n", line);
    }
  }
  const role = `${API}/collaborators -q '.[] | select(.login == "contributor") | .role_name'`;
  assert.equal(await out(project, role), "write\n");
  assert.equal(await out(project, `${API}/rulesets`), "[]");
  refusal(await gh(project, `${API}/rulesets -f name=a`), /no rulesets/);
  assert.match(
    await out(project, `${API}/labels -i`),
    /^HTTP\/1.1 200 OK\n([A-Z].*\r\n)*Content-Type: application\/json[^]*\r\n\r\n\[/,
  );
});

Deno.test("a command of gh that has no counterpart is refused with the cause and the nearest way", async () => {
  const project = await readOnlyProject();
  for (
    const [line, message] of [
      ["ruleset list", /in place of rulesets\n.*gh api .*rulesets.*\n.*repo protect/],
      ["rs check main --help", /in place of rulesets/],
      ["cache delete --all", /each runner keeps its own cache.*change the cache's key/],
      ["browse 1 -n", /no browser\n.*gh repo view --web/],
      ["completion -s bash", /Use the real gh/],
      ["help exit-codes", /help topics/],
      ["api orgs/o/packages/container/a/versions", /GET packages\/\{owner\}/],
    ]
  ) refusal(await gh(project, line), message);
  const { help } = (await project.axi("ruleset list")).fails(
    "VALIDATION_ERROR",
    /^Unknown command/,
  );
  assert.match(help.join("\n"), /in place of rulesets[^]*repo protect/);
});

Deno.test("every spelling of --jq looks for the account of Actions under its name here", async () => {
  const project = await readOnlyProject();
  const program = `{user: {login: "gitea-actions"}} | .user.login == "github-actions[bot]"`;
  for (const flag of [["-q", program], ["--jq", program], [`-q${program}`], [`--jq=${program}`]]) {
    const { stdout } = (await project.axi(["gh", "api", "user", ...flag])).ok();
    assert.equal(stdout, "true\n", flag[0]);
  }
});
