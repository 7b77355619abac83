import assert from "node:assert/strict";
import { newProject } from "../support/project.ts";
import { bareCheckout, scratch } from "../support/server.ts";

async function withIssues() {
  const project = await newProject();
  for (let made = 0; made < 3; made++) await project.issue();
  return project;
}

const closedIn = async (project) =>
  (await project.get("issues?state=closed")).map(({ number }) => number).sort();

Deno.test("a bare target beside another repository's is refused, with nothing sent", async () => {
  const [here, other] = [await withIssues(), await withIssues()];
  for (
    const line of [
      `issue close 1 ${other.fullName}#2`,
      `issue close ${other.url}/issues/2 '#1'`,
      `issue view 1 ${other.url}/issues/2`,
      `issue subissue add 1 ${other.fullName}#2`,
      `issue subissue remove ${other.fullName}#2 1`,
      `pr view topic ${other.url}/pulls/2`,
    ]
  ) {
    const outcome = (await here.axi(line)).fails("VALIDATION_ERROR", /about one repository/);
    assert.deepEqual(outcome.requests, [], line);
    assert.ok(outcome.help[0].includes(`-r ${other.fullName}`), outcome.stdout);
  }
});

Deno.test("a bare target goes with a named one in that checkout, outside any, and with -r", async () => {
  const [here, other] = [await withIssues(), await withIssues()];
  (await here.axi(`issue close 1 ${here.fullName.toUpperCase()}#2`)).ok();
  (await here.axi(`issue close 1 ${other.url}/issues/2`, { cwd: scratch() })).ok();
  (await here.axi(`issue close 3 ${other.fullName}#2 -r ${other.fullName}`)).ok();
  assert.deepEqual([await closedIn(here), await closedIn(other)], [[1, 2], [1, 2, 3]]);
});

Deno.test("an origin with a port in brackets or the scheme ssh+git is not passed over", async () => {
  const [here, other] = [await withIssues(), await newProject()];
  const { hostname } = new URL(here.url);
  for (
    const start of [`[git@${hostname}:2222]:`, `git@[${hostname}:2222]:`, `ssh+git://${hostname}/`]
  ) {
    const cwd = bareCheckout({ origin: `${start}${here.fullName}.git`, upstream: other.url });
    assert.equal((await here.axi("issue list -q .count", { cwd })).stdout, "3\n", start);
  }
});

Deno.test("--hostname takes the same spellings beside --login as it does alone", async () => {
  const project = await newProject();
  const line = `issue list --hostname ${project.owner.server.url}/`;
  for (const more of ["", `--login ${project.owner.name}`]) {
    (await project.axi(`${line} ${more}`)).ok();
  }
});
