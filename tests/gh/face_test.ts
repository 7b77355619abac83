// The expected output and exit codes are those of gh's pkg/cmd/*, where stdout is no terminal.
import assert from "node:assert/strict";
import { git } from "../../scripts/lib/repository.ts";
import { actionsRun, report, workflowFile } from "../support/actions_runner.ts";
import { words } from "../support/outcome.ts";
import { newProject } from "../support/project.ts";
import { contributor, maintainer, tempFile, unique } from "../support/server.ts";
import { gh, ghProject, readOnlyProject, refusal } from "./project.ts";

const TIME = /\d{4}-\d\d-\d\dT[\d:]{8}Z/g;

async function piped(line, project?) {
  const { stdout, stderr } = (await gh(project ?? await readOnlyProject(), line)).ok();
  assert.equal(stderr, "", line);
  return stdout.replace(TIME, "TIME");
}

Deno.test("lists are tab-separated rows, and nothing where they are empty", async () => {
  const { fullName } = await readOnlyProject();
  for (
    const [line, expected] of Object.entries({
      "issue list -s all": "2\tCLOSED\tOld\t\tTIME\n1\tOPEN\tLogin fails\tbug\tTIME\n",
      "issue ls -l bug": "1\tOPEN\tLogin fails\tbug\tTIME\n",
      "issue list --author reader": "",
      "pr list -L 2": "6\tFrom clash\tclash\tOPEN\tTIME\n5\tWIP: Early\tearly\tDRAFT\tTIME\n",
      "pr list -S head:feat": "3\tFix the login\tfeature\tOPEN\tTIME\n",
      "label list": "bug\tBroken\t#d73a4a\n",
      "release list": "First\tLatest\tv1.0.0\tTIME\n",
      [`search prs --merged --created >2020-01-01 --repo ${fullName}`]:
        `${fullName}\t4\tmerged\tFrom done\t\tTIME\n`,
      [`search prs --merged created:>2020-01-01 --repo ${fullName}`]:
        `${fullName}\t4\tmerged\tFrom done\t\tTIME\n`,
    })
  ) assert.equal(await piped(line), expected, line);
});

Deno.test("a view is gh's header, a rule and the body", async () => {
  const { url, fullName } = await readOnlyProject();
  assert.equal(
    await piped("issue view 1"),
    "title:\tLogin  fails\nstate:\tOPEN\nauthor:\tmaintainer\nlabels:\tbug\ncomments:\t1\n" +
      "assignees:\tcontributor\nprojects:\t\nmilestone:\tv1\nissue-type:\t\nparent:\t\nsub-issues:\t\n" +
      "sub-issues-completed:\t\nblocked-by:\t\nblocking:\t\nnumber:\t1\n--\nIt crashes\n",
  );
  assert.equal(
    await piped("pr view feature"),
    "title:\tFix the login\nstate:\tOPEN\nauthor:\tmaintainer\nlabels:\t\nassignees:\t\n" +
      `reviewers:\tcontributor (Approved)\nprojects:\t\nmilestone:\t\nnumber:\t3\nurl:\t${url}/pulls/3\n` +
      "additions:\t3\ndeletions:\t0\nauto-merge:\tdisabled\n--\nFixes #1\n",
  );
  assert.equal(
    await piped("pr view 3 -c"),
    "author:\tcontributor\nassociation:\tcollaborator\nedited:\tfalse\nstatus:\tapproved\n--\nSeen\n--\n",
  );
  assert.match(
    await piped("release view"),
    /^title:\tFirst\ntag:\tv1.0.0\ndraft:\tfalse\nprerelease:\tfalse\nimmutable:\tfalse\n[^]*\n--\nNotes\n$/,
  );
  assert.match(
    await piped(`repo view ${fullName.split("/")[1]}`),
    /^name:\t.+\ndescription:\t\n--\nline 1\n/,
  );
  assert.match(await piped("auth status"), /✓ Logged in to \S+ account maintainer/);
  assert.match(
    await piped("pr status"),
    /Created by you\n {2}#6 [^]*#3 {2}Fix the login \[feature\]\n {2}× 1\/2 checks failing ✓ Approved/,
  );
  assert.equal(
    await piped("pr status --json number -q '[.currentBranch, .createdBy[0].number]'"),
    "[null,6]\n",
  );
  assert.equal(
    await piped("issue status --json number"),
    '{"assigned":[],"mentioned":[],"createdBy":[{"number":1}]}\n',
  );
});

