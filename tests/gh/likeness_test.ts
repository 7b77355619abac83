// The expected answers are from gh's source, and from GitHub's REST and GraphQL references.
import assert from "node:assert/strict";
import { git } from "../../scripts/lib/repository.ts";
import { open, review, seeded } from "../commands/pr/fixture.ts";
import { actionsRun } from "../support/actions_runner.ts";
import { newProject } from "../support/project.ts";
import { release } from "../support/releases.ts";
import { contributor, maintainer, newOrg, scratch, unique } from "../support/server.ts";
import { gh, ghProject, readOnlyProject, refusal } from "./project.ts";

const API = "api repos/{owner}/{repo}";

/** Asserts what each line prints, with nothing on stderr. */
async function prints(project, cases, faces = ["gh "]) {
  for (const [line, expected] of Object.entries(cases)) {
    for (const face of faces) {
      const { stdout, stderr } = (await project.axi(face + line, { tea: "current" })).ok();
      assert.deepEqual([stdout.trimEnd(), stderr], [expected, ""], face + line);
    }
  }
}

const BOTH = ["gh ", ""];

Deno.test("--jq gets GitHub's keys in both faces, and its order and words in the gh face", async () => {
  const project = await readOnlyProject();
  const [{ id }] = await project.get("issues/1/comments");
  await prints(project, {
    [`${API}/pulls/3/commits --jq .[].commit.message`]: "Add a\n\nWith a reason.\nAdd b",
    [`${API}/compare/main...feature --jq '.commits[-1].commit.message'`]: "Add b",
    [`${API}/branches --jq 'map(.name) | join(" ")'`]: "clash done early feature main",
    [`${API}/branches?protected=true --jq length`]: "0",
    [`${API}/collaborators/maintainer/permission --jq .permission`]: "admin",
  });
  await prints(project, {
    [`${API}/milestones --jq '.[] | {number, due_on} | .number > 0'`]: "true",
    [`${API}/issues/comments/${id} --jq .author_association`]: "NONE",
    [`${API}/issues/1 --jq 'has("pull_request")'`]: "false",
    [`api ${new URL(project.url).origin}/api/v1/repos/${project.fullName} --jq .fork`]: "false",
    [`search issues crashes --repo ${project.fullName} --match title,body --json number`]:
      '[{"number":1}]',
    "label list --sort name --json name --jq .[].name": "bug",
    [`search issues --repo ${project.fullName} --created '<2001-01-01' --json number`]: "[]",
  }, BOTH);
  const role = await project.axi(`${API}/collaborators/maintainer/permission --jq .permission`);
  assert.equal(role.ok().stdout, "owner\n");
  assert.match(role.stderr, /^warning: This permission is Gitea's/);
  const { stdout, stderr } = (await project.axi(`${API} -q {nosuch}`)).ok();
  assert.deepEqual([stdout, stderr], [
    '{"nosuch":null}\n',
    "warning: The server's reply has no nosuch\n",
  ]);
  const count = (await project.axi(`${API} -q .open_issues_count`)).ok();
  assert.equal(count.stdout, "1\n");
  assert.match(count.stderr, /^warning: This \w+_count is Gitea's/);
  const tree = (await gh(project, `${API}/commits/main --jq .commit.tree.sha`)).ok();
  assert.deepEqual([tree.stdout, tree.stderr], ["\n", "warning: The server's reply has no tree\n"]);
});

Deno.test("what gh would ask about first needs --yes", async () => {
  const project = await newProject();
  await project.label("old");
  for (const line of ["repo archive", "repo unarchive", "repo rename other", "label delete old"]) {
    assert.deepEqual(refusal(await gh(project, line), /^--yes required/).writes, [], line);
  }
  await prints(project, { "label delete old --confirm": "", "repo archive -y": "" });
  assert.deepEqual([await project.get("labels"), (await project.get("")).archived], [[], true]);
});

Deno.test("a timeline has GitHub's events, by REST and by GraphQL", async () => {
  const project = await ghProject();
  await project.rest("DELETE", "branches/done");
  await project.rest("PATCH", "pulls/5", { title: "Early" });
  await project.rest("PATCH", "pulls/5", { title: "Earlier" });
  const graph = (fields) =>
    `api graphql -F o={owner} -F r={repo} -f query='query($o: String!, $r: String!) { repository(owner: $o, name: $r) { ${fields} } }' --jq`;
  await prints(project, {
    [`${API}/issues/4/events --jq '.[:2][] | [.event, .actor.login] | @tsv'`]:
      "merged\tmaintainer\nclosed\tmaintainer",
    [`${API}/issues/5/events --jq '.[] | [.event, .rename.to]'`]:
      '["ready_for_review",null]\n["renamed","Earlier"]',
    [`${API}/issues/3/timeline --jq '.[] | select(.event == "reviewed") | .state'`]: "approved",
    [`${API}/issues/3/timeline --jq 'map(select(.event == "committed")) | length'`]: "2",
    [
      `${
        graph(
          "issue(number: 1) { timelineItems(last: 9, itemTypes: [CROSS_REFERENCED_EVENT, LABELED_EVENT]) { nodes { ... on LabeledEvent { label { name } } ... on CrossReferencedEvent { source { ... on Issue { title } ... on PullRequest { number } } } } } }",
        )
      } .data[][][].nodes`
    ]: '[{"label":{"name":"bug"}},{"source":{"number":3}}]',
    [
      `${
        graph(
          "pullRequests(states: OPEN, first: 2, orderBy: {field: CREATED_AT, direction: DESC}) { totalCount pageInfo { hasNextPage } nodes { headRefName } }",
        )
      } '.data[][] | [.totalCount, .pageInfo[], .nodes[][]]'`
    ]: '[3,true,"clash","early"]',
    [
      `${
        graph(
          'pullRequests(states: [CLOSED], first: 9) { totalCount } issues(labels: ["bug"]) { totalCount }',
        )
      } [.data[][][]]`
    ]: "[0,1]",
    [
      `${
        graph(
          "pullRequest(number: 3) { reviews(states: APPROVED, last: 5) { nodes { comments(first: 5) { nodes { body } } } } }",
        )
      } '.. | .body? // empty'`
    ]: "Why two?",
    [`api graphql -f query='{ search(query: "repo:${project.fullName} is:pr is:merged", type: ISSUE, first: 5) { issueCount nodes { __typename ... on PullRequest { number merged } } } }' --jq .data.search`]:
      '{"issueCount":1,"nodes":[{"__typename":"PullRequest","merged":true,"number":4}]}',
  }, BOTH);
});

Deno.test("labels, topics, variables and reactions are written by GitHub's routes", async () => {
  const project = await ghProject();
  const [review] = await project.get("pulls/3/reviews");
  const [{ id }] = await project.get(`pulls/3/reviews/${review.id}/comments`);
  await prints(project, {
    [`${API}/labels/bug -X PATCH -f new_name=fault -f color=112233 --jq .name`]: "fault",
    [`${API}/topics -X PUT -f names[]=cli --jq .names[]`]: "cli",
    [`${API}/actions/variables -f name=ZONE -f value=a`]: "{}",
    [`${API}/actions/variables/ZONE -X PATCH -f value=b`]: "",
    [`${API}/pulls/comments/${id}/reactions -f content=+1 --jq .content`]: "+1",
    [`${API}/pulls/comments/${id}/reactions --jq .[].content`]: "+1",
    "repo edit --enable-auto-merge": "",
    "repo edit --enable-auto-merge --description Now": "",
  });
  const { topics, description } = await project.get("");
  const [[{ color }], { data }] = [
    await project.get("labels"),
    await project.get("actions/variables/ZONE"),
  ];
  assert.deepEqual([topics, description, color, data], [["cli"], "Now", "112233", "b"]);
  await prints(project, { [`${API}/labels/fault -X DELETE`]: "" });
  assert.deepEqual(await project.get("labels"), []);
});

Deno.test("one part of a protection is edited, and the rest of the rule stays", async () => {
  const project = await newProject();
  await project.pull();
  const path = `${API}/branches/main/protection`;
  const stdin = JSON.stringify({
    required_status_checks: { strict: true, contexts: ["a (push)"] },
    ...{ required_pull_request_reviews: null, restrictions: null, enforce_admins: false },
  });
  const put = await gh(
    project,
    `${path} -X PUT --input - --jq 'has("required_pull_request_reviews")'`,
    { stdin, tea: "current" },
  );
  assert.equal(put.ok().stdout, "false\n");
  assert.match(put.stderr, /bars an admin's direct push/);
  await project.rest("PATCH", "branch_protections/main", { enable_push: true });
  await prints(project, {
    [`${path}/required_status_checks -X PATCH -f 'contexts[]=b (push)' --jq [.strict,.contexts]`]:
      '[true,["b (push)"]]',
  });
  const { enable_push, status_check_contexts } = await project.get("branch_protections/main");
  assert.deepEqual([enable_push, status_check_contexts], [true, ["b (push)"]]);
  refusal(
    await gh(
      project,
      `${path}/required_pull_request_reviews -X PATCH -F required_approving_review_count=1`,
    ),
    /HTTP 404/,
  );
});

Deno.test("repositories are searched and listed by GitHub's filters and orders", async () => {
  const project = await newProject();
  const [owner, word] = [await newOrg(), unique("kind")];
  for (const name of ["b", "a"]) {
    await maintainer.rest("POST", `orgs/${owner}/repos`, { name, description: word });
  }
  await contributor.rest("PUT", `user/starred/${owner}/b`);
  const search = (rest) => `search repos ${word} ${rest} --json name --jq 'map(.name) | add // ""'`;
  await prints(project, {
    [search("--sort stars --order desc")]: "ba",
    [search("--sort stars --order asc")]: "ab",
    [search("--stars '>0'")]: "b",
    [search("--stars '<1' --created '>2001-01-01'")]: "a",
    [`api search/repositories -X GET -f 'q=${word} stars:1..5 archived:false' --jq '[.total_count, .items[].name]'`]:
      '[1,"b"]',
    [`api orgs/${owner}/repos?sort=full_name --jq .[].name`]: "a\nb",
    [`api repos/${owner}/a --jq .owner.type`]: "Organization",
    [`api users/${owner} --jq .type`]: "Organization",
    "api users/reader --jq .type": "User",
  }, BOTH);
  await prints(project, { [search("'stars:>=2'")]: "" });
  refusal(await gh(project, search("--stars many")), /no range/);
});

Deno.test("templates, attempts, a run's path and several patterns are as in gh", async () => {
  const project = await newProject();
  const zips = Array.from({ length: 51 }, (_, at) => [`a${at}`, new Uint8Array(1)]);
  const log = "::error file=a.c,line=3::Too long";
  const run = await actionsRun(project, { test: { log, artifacts: Object.fromEntries(zips) } });
  await project.commit("main", {
    ".github/pull_request_template.md": "Why?\n",
    ".gitea/ISSUE_TEMPLATE/bug.md": "---\nname: Bug\nabout: A fault\n---\nSteps\n",
  });
  await release(project, "v1", { assets: { "a.txt": "a" } });
  await prints(project, {
    "repo view --json pullRequestTemplates --jq .[][]":
      '{"body":"Why?\\n","filename":"pull_request_template.md"}',
    "repo view --json issueTemplates --jq '.[][] | [.name, .about]'": '["Bug","A fault"]',
    [`${API}/actions/runs/${run.id}/attempts/1 --jq .path`]: ".gitea/workflows/ci.yml",
  }, BOTH);
  assert.match(
    (await gh(project, `${API}/actions/runs/${run.id}/jobs`)).ok().stderr,
    /steps is not/,
  );
  for (
    const [program, isWhole] of Object.entries({
      ".jobs[]": true,
      '.jobs | map(select(.name | test("t")))': true,
      ".jobs[] | select(.name) | .name": false,
    })
  ) {
    for (const line of [`run view ${run.id} --json jobs`, `${API}/actions/runs/${run.id}/jobs`]) {
      const { stderr } = (await gh(project, `${line} -q '${program}'`)).ok();
      assert.equal(/steps is not/.test(stderr), isWhole, `${line} ${program}`);
    }
  }
  await project.rest("POST", "actions/variables/A", { value: "b" });
  assert.match((await gh(project, "variable list")).ok().stderr, /that column is empty/);
  const [job] = (await project.get(`actions/runs/${run.id}/jobs`)).jobs;
  await prints(project, {
    [`${API}/check-runs/${job.id}/annotations -q '.[] | [.path, .start_line, .annotation_level, .message]'`]:
      '["a.c",3,"failure","Too long"]',
    [`${API}/actions/runs/${run.id}/artifacts?per_page=100 -q '.artifacts | length'`]: "51",
    [`${API}/actions/artifacts?name=a7 -q .artifacts[].name`]: "a7",
  }, BOTH);
  const checks = (await gh(project, `${API}/commits/${run.sha}/check-runs`)).ok().data;
  assert.equal(checks.check_runs[0].id, job.id);
  assert.match(
    (await project.axi(`${API}/actions/runs/${run.id} -q .path`)).ok().stderr,
    /are Gitea's/,
  );
  const rerun = (await gh(project, `run rerun --job ${job.id} --debug --dry-run`)).ok();
  assert.match(rerun.stdout, new RegExp(`runs/${run.id}/jobs/${job.id}/rerun`));
  assert.match(rerun.stderr, /no debug logging/);
  const folder = scratch();
  await prints(project, { [`release download v1 -p '*.txt' -p '*.sig' -D ${folder}`]: "" });
  assert.equal(await Deno.readTextFile(`${folder}/a.txt`), "a");
});

Deno.test("pr checkout --branch gives the command that leads to that branch", async () => {
  const project = await readOnlyProject();
  const cwd = await project.clone();
  const { stderr } = (await gh(project, "pr checkout 3 --branch trial", { cwd })).ok();
  assert.match(stderr, /not on trial\. .*: git branch -m trial\n$/);
  assert.equal(
    (await git(cwd, "rev-parse", "HEAD")).trim(),
    (await project.get("pulls/3")).head.sha,
  );
});

Deno.test("a filter by a name that nothing has matches nothing, and stderr says so", async () => {
  const project = await readOnlyProject();
  for (
    const [line, expected] of Object.entries({
      "issue list --label nosuch --json number": "[]",
      "issue list -l bug -l nosuch --json number": "[]",
      "issue list --search label:bug,nosuch --json number": '[{"number":1}]',
      "issue list --search=-label:nosuch --json number": '[{"number":1}]',
      "pr list --author app/nosuch --json number": "[]",
      "issue list --assignee nosuch": "",
      "issue list --milestone nosuch": "",
      [`${API}/issues?labels=nosuch --jq length`]: "0",
    })
  ) {
    const { stdout, stderr } = (await gh(project, line)).ok();
    assert.equal(stdout.trimEnd(), expected, line);
    assert.match(stderr, /^warning: .*nosuch"\n$/, line);
  }

  (await project.axi("issue list --label nosuch")).fails("VALIDATION_ERROR");
  await prints(project, { "pr list --author app/github-actions --json number": "[]" }, BOTH);
  assert.equal((await project.axi("pr list --author a[bot] --json number")).ok().stdout, "[]\n");
  (await project.axi("pr list --author nosuch --json number")).fails("VALIDATION_ERROR");
});

Deno.test("a PR is found by its commit, and by gh's verbs for an issue", async () => {
  const project = await ghProject();
  const [{ head }, { merge_commit_sha }] = [
    await project.get("pulls/3"),
    await project.get("pulls/4"),
  ];
  await prints(project, {
    [`pr list --search ${head.sha.slice(0, 9)} --json number --jq .[].number`]: "3",
    [`pr list --search ${merge_commit_sha} --state merged --json number --jq .[].number`]: "4",
    [`pr list --search ${merge_commit_sha} --json number`]: "[]",
  }, BOTH);
  await prints(project, {
    "issue view 4 --json state --jq .state": "MERGED",
    "issue edit 3 --add-label bug": `${project.url}/pulls/3`,
  });
  (await gh(project, "issue comment 3 --body Seen")).ok();
  (await gh(project, "issue edit 1 3 --body-file -", { stdin: "New" })).ok();
  for (const number of [1, 3]) assert.equal((await project.get(`issues/${number}`)).body, "New");
  assert.deepEqual(
    refusal(await gh(project, "issue comment feature --body x"), /feature/).writes,
    [],
  );
  const [{ labels }, comments] = [
    await project.get("pulls/3"),
    await project.get("issues/3/comments"),
  ];
  assert.deepEqual([labels[0].name, comments.map(({ body }) => body)], ["bug", ["Seen"]]);
});

Deno.test("an organisation has a login, a branch its commit, and an empty body is null", async () => {
  const project = await readOnlyProject();
  const owner = await newOrg();
  await prints(project, {
    [`api orgs/${owner} --jq .login`]: owner,
    [`${API}/branches/feature --jq .commit.commit.message`]: "Add b",
    [`${API}/issues/1/labels?per_page=1&page=2 --jq length`]: "0",
  }, ["gh "]);
  await prints(project, { [`api orgs/${owner} --jq .login`]: owner }, [""]);
  await prints(project, { [`${API}/issues/2 --jq '.body // "none"'`]: "none" });
  refusal(await gh(project, "release view v404"), /^release not found/);
});

Deno.test("a review keeps its verdict after a later one, and is not the latest once asked again", async () => {
  const project = await seeded([["feature"]]);
  await open(project, "feature");
  const comments = [1, 1].map((new_position) => ({ path: "feature.txt", new_position, body: "?" }));
  const first = await review(project, 1, "REQUEST_CHANGES", contributor, { comments });
  const second = await review(project, 1, "APPROVED", contributor);
  await project.rest("POST", `pulls/1/reviews/${second.id}/dismissals`, { message: "No" });
  await review(project, 1, "APPROVED", contributor);
  const states = '["CHANGES_REQUESTED","DISMISSED","APPROVED"]';
  await prints(project, {
    "pr view 1 --json reviews --jq '[.reviews[].state]'": states,
    "pr view 1 --json latestReviews --jq .latestReviews[].state": "APPROVED",
    [`${API}/pulls/1/reviews --jq 'map(select(.state == "CHANGES_REQUESTED")) | length'`]: "1",
    [`${API}/pulls/1 --jq '[.comments, .review_comments, .requested_reviewers]'`]: "[0,2,[]]",
  }, BOTH);
  await prints(project, {
    [`${API}/pulls/1/reviews/${first.id} --jq .state`]: "CHANGES_REQUESTED",
    [`${API}/issues/1/timeline --jq 'map(.state // empty)'`]: states.toLowerCase(),
  });
  await project.rest("POST", "pulls/1/requested_reviewers", { reviewers: ["contributor"] });
  await prints(project, { "pr view 1 --json latestReviews": '{"latestReviews":[]}' }, BOTH);
  assert.match((await gh(project, "pr view 1")).stdout, /^reviewers:\tcontributor \(Requested\)$/m);
});

Deno.test("labels are in the order of their making, and in a view by name without case", async () => {
  const project = await newProject();
  const labels = [];
  for (const name of ["bug", "Zeta", "area"]) labels.push((await project.label(name)).id);
  await project.issue({ labels });
  await prints(
    project,
    { "issue view 1 --json labels -q .labels[].name": "bug\nZeta\narea" },
    BOTH,
  );
  assert.match((await gh(project, "issue list")).stdout, /\tbug, Zeta, area\t/);
  assert.match((await gh(project, "issue view 1")).stdout, /^labels:\tarea, bug, Zeta$/m);
  refusal(await gh(project, "release view"), /^release not found/);
});

Deno.test("a milestone and an asset have GitHub's addresses, and a key is not taken for its parent's", async () => {
  const project = await readOnlyProject();
  const [{ id }] = await project.get("milestones");
  const page = `${project.url}/milestone/${id}`;
  await prints(project, {
    [`${API}/milestones --jq .[0].html_url`]: page,
    [`${API}/issues/1 --jq '"\\(.milestone.number) \\(.milestone.html_url)"'`]: `${id} ${page}`,
    [`${API}/issues/1 --jq '.milestone | tojson | test("number")'`]: "true",
    [`${API}/milestones/${id} --jq 'has("number")'`]: "true",
  }, BOTH);
  assert.match((await gh(project, `${API}/issues/1 --jq .user.url`)).ok().stderr, /has no url/);
  const other = await newProject();
  await other.init();
  await release(other, "v1", { assets: { "a.txt": "a" } });
  const { stdout } = await gh(
    other,
    `${API}/releases/latest --jq '.assets[] | select(.name) | .url'`,
  );
  assert.match(stdout, /\/releases\/\d+\/assets\/\d+\n$/);
});

Deno.test("tea-axi's own api gives jq GitHub's value of a key that means the same in both", async () => {
  const message = "One\ntwo\n\nCo-authored-by: B <b@example.com>";
  const project = await seeded([["done", undefined, `${message}\n`], ["early"]]);
  await open(project, "done");
  await project.merge(1, { delete_branch_after_merge: true });
  await open(project, "early", { title: "WIP: Early" });
  const run = await actionsRun(project, { test: {} }, { pull: { head: "checked" } });
  await prints(project, {
    [`${API}/pulls/1 --jq .head.ref`]: "done",
    [`${API}/pulls/1 --jq '.body // "none"'`]: "none",
    [`${API}/pulls/2 --jq .mergeable`]: "true",
    [`${API}/commits/early/status --jq .state`]: "pending",
    [`${API}/actions/runs?branch=checked --jq .workflow_runs[].id`]: String(run.id),
    "pr view 1 --json commits --jq '.commits[] | [.messageHeadline, .authors[].name]'":
      '["One","A","B"]',
  }, BOTH);
  await prints(project, { [`${API}/issues/1 --jq .state_reason`]: "" });
  assert.equal((await project.axi(`${API}/issues?labels=nosuch -q length`)).ok().stdout, "0\n");
  const at = "2020-01-01T00:00:00+02:00";
  await project.commit("main", { "a.json": JSON.stringify({ made_at: at }) });
  const raw = "-H 'Accept: application/vnd.github.raw'";
  await prints(project, { [`${API}/contents/a.json ${raw} -q .made_at`]: at });
  const label = (await project.axi(`${API}/pulls/2 -q .head.label`)).ok();
  assert.equal(label.stdout, "early\n");
  assert.match(label.stderr, /^warning: This label is Gitea's/);
});
