// The expected answers are from gh's source, and from gh 2.102 run against a mock.
import assert from "node:assert/strict";
import { git } from "../../scripts/lib/repository.ts";
import { actionsRun, report, runnerOf, workflowFile } from "../support/actions_runner.ts";
import { newProject } from "../support/project.ts";
import { release } from "../support/releases.ts";
import {
  contributor,
  maintainer,
  newAccount,
  newOrg,
  scratch,
  tempFile,
  unique,
} from "../support/server.ts";
import { gh, refusal, UTC } from "./project.ts";

const out = async (project, line, options = {}) => (await gh(project, line, options)).ok().stdout;

Deno.test("a run's view has its PR, its workflow's name and its annotations, and a job its own result", async () => {
  const project = await newProject();
  await project.init({ "a.txt": "a\n" });
  const log = ["::error file=a.c,line=3::boom: here", 'echo "::error::not one"', "##[warning]hm"];
  const zip = new TextEncoder().encode("PK\x03\x04");
  const jobs = { lint: { artifacts: { site: zip } }, test: { result: "failure", log } };
  const { id, pull } = await actionsRun(project, jobs, { pull: {} });
  const view = await out(project, `run view ${id}`);
  const head = `\nX ${pull.head.ref} CI ${project.fullName}#1 · ${id}\nTriggered via pull_request `;
  assert.ok(view.startsWith(head), view);
  assert.match(view, /\nANNOTATIONS\nX boom: here\ntest: a.c#3\n\n! hm\ntest: log#\d+\n\n\nARTIF/);
  const codes = [];
  for (const [, job] of view.matchAll(/\(ID (\d+)\)/g)) {
    codes.push((await gh(project, `run view --job ${job} --exit-status`)).code);
  }
  assert.deepEqual(codes, [0, 1]);

  const dir = scratch();
  await out(project, `run download ${id} -n site -n absent -D ${dir}`);
  assert.deepEqual(Deno.readFileSync(`${dir}/site.zip`), zip);
  assert.equal(await out(project, "run list --branch '' --json number -q length"), "1\n");
  for (const filter of ["-s timed_out", "-e merge_group", "-u nobody"]) {
    const { stdout, stderr } = (await gh(project, `run list ${filter} --json number`)).ok();
    assert.deepEqual([stdout, /no run matches/.test(stderr)], ["[]\n", true]);
  }
  assert.match(await out(project, `run delete ${id}`), /^✓ Request to delete workflow run/);
});

Deno.test("a workflow gets its inputs from stdin only with --json, and its queued run has a time", async () => {
  const project = await newProject();
  const on = JSON.stringify({ workflow_dispatch: { inputs: { to: { default: "test" } } } });
  const file = workflowFile(["deploy"], { on });
  await project.init({ ".gitea/workflows/go.yml": file.trimEnd() });
  assert.equal(await out(project, "workflow view go.yml --yaml"), file);
  const stdin = '{"to":"live"}';
  for (const [flags, to] of [["--json", "live"], ["", "test"], ["spare -f to=a -f to=b", "b"]]) {
    await out(project, `workflow run go.yml ${flags}`.trim(), { stdin });
    const [{ createdAt }] = (await gh(project, "run list -L 1 --json createdAt")).ok().data;
    assert.ok(UTC.test(createdAt) && createdAt > "2020", createdAt);
    const { id, tasks } = await report(project, { deploy: { result: "running" } });
    assert.equal(tasks.deploy.context.event.inputs.to, to);
    await (await runnerOf(project)).replay(tasks.deploy, "cancelled", []);
    assert.equal(await out(project, `run view ${id} --log`), "");
  }
});

Deno.test("a release takes the flags that GitHub passes over, and is saved under gh's names", async () => {
  const project = await newProject();
  await project.init({ "a.txt": "a\n" });
  await release(project, "v1.0.0", { assets: { "a.txt": "new", "b.txt": "new" } });
  const { commit } = await project.rest("POST", "tags", { tag_name: "v2", target: "main" });
  await project.commit("main", { "b.txt": "b\n" });
  const made = await gh(project, "release create v2 --target main -t '' --notes-start-tag v1.0.0");
  assert.match(made.ok().stderr, /stays there/);
  assert.equal((await project.get("tags/v2")).commit.sha, commit.sha);
  await out(project, "release edit v2 --target main -t Second");
  assert.equal((await project.get("releases/tags/v2")).name, "Second");
  await project.rest("POST", "tags", { tag_name: "v0" });
  await out(project, "release create v0 -n ''");
  const target = "release view v0 --json targetCommitish -q .targetCommitish";
  assert.equal(await out(project, target), "main\n");
  await out(project, "release create v3 --draft --target ''");
  const drafts = "release list --json isDraft,publishedAt -q '.[] | select(.isDraft).publishedAt'";
  assert.equal(await out(project, drafts), "0001-01-01T00:00:00Z\n");
  refusal(await gh(project, "release edit v3 --tag v4 --verify-tag"), /tag v4 doesn't exist/);

  const dir = scratch();
  Deno.writeTextFileSync(`${dir}/a.txt`, "old");
  await out(project, `release download v1.0.0 --skip-existing -D ${dir}`);
  assert.deepEqual(["a", "b"].map((one) => Deno.readTextFileSync(`${dir}/${one}.txt`)), [
    "old",
    "new",
  ]);
  await out(project, `release download v1.0.0 -A zip -D ${dir}`);
  assert.ok(Deno.statSync(`${dir}/${project.fullName.split("/")[1]}-1.0.0.zip`).size);
  refusal(
    await gh(project, `release download -D ${dir}`),
    /`--pattern` or `--archive` is required/,
  );
});

Deno.test("a fork's clone is told how to get gh's remotes, and a sync without a name writes nothing", async () => {
  const project = await newProject();
  await project.init({ "a.txt": "a\n" });
  const [name, home] = [project.fullName.split("/")[1], scratch()];
  const away = { as: contributor, cwd: home };
  const { stderr } = (await gh(project, `repo fork ${project.fullName} --clone`, away)).ok();
  for (const step of /remotes: (.*)/.exec(stderr)[1].split(" && ")) {
    await git(home, ...step.split(" ").slice(1));
  }
  const cwd = `${home}/${name}`;
  assert.match(await git(cwd, "status", "-sb"), /main\.\.\.origin\/main/);
  const again = (await gh(project, "repo fork", { as: contributor })).ok();
  assert.deepEqual([again.stdout, again.stderr], ["", `contributor/${name} already exists\n`]);

  await project.commit("main", { "b.txt": "b\n" });
  const local = await gh(project, "repo sync", { as: contributor, cwd });
  refusal(local, new RegExp(`git pull --ff-only ${project.url}.git main`));
  assert.deepEqual(local.writes, []);
  await out(project, `repo sync contributor/${name} --source ${project.fullName} --force`, away);
  assert.ok(await contributor.rest("GET", `repos/contributor/${name}/contents/b.txt`));

  assert.equal(await out(project, `repo set-default ${project.fullName}`), "");
  const facts =
    "repo view --json viewerHasStarred,viewerSubscription,isBlankIssuesEnabled -q [.[]]";
  assert.equal(await out(project, facts, { as: contributor }), '[true,false,"UNSUBSCRIBED"]\n');
  await project.commit("main", {
    ".gitea/ISSUE_TEMPLATE/config.yml": "blank_issues_enabled: false\n",
  });
  await contributor.rest("PUT", `user/starred/${project.fullName}`);
  await contributor.rest("PUT", `repos/${project.fullName}/subscription`);
  assert.equal(await out(project, facts, { as: contributor }), '[false,true,"SUBSCRIBED"]\n');
  const owners = "repo list -L 500 --json owner -q '[.[].owner.login] | unique[]'";
  assert.equal(await out(project, owners, away), "contributor\n");
  await out(project, `repo clone ${project.fullName} b -- -b main --single-branch --depth=1`, away);
  refusal(
    await gh(project, `repo clone ${project.fullName} c -- -b x`, away),
    /git clone -b x -- /,
  );
  refusal(await gh(project, `repo create ${unique("no")} --public -s .`, away), /not a git repo/);
});

Deno.test("labels, variables, keys and the login are written and shown as by gh", async () => {
  const project = await newProject();
  await project.label("bug", { description: "Broken" });
  await out(project, "label create bug --force -c 00ff00 -d ''");
  assert.equal(await out(project, "label list"), "bug\tBroken\t#00ff00\n");
  await out(project, "variable set A", { stdin: "one\ntwo\r\n\n" });
  assert.equal((await project.get("actions/variables/A")).data, "one\ntwo");
  await out(project, "secret set A -b x --app actions");
  const org = await newOrg();
  refusal(await gh(project, `secret set A -b x -o ${org}`), /public ones[^]*--visibility all/);
  assert.deepEqual(await maintainer.rest("GET", `orgs/${org}/actions/secrets`), []);
  assert.equal((await gh(project, `secret set A -b x -o ${org} -v all`)).ok().stderr, "");

  const body = btoa(`\0\0\0\vssh-ed25519\0\0\0 ${crypto.randomUUID().slice(0, 32)}`);
  await out(project, `repo deploy-key add ${tempFile(`ssh-ed25519 ${body}\n`)} -t ci`);
  const [, ...cells] = (await out(project, "repo deploy-key list")).split("\t");
  assert.deepEqual(cells.slice(0, 3).map((one) => one.trim()), [
    "ci",
    "read-only",
    `ssh-ed25519 ${body}`,
  ]);

  assert.match(await out(project, "auth status"), /\n {2}- Git operations protocol: http\n/);
  const login = "auth status --json hosts -q '.hosts | add[] | [.state, .login]'";
  assert.equal(await out(project, login), '["success","maintainer"]\n');
  assert.equal((await project.axi(login)).ok().stdout, '["success","maintainer"]\n');
});

Deno.test("org list prints bare names, and status says that its layout is not gh's", async () => {
  const project = await newProject({ owner: await newAccount() });
  const org = await newOrg(project.owner);
  assert.equal(await out(project, "org list"), `${org}\n`);
  assert.equal((await gh(project, "--handles org list")).code, 0);
  assert.match((await gh(project, "status")).ok().stderr, /^warning: .*another layout/);
});
