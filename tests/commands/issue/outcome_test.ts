import assert from "node:assert/strict";
import { describeCall } from "../../support/in_process.ts";
import { newProject } from "../../support/project.ts";
import {
  admin,
  contributor,
  maintainer,
  newAccount,
  newOrg,
  reader,
} from "../../support/server.ts";

/** Options with which `step` is handed the first such request, and sends it when it likes. */
function during(project, request, step) {
  let isFirst = true;
  const host = (usual) => ({
    tea(call) {
      if (!isFirst || describeCall(call, project.fullName) !== request) return usual.tea(call);
      isFirst = false;
      return step((parts) => usual.tea({ ...call, ...parts }), call);
    },
  });
  return { host };
}

/** The server does the write, and then answers as it does the loser of two equal ones. */
async function asLoser(send) {
  const exit = await send();
  return { ...exit, stderr: exit.stderr.replace(/ 20\d [^\n]*/, " 500 Internal Server Error") };
}

Deno.test("a PR whose reviewer was deleted can still be changed", async () => {
  const [project, gone] = await Promise.all([newProject(), newAccount()]);
  await project.pull({ reviewers: [gone.name] });
  await admin.rest("DELETE", `admin/users/${gone.name}`);
  for (const line of ["pr edit 1 --title New", "pr ready 1 --undo", "pr close 1"]) {
    (await project.axi(line)).ok();
  }
});

Deno.test("a comment is posted only once the change that it goes with has been made", async () => {
  const project = await newProject();
  await project.milestone("v1");
  await project.issue({}, reader);
  (await project.axi("issue edit 1 -m v1 -c Filed", { as: reader }))
    .fails("FORBIDDEN", /milestone v1\. Not tried: comment on #1$/);
  await project.issue();
  (await project.axi("issue edit 2 --append-body More -c Added", { as: reader }))
    .fails("FORBIDDEN", /^Could not append to #2.*Not tried: comment on #2$/);
  assert.deepEqual(await project.get("issues/comments"), []);
});

Deno.test("an edit that another call replaces is a conflict, and not a lack of access", async () => {
  const project = await newProject();
  await project.milestone("v1");
  const { id } = await project.milestone("v2");
  await project.issue();
  for (const [flag, other] of [["-m v1", { milestone: id }], ["-t Mine", { title: "Theirs" }]]) {
    // Gitea reads the issue anew for its reply, which so shows the later edit.
    const replaced = during(project, "PATCH issues/1", async (send, call) => {
      const exit = await send({ onStdout() {} });
      const reply = JSON.stringify(await project.rest("PATCH", "issues/1", other));
      call.onStdout(new TextEncoder().encode(reply));
      return exit;
    });
    (await project.axi(`issue edit 1 ${flag}`, replaced)).fails("CONFLICT", /^Another call/);
  }
});

Deno.test("a close or a deletion that loses to an equal one succeeds", async () => {
  const project = await newProject();
  for (const [at, request] of ["PATCH pulls/1", "DELETE branches/change-2"].entries()) {
    await project.pull();
    (await project.axi(`pr close ${at + 1} -d -c Bye`, during(project, request, asLoser))).ok();
    assert.equal((await project.get(`issues/${at + 1}/comments`)).length, 1);
  }
  assert.equal((await project.get("branches")).length, 1);
});

Deno.test("a revert whose branch another call has just made ends with the one PR", async () => {
  const project = await newProject();
  await project.pull();
  await project.merge(1);
  const raced = during(project, "POST diffpatch", asLoser);
  assert.equal((await project.axi("pr revert 1", raced)).ok().data.reverted.revert_pr, 2);
});

Deno.test("of several open PRs from a revert's branch, the first is the revert", async () => {
  const project = await newProject();
  await project.pull();
  await project.merge(1);
  (await project.axi("pr revert 1")).ok();
  await project.commit("next", { "next.txt": "\n" }, { from: "main" });
  await project.rest("POST", "pulls", { title: "Too", head: "revert-1-change-1", base: "next" });
  assert.equal((await project.axi("pr revert 1")).ok().data.reverted.revert_pr, 2);
});

Deno.test("a text that the body had already is appended once to the body that replaces it", async () => {
  const project = await newProject();
  await project.issue({ body: "Done" });
  const replaced = during(project, "PATCH issues/1", async (send) => {
    const exit = await send();
    await project.rest("PATCH", "issues/1", { body: "New" });
    return exit;
  });
  (await project.axi("issue edit 1 --append-body Done", replaced)).ok();
  assert.equal((await project.get("issues/1")).body, "New\n\nDone");
});

Deno.test("one who may push but not label gets a template's issue, with a warning", async () => {
  const [org, member] = await Promise.all([newOrg(), newAccount()]);
  const project = await newProject({ org });
  await project.init({ "issue_template.md": "---\nname: Bug\nlabels: [bug]\n---\nSteps\n" });
  await project.label("bug");
  const { id } = await maintainer.rest("POST", `orgs/${org}/teams`, {
    name: "coders",
    permission: "read",
    units_map: { "repo.code": "write", "repo.issues": "read" },
    includes_all_repositories: true,
  });
  await maintainer.rest("PUT", `teams/${id}/members/${member.name}`);
  const line = "issue create -t Crash -T bug";
  assert.match((await project.axi(line, { as: member })).ok().data.warning, /label bug/);
  (await project.axi(`${line} --label bug`, { as: member })).fails("FORBIDDEN", /label bug/);
});

Deno.test("removing a user who cannot be assigned changes nothing, and a misspelt one is refused", async () => {
  const project = await newProject();
  await project.issue();
  assert.deepEqual((await project.axi("issue edit 1 --remove-assignee reader")).ok().writes, []);
  (await project.axi("issue edit 1 --remove-assignee raeder")).fails("VALIDATION_ERROR");
});

Deno.test("a base that has all the commits of the PR is refused with that cause", async () => {
  const project = await newProject();
  await project.pull();
  await project.commit("ahead", { "more.txt": "\n" }, { from: "change-1" });
  (await project.axi("pr edit 1 --base ahead")).fails("CONFLICT", /ahead has all the commits/);
});

Deno.test("a new issue whose due date is refused names its links as not tried", async () => {
  const project = await newProject();
  await project.issue();
  (await project.axi("issue create -t 'A, b' --due 2030-01-01 --blocks 1", { as: reader }))
    .fails("FORBIDDEN", /Done: create the issue\. Not tried: add it to #1$/);
});

Deno.test("one who may not choose reviewers is told so", async () => {
  const project = await newProject();
  await project.pull({ reviewers: [contributor.name] });
  for (const flag of ["--add-reviewer site-admin", "--remove-reviewer contributor"]) {
    (await project.axi(`pr edit 1 ${flag}`, { as: reader })).fails("FORBIDDEN");
  }
});

Deno.test("a dry run of a close foresees a blocker that the call does not close too", async () => {
  const project = await newProject();
  for (const _ of [1, 2]) await project.issue();
  (await project.axi("issue subissue add 1 2")).ok();
  const warning = async (line) => (await project.axi(`${line} --dry-run`)).ok().data.warning;
  assert.match(await warning("issue close 1"), /^The server would refuse. #1 .* blocked by #2/);
  assert.equal(await warning("issue close 1 2"), undefined);
  assert.equal(await warning("issue edit 1 --title New"), undefined);
});