Deno.test("a view with --web prints nothing, and stderr has the page", async () => {
  const project = await readOnlyProject();
  const { stdout, stderr } = (await gh(project, "pr view 3 -w")).ok();
  assert.deepEqual([stdout, stderr], [
    "",
    `No browser was opened. The page is ${project.url}/pulls/3\n`,
  ]);
});

Deno.test("a flag of tea-axi's for which gh's text has no place gets tea-axi's own answer", async () => {
  const project = await readOnlyProject();
  for (
    const line of [
      "pr diff 3 --grep two",
      "pr diff 3 --line-numbers",
      "pr view 3 --diff",
      "pr view 3 --files --comments",
      "pr view 3 --commits",
      "pr view 3 --reviews",
      "issue view 1 --last 1",
      "issue view 1 --timeline",
    ]
  ) {
    const [theirs, ours] = await Promise.all([gh(project, line), project.axi(line)]);
    const block = ({ stdout }) =>
      stdout.split(/^help\[/m)[0].replace(/\d+\w* ago|just now|c\d{10}/g, "");
    assert.equal(block(theirs.ok()), block(ours.ok()), line);
  }
  for (
    const [noun, title, ours] of [["issue", "Login fails", "--only"], [
      "milestone",
      "v1",
      "milestone list",
    ]]
  ) {
    const { stdout, stderr } = (await gh(project, `${noun} list --only title`)).ok();
    assert.equal(stdout, `${title}\n`);
    assert.equal(stderr, `warning: gh has no ${ours} here, so the meaning is tea-axi's\n`);
  }
  refusal(await gh(project, "pr diff 3 --since-review"), /review/);
  refusal(await gh(project, "pr diff 3 --stat"), /^unknown flag: --stat/);
});

Deno.test("pr status --conflict-status tells of conflicts", async () => {
  assert.match(await piped("pr status -c"), /#6 .*\n {2}× Merge conflicts/);
});

Deno.test("head: in a search takes every branch that starts so, and --head only that one", async () => {
  const project = await readOnlyProject();
  for (const face of ["gh ", ""]) {
    const found = async (flags) =>
      (await project.axi(`${face}pr list ${flags} --json number -q 'map(.number)'`)).ok().stdout;
    assert.equal(await found("-S head:feat"), "[3]\n");
    assert.equal(await found("-S 'head:feat OR head:cl'"), "[6,3]\n");
    assert.equal(await found("--head feat"), "[]\n");
  }
});

Deno.test("a checkout gives the git command that leads to gh's branch", async () => {
  const project = await readOnlyProject();
  const cwd = await project.clone();
  const { stderr } = (await gh(project, "pr checkout 3", { cwd })).ok();
  assert.match(stderr, /on pulls\/3, not on feature\. .*: git branch -m feature\n$/);
  await git(cwd, "branch", "-m", "feature");
  assert.equal((await gh(project, "pr checkout 3", { cwd })).ok().stderr, "");

  await git(cwd, "reset", "--hard", "HEAD~");
  await git(cwd, "switch", "main");
  const { sha } = (await project.get("pulls/3")).head;
  const behind = (await gh(project, "pr checkout 3", { cwd })).ok().stderr;
  assert.ok(behind.endsWith(`git switch feature && git merge --ff-only ${sha}\n`), behind);
});

Deno.test("labels and releases are listed in the order that is asked for", async () => {
  const project = await newProject();
  await project.init({ "a.txt": "a\n" });
  for (const name of ["b", "C", "a"]) await piped(`label create ${name}`, project);
  for (const tag of ["v1", "v2"]) await piped(`release create ${tag} -n Notes`, project);
  for (
    const [line, expected] of Object.entries({
      "label list --json name -q .[].name": "b\nC\na\n",
      "label list --sort name --json name -q .[].name": "a\nb\nC\n",
      "label list --order desc -L 2 --json name -q .[].name": "a\nC\n",
      "release list --json tagName -q .[].tagName": "v2\nv1\n",
      "release list --order asc -L 1 --json tagName -q .[].tagName": "v1\n",
    })
  ) assert.equal(await piped(line, project), expected, line);
});

Deno.test("a branch's README is shown, and --fill-first needs no title", async () => {
  const project = await newProject();
  await project.init({ "README.md": "Old\n" });
  await project.commit("topic", { "README.md": "New\n" }, { from: "main" });
  assert.match(await piped("repo view --branch topic", project), /--\nNew\n/);
  (await gh(project, "pr create -H topic --fill-first")).ok();
  const { head, title } = await project.get("pulls/1");
  const { commit } = await project.get(`git/commits/${head.sha}`);
  assert.equal(title, commit.message.trim());
});

Deno.test("repo set-default and repo fork --remote give the git commands", async () => {
  const project = await newProject();
  await project.init({ "a.txt": "a\n" });
  assert.equal(await piped("repo set-default --view", project), `${project.fullName}\n`);
  refusal(await gh(project, "repo set-default a/b"), /git config remote.origin.gh-resolved a\/b/);
  const { stderr } = (await gh(project, "repo fork --remote", { as: contributor })).ok();
  const { clone_url } = (await project.get("forks"))[0];
  assert.ok(stderr.includes(`upstream && git remote add origin ${clone_url}`), stderr);
});

Deno.test("--fail-on-no-commits releases only what has commits since the last release", async () => {
  const project = await newProject();
  await project.init({ "a.txt": "a\n" });
  await piped("release create v1 --fail-on-no-commits", project);
  const again = await gh(project, "release create v2 --fail-on-no-commits");
  assert.deepEqual(refusal(again, /^no new commits since the last release/).writes, []);
  await project.commit("main", { "b.txt": "b\n" });
  await piped("release create v2 --fail-on-no-commits", project);
  assert.equal((await project.get("releases/latest")).tag_name, "v2");
});

Deno.test("a view names the command that saves its attachments", async () => {
  const project = await newProject();
  await project.issue({ title: "Crash" });
  await project.comment(1, "![shot](/attachments/0b9f5a3e-1c2d-4e5f-8a9b-0c1d2e3f4a5b)");
  const { stderr } = (await gh(project, "issue view 1 --comments")).ok();
  assert.ok(stderr.endsWith(`tea-axi issue download 1 -r ${project.fullName}\n`), stderr);
});

Deno.test("a jq program's test for github-actions finds this server's account for Actions", async () => {
  const logins = '"gitea-actions", "maintainer" | {user: {login: .}}';
  const tests = '[.user.login == "github-actions[bot]", .user.login != "github-actions"]';
  assert.equal(
    await piped(["api", "user", "-q", `${logins} | ${tests}`]),
    "[true,false]\n[false,true]\n",
  );
  const ours = await (await readOnlyProject())
    .axi(["pr", "view", "3", "--json", "author", "-q", `${logins} | ${tests}`]);
  assert.equal(ours.ok().stdout, "[true,false]\n[false,true]\n");
  const other = await gh(await readOnlyProject(), `api user -q '.login | test("github-actions")'`);
  assert.match(other.ok().stderr, /not called github-actions here/);
});

Deno.test("a search takes OR, in both faces", async () => {
  const project = await readOnlyProject();
  for (const face of ["gh ", ""]) {
    const found = async (text) =>
      (await project.axi(`${face}issue list -s all -S '${text}' --json number -q 'map(.number)'`))
        .ok().stdout;
    assert.equal(await found("crashes OR old"), "[2,1]\n");
    assert.equal(await found("login OR fails OR absent"), "[1]\n");
    assert.equal(await found("no:label OR label:bug"), "[2,1]\n");
    assert.equal(await found("is:open crashes OR old"), "[1]\n");
    assert.equal(await found('"crashes OR old"'), "[]\n");
  }
  assert.equal(
    (await project.axi("issue list -s all -S 'crashes OR old' -L 0 -q .total")).stdout,
    "2\n",
  );
  for (const text of ["old OR", "(a OR b) c", "is:open OR a"]) {
    refusal(await gh(project, ["issue", "list", "-S", text]), /cannot apply "OR"/);
  }
});

Deno.test("a diff is Git's own, whole", async () => {
  const project = await readOnlyProject();
  assert.equal(await piped("pr diff 3 --color never"), await project.get("pulls/3.diff"));
  assert.equal(await piped("pr diff 3 --name-only"), "src/a.txt\nsrc/b.txt\n");
  assert.match(await piped("pr diff 3 --patch"), /^From [\da-f]{40} /);
});

Deno.test("pr checks is 1 on a failure or without checks, 8 while pending, and 0 with --json", async () => {
  const project = await ghProject();
  const { code, stdout } = await gh(project, "pr checks 3");
  assert.deepEqual([code, stdout], [
    1,
    `test\tfail\t1m5s\t${project.url}/actions/runs/1/jobs/0\t\nlint\tpass\t0\thttps://ci.example/1\t\n`,
  ]);
  assert.equal((await gh(project, "pr checks 3 --json bucket -q length")).ok().stdout, "2\n");
  refusal(await gh(project, "pr checks 5"), /^no checks reported/);
  const { sha } = (await project.get("pulls/5")).head;
  await project.status(sha, "lint", "pending");
  assert.equal((await gh(project, "pr checks 5")).code, 8);
  const onPause = () => project.status(sha, "lint", "success");
  assert.match(
    (await gh(project, "pr checks 5 --watch -i 5", { onPause })).ok().stdout,
    /^lint\tpass\t/,
  );
  for (const name of ["build", "types"]) await project.status(sha, name, "success");
  await project.status(sha, "vet", "failure");
  const names = (await gh(project, "pr checks 5")).stdout.match(/^\w+/gm);
  assert.deepEqual(names, ["vet", "build", "lint", "types"]);
});

Deno.test("a write prints its address or nothing, and gh's letters mean what they do there", async () => {
  const project = await ghProject();
  const { url } = project;
  assert.equal(await piped("issue new -t New -b Text -l bug", project), `${url}/issues/7\n`);
  assert.deepEqual((await project.get("issues/7")).labels.map(({ name }) => name), ["bug"]);
  assert.match(await piped("issue comment 7 -b Hi", project), /\/issues\/7#issuecomment-\d+\n$/);
  assert.equal(
    await piped("issue edit 1 7 --add-assignee @me", project),
    `${url}/issues/1\n${url}/issues/7\n`,
  );
  assert.equal((await gh(project, "issue close 7 -r completed")).ok().stdout, "");
  await project.commit("more", { "more.txt": "more\n" }, { from: "main" });
  assert.equal(
    await piped("pr create -H more -t More -b Text -r contributor", project),
    `${url}/pulls/8\n`,
  );
  (await gh(project, "pr review 8 -r -b No", { as: contributor })).ok();
  assert.equal((await project.get("pulls/8/reviews")).at(-1).state, "REQUEST_CHANGES");
  assert.equal(await piped("pr lock 8 -r spam", project), "");
  assert.equal(
    await piped("release create v2 --latest -n Two", project),
    `${url}/releases/tag/v2\n`,
  );
  assert.equal(await piped("issue develop 1 -n fix/1", project), `${url}/src/branch/fix/1\n`);
  (await gh(project, ["release", "upload", "v2", `${tempFile("x", "a.zip")}#For Linux`])).ok();
  assert.equal((await project.get("releases/tags/v2")).assets[0].name, "a.zip");
  const warned = async (line) => {
    const { stdout, stderr } = (await gh(project, line)).ok();
    assert.match(stderr, /^warning: The server has no sub-issues[^\n]*\n$/, line);
    return stdout;
  };
  await warned("issue create -t Child -b Text --parent 1");
  const family = `parent:\t\nsub-issues:\t${project.fullName}#9\nsub-issues-completed:\t0/1\n`;
  assert.ok((await warned("issue view 1")).includes(family));
  assert.ok((await warned("issue view 9")).includes(`parent:\t${project.fullName}#1\n`));
  await piped("variable set REGION -b north", project);
  assert.equal(await piped("variable get REGION", project), "north\n");
  refusal(
    await gh(project, "pr create -H more -t More -b Text"),
    /already exists:\n.*\/pulls\/8\n$/,
  );
  refusal(await gh(project, "label create bug"), /already exists; use `--force`/);
});

Deno.test("an error is on stderr with exit 1, or 4 without a login", async () => {
  const project = await readOnlyProject();
  for (
    const [line, message] of Object.entries({
      "issue view 99": /#99/,
      "pr view nosuch": /^no pull requests found/,
      "pr list --nosuch": /--nosuch/,
      "pr frobnicate": /frobnicate/,
      "pr view 3 --json": /^Specify one or more .*additions/,
      "pr view 3 --json nosuch": /^Unknown JSON field: "nosuch"/,
      "pr view 3 -q .title": /without specifying `--json`/,
      "pr list -w": /^--web: .*no browser/,
      "pr view 3 --web --json url": /^cannot use `--web` with `--json`/,
      "auth status -h elsewhere.example": /^no login for elsewhere/,
      "auth status -t": /Tokens stay with tea/,
      "repo create trial --private --push": /only be used with `--source`/,
      "api /attachments/0b9f5a3e-1c2d-4e5f-8a9b-0c1d2e3f4a5b": /tea-axi issue download <number>/,
      "release create v9 --latest=false": /always the latest/,
      "pr merge 3 --admin": /^--merge, --rebase, or --squash required/,
      "pr create -H early -t Title": /^must provide `--title` and `--body` \(or `--fill`\)/,
      "issue create -t Title": /^must provide `--title` and `--body` when/,
      "search prs --team-mentions a/b": /cannot search by a team/,
      "pr list --format json": /^--format is for tea-axi's own/,
      "project item-list 1 --owner @me --format json": /^Projects can be reached only/,
      "project list --format json --jq .projects": /^Projects can be reached only/,
      "auth token": /Tokens stay with tea/,
    })
  ) assert.deepEqual(refusal(await gh(project, line), message).writes, [], line);
  const { code, stdout } = await gh(project, "pr list", { logins: [] });
  assert.deepEqual([code, stdout], [4, ""]);
  assert.equal((await gh(project, "auth status", { logins: [] })).code, 1);
});

Deno.test("every guard holds, and what needs git is said", async () => {
  const project = await ghProject();
  refusal(await gh(project, "issue close 1", { env: { TEA_AXI_READ_ONLY: "1" } }), /read-only/);
  refusal(await gh(project, ["issue", "comment", 1, "-b", maintainer.token]), /token/);
  assert.deepEqual((await gh(project, "issue close 1 --dry-run")).ok().writes, []);
  refusal(await gh(project, "pr merge 3 --squash"), /test/);
  refusal(await gh(project, "api -X PUT repos/{owner}/{repo}/pulls/3/merge"), /test/);
  const cwd = await project.clone();
  await git(cwd, "switch", "feature");
  const { stdout, stderr } = (await gh(project, "pr merge -s -d --admin", { cwd })).ok();
  assert.equal(stdout, "");
  assert.match(stderr, /git switch main && git pull && git branch -D feature\n$/);
  assert.equal((await project.get("pulls/3")).merged, true);

  const name = unique("made");
  const made = (await gh(project, `repo create ${name} --private -s . --push --disable-wiki`)).ok();
  assert.match(made.stderr, /nothing was pushed.*remote add origin .* push -u origin HEAD/);
  assert.equal((await maintainer.rest("GET", `repos/maintainer/${name}`)).has_wiki, false);
});

Deno.test("runs are listed, shown, watched and logged as in gh", async () => {
  const project = await newProject();
  await actionsRun(project, { build: {}, test: { result: "failure", log: "boom" } });
  const [status, conclusion, , workflow, branch, event, id] = (await piped("run list", project))
    .split("\t");
  assert.deepEqual([status, conclusion, workflow, branch, event], [
    "completed",
    "failure",
    "CI",
    "main",
    "push",
  ]);
  assert.match(
    await piped(`run view ${id}`, project),
    /^\nX main CI · \d+\n[^]*\nJOBS\n✓ build.*\nX test/,
  );
  const log = await piped(`run view ${id} --log-failed`, project);
  assert.match(log, /boom\n/);
  assert.ok(log.trimEnd().split("\n").every((line) => line.startsWith("test\tUNKNOWN STEP\t")));
  const codes = [];
  const lines = [
    "watch",
    "watch --exit-status",
    "view --exit-status",
    "view --exit-status --json url",
    "view -w",
  ];
  for (const line of lines) {
    codes.push((await gh(project, ["run", ...words(line), id])).code);
  }
  assert.deepEqual(codes, [0, 1, 1, 0, 0]);
  for (const verb of ["view", "watch"]) {
    const { stderr } = (await gh(project, `run ${verb}`)).ok();
    assert.equal(stderr, `warning: gh would need a run ID. This is the latest run, ${id}\n`);
  }
  assert.equal(
    (await gh(project, "workflow view ci.yml --web")).ok().stderr,
    `No browser was opened. The page is ${project.url}/actions?workflow=ci.yml\n`,
  );
  const { commit } = await project.get("branches/main");
  for (const [path, one] of [["runs", ".workflow_runs[]"], [`runs/${id}`, "."]]) {
    const line =
      `api repos/{owner}/{repo}/actions/${path} -q '${one} | .head_commit | .id, .message'`;
    assert.equal(await piped(line, project), `${commit.id}\n${commit.message.trim()}\n`);
  }
  assert.equal(await piped("run list --created <2020-01-01", project), "");
  assert.equal(
    await piped("run list --created >2020-01-01 --json number -q length", project),
    "1\n",
  );
  assert.equal(
    await piped(`run watch ${id}`, project),
    `Run CI (${id}) has already completed with 'failure'\n`,
  );
  for (const face of ["gh ", ""]) {
    const steps = `api repos/{owner}/{repo}/actions/runs/${id}/jobs -q '[.jobs[].steps[]]'`;
    const { stdout, stderr } = (await project.axi(face + steps)).ok();
    assert.equal(/does not tell a job's steps/.test(stderr), stdout === "[]\n");
  }
  const approval =
    `api repos/{owner}/{repo}/actions/runs/${id}/pending_deployments -f state=approved`;
  refusal(await gh(project, approval), /no route/);
  const since =
    "api repos/{owner}/{repo}/actions/runs?created=2019-01-01..2020-01-01 -q .total_count";
  assert.equal(await piped(since, project), "0\n");
  const named = await project.axi(
    "api repos/{owner}/{repo}/actions/runs -q '.workflow_runs | sort_by(.name) | map({name: .name}.name)'",
  );
  assert.equal(named.ok().stdout, '["CI"]\n');
  const byNumber = (await gh(project, "run view 1 --json number,databaseId")).ok().data;
  assert.deepEqual(byNumber, { databaseId: Number(id), number: 1 });
  assert.match(await piped("workflow list", project), /^CI\tactive\t\S+\n$/);
  const runs =
    "api repos/{owner}/{repo}/actions/runs?branch=main -q '.workflow_runs[] | [.name, .head_branch]'";
  assert.equal(await piped(runs, project), '["CI","main"]\n');
  const byHand = workflowFile(["deploy"], { on: "workflow_dispatch" });
  await project.commit("main", { ".gitea/workflows/ci.yml": byHand });
  assert.equal(await piped("workflow run ci.yml", project), `${project.url}/actions/runs/2\n`);
  const running = await report(project, { deploy: { result: "running" } });
  let ended;
  const onPause = () => ended ??= running.finish("deploy", "success");
  assert.match(
    (await gh(project, `run watch ${running.id}`, { onPause })).ok().stdout,
    /^✓ main CI · \d+\nTriggered via .*\n\nJOBS\n✓ deploy.*\n( {2}.*\n)*$/,
  );
});

Deno.test("a search in the title and the body leaves out the comments", async () => {
  const project = await readOnlyProject();
  for (
    const [search, expected] of Object.entries({
      "login crashes in:title,body": "1\n",
      "crashes OR old in:body in:title": "2\n1\n",
      "too": "1\n",
      "too in:title,body": "",
      "too OR old in:title,body": "2\n",
    })
  ) {
    const line = `issue list -s all -S '${search}' --json number -q .[].number`;
    assert.equal(await piped(line, project), expected, search);
  }
});

Deno.test("a PR's text asks for neither its checks nor what blocks it", async () => {
  const { spawns } = (await gh(await readOnlyProject(), "pr view 3")).ok();
  const asked = spawns.map(({ args }) => args.at(-1));
  assert.ok(asked.some((endpoint) => endpoint.endsWith("/pulls/3")));
  assert.deepEqual(
    asked.filter((endpoint) => /\/(status|branches|dependencies)\b/.test(endpoint)),
    [],
  );
});
