import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { contributor, maintainer, newOrg } from "../../support/server.ts";

Deno.test("a list shows a review that only a team is asked for, and its members find the PR", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  const { id } = await maintainer.rest("POST", `orgs/${org}/teams`, {
    name: "qa",
    permission: "write",
    includes_all_repositories: true,
    units: ["repo.code", "repo.pulls"],
  });
  await maintainer.rest("PUT", `teams/${id}/members/contributor`);
  await project.pull({ team_reviewers: ["qa"] });
  const { data } = (await project.axi("pr list --only review_requests")).ok();
  assert.deepEqual(data.pull_requests, [{ review_requests: "qa" }]);
  assert.equal((await project.axi("pr view 1 -q .review")).stdout, "required\n");
  const decisions = (await project.axi("pr list -q .[].review")).ok().stdout;
  assert.equal(decisions, (await project.axi("pr view 1 -q .review")).stdout);
  for (const [as, count] of [[contributor, 1], [maintainer, 0]]) {
    const asked = await project.axi("pr list --review-requested @me", { as });
    assert.equal(asked.ok().data.count, count);
  }
});
