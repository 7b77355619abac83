import assert from "node:assert/strict";
import { FRAMINGS } from "../../../scripts/lib/framing.ts";
import { checkLogs } from "../../../src/domain/checks/check_log.ts";
import { explainPage } from "../../../src/domain/runs/job_log.ts";
import { createApi, DataSupport, Reader, Runner, Server } from "../../../src/tea/mod.ts";
import { actionsRun, runnerOf } from "../../support/actions_runner.ts";
import { hostFor } from "../../support/axi.ts";
import { newProject } from "../../support/project.ts";
import { contributor, maintainer } from "../../support/server.ts";

function repoAs(as, project) {
  const reader = new Reader(new Runner(hostFor({ as })), as.login(), 30);
  return createApi(new Server(reader), new DataSupport()).repo(...project.fullName.split("/"));
}

Deno.test("a status leads to its job's excerpt, for the owner and a collaborator", async () => {
  const project = await newProject();
  await project.invite(contributor);
  const run = await actionsRun(project, {
    lint: {},
    test: { result: "failure", log: "Error: boom" },
  });
  const { statuses } = await project.get(`commits/${run.sha}/status`);
  const checks = [
    { context: "jenkins", target_url: "https://ci.example.com/o/r/actions/runs/1/jobs/0" },
    { context: "manual", target_url: "" },
    statuses.find(({ status }) => status === "failure"),
  ];
  const log = {
    excerpt: [{ line: 10, text: "Error: boom" }, { line: 11, text: "❌  Failure - Main make" }],
  };
  const link = { run: run.number, job: 1 };
  const logsOf = async (as) =>
    (await checkLogs(repoAs(as, project), checks, run.sha)).map((found) =>
      found && (found.log.excerpt ? { excerpt: found.log.excerpt.typed } : found.log)
    );
  assert.deepEqual(await logsOf(maintainer), [undefined, undefined, log]);
  assert.deepEqual(await logsOf(contributor), [undefined, undefined, log]);
  assert.deepEqual(await explainPage(repoAs(contributor, project), link), log);

  await project.rest("PATCH", "", { private: true });
  assert.equal(await explainPage(repoAs(contributor, project), link), undefined);
  assert.deepEqual(await logsOf(contributor), [undefined, undefined, log]);

  await project.rest("DELETE", `actions/runs/${run.id}`);
  assert.deepEqual((await logsOf(maintainer))[2], { note: "The job has been deleted" });
});

Deno.test("whichever runner framed the log, the excerpt has the step's lines and no clean-up", async () => {
  const project = await newProject();
  const runner = await runnerOf(project);
  for (const kind of Object.keys(FRAMINGS)) {
    runner.kind = kind;
    const { id } = await actionsRun(project, { test: { result: "failure", log: "a.c:1: bad" } });
    const { stdout } = (await project.axi(`run view ${id} --log-failed -q .jobs[].excerpt[].text`))
      .ok();
    assert.equal(stdout, `a.c:1: bad\n${kind === "act_runner" ? "❌  Failure - Main make\n" : ""}`);
  }
});
