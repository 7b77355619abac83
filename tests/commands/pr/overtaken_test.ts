// Calls whose PR another caller changes between their read and their write.
import assert from "node:assert/strict";
import { eventually } from "../../../scripts/lib/repository.ts";
import { open, protect, requiring, seeded } from "./fixture.ts";

/** Options with which `rival` acts just before the call's first request of this method. */
function before(method, rival) {
  let acted;
  const host = ({ tea }) => ({
    async tea(call) {
      if (call.args.includes(method)) await (acted ??= rival());
      return await tea(call);
    },
  });
  return { host };
}

async function withPull(...commits) {
  const project = await seeded([["topic"], ...commits]);
  const { head } = await open(project, "topic");
  await project.tested(1);
  return { project, sha: head.sha };
}

const branches = async (project) => (await project.get("branches")).map(({ name }) => name);

Deno.test("a merge that another caller made first is not called ours, and the branch still goes", async () => {
  const { project } = await withPull();
  const rival = before("POST", () => project.merge(1));
  const { data } = (await project.axi("pr merge 1 --squash -d", rival)).ok();
  assert.deepEqual([data.pull_request.state, data.pull_request.method], ["merged", undefined]);
  assert.deepEqual(await branches(project), ["main"]);
});

Deno.test("calls that merge one PR at once all end with its branch gone", async () => {
  const { project } = await withPull();
  const all = await Promise.all([1, 2, 3].map(() => project.axi("pr merge 1 -d")));
  for (const outcome of all) outcome.ok();
  assert.deepEqual(await branches(project), ["main"]);
});

Deno.test("a branch that the server leaves behind without a cause is deleted after the merge", async () => {
  const { project } = await withPull();
  const host = ({ tea }) => ({
    tea: (call) =>
      tea({
        ...call,
        args: call.args.map((arg) => arg.replace("after_merge=true", "after_merge=false")),
      }),
  });
  const { data, writes } = (await project.axi("pr merge 1 -d --json", { host })).ok();
  assert.deepEqual([data.branch_deleted, writes.at(-1)], [true, "DELETE branches/topic"]);
  assert.deepEqual(await branches(project), ["main"]);
});

Deno.test("a close of a PR that is merged meanwhile says that it is merged", async () => {
  const { project } = await withPull();
  const { data } = (await project.axi("pr close 1", before("PATCH", () => project.merge(1)))).ok();
  assert.deepEqual(data, { pull_request: { number: 1, state: "merged", already: true } });
  assert.equal((await project.get("pulls/1")).merged, true);
});

Deno.test("an update that another caller makes at the same time is no failure", async () => {
  const { project } = await withPull(["main"]);
  const rival = before("POST", () => project.rest("POST", "pulls/1/update"));
  const { data } = (await project.axi("pr update-branch 1", rival)).ok();
  assert.equal(data.pull_request.already, true);
  assert.equal((await project.get("branches/topic")).commit.message.startsWith("Merge"), true);
});

Deno.test("an update of a PR that is merged meanwhile says so", async () => {
  const { project, sha } = await withPull(["main"]);
  const rival = before("POST", () => project.merge(1));
  (await project.axi("pr update-branch 1", rival)).fails("CONFLICT", /is merged/);
  assert.equal((await project.get("branches/topic")).commit.id, sha);
});

Deno.test("a scheduled merge is replaced while others cancel and schedule, as a dry run shows", async () => {
  const { project, sha } = await withPull();
  await protect(project, requiring("ci"));
  await project.status(sha, "ci", "pending");
  const line = "pr merge 1 --auto --squash";
  const methods = async () =>
    (await project.axi(`${line} --dry-run --json`)).ok().data.requests.map(({ method }) => method);
  const schedule = () => project.merge(1, { merge_when_checks_succeed: true });
  const cancel = () => project.rest("DELETE", "pulls/1/merge");

  assert.deepEqual(await methods(), ["POST"]);
  (await project.axi("pr merge 1 --auto")).ok();
  const foreseen = await methods();
  const { writes } = (await project.axi(line)).ok();
  const cancelled = await project.axi(line, before("DELETE", cancel));
  let again;
  const host = ({ tea }) => ({
    async tea(call) {
      const exit = await tea(call);
      if (call.args.includes("DELETE")) await (again ??= schedule());
      return exit;
    },
  });
  const rescheduled = await project.axi(line, { host });
  assert.deepEqual(foreseen, writes.map((write) => write.split(" ")[0]));
  cancelled.ok();
  rescheduled.ok();

  await project.status(sha, "ci", "success");
  const commit = await eventually(async () => (await project.get("pulls/1")).merge_commit_sha);
  assert.equal((await project.get(`git/commits/${commit}`)).parents.length, 1);
});

Deno.test("a new base for a PR that is merged meanwhile is refused with that cause", async () => {
  const { project } = await withPull();
  await project.rest("POST", "branches", { new_branch_name: "stable" });
  const rival = before("PATCH", () => project.merge(1));
  (await project.axi("pr edit 1 --base stable", rival)).fails("CONFLICT", /merged #1 meanwhile/);
  assert.equal((await project.get("pulls/1")).base.label, "main");
});
