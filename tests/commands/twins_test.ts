import assert from "node:assert/strict";
import { pass, startProxy } from "../../scripts/lib/proxy.ts";
import { through } from "../support/faults.ts";
import { newProject } from "../support/project.ts";
import { newAccount, server } from "../support/server.ts";
import { HOOK_URL } from "../support/settings.ts";

/** Runs two calls, and holds back the first write of each until both have made their reads. */
async function racing(project, first, second = first) {
  const bothReady = Promise.withResolvers();
  let writes = 0;
  await using proxy = await startProxy(server.url, async (passage) => {
    if (passage.seen.method !== "GET" && ++writes === 2) bothReady.resolve();
    if (passage.seen.method !== "GET") await bothReady.promise;
    await pass(passage);
  });
  const outcomes = await Promise.all(
    [first, second].map((line) => through(proxy, line, { cwd: project.dir })),
  );
  return outcomes.map((outcome) => outcome.ok());
}

/** Runs a call whose first write arrives only after `meanwhile` has ended. */
async function overtaken(project, line, meanwhile, options = {}) {
  let other;
  await using proxy = await startProxy(server.url, async (passage) => {
    if (passage.seen.method !== "GET") await (other ??= meanwhile());
    await pass(passage);
  });
  return await through(proxy, line, { cwd: project.dir, ...options });
}

Deno.test("two calls that make one label, milestone or comment end with one", async () => {
  const project = await newProject();
  await project.issue();
  await racing(project, "label create bug", "label create Bug");
  assert.equal((await project.get("labels")).length, 1);

  const made = await racing(project, "milestone create v1 --due 2031-03-04");
  assert.equal((await project.get("milestones")).length, 1);
  assert.equal(made.filter(({ data }) => data.milestone.message === "Already exists").length, 1);

  await racing(project, "issue comment 1 --edit-last --create-if-none --body Report");
  assert.deepEqual((await project.get("issues/1/comments")).map(({ body }) => body), ["Report"]);
});

Deno.test("two clones of labels end with one of each, and each looks for twins once", async () => {
  const [source, project] = [await newProject(), await newProject()];
  for (const name of ["a", "b", "c", "d"]) await source.label(name);
  const clones = await racing(project, `label clone ${source.fullName}`);
  assert.deepEqual((await project.get("labels")).map(({ name }) => name), ["a", "b", "c", "d"]);
  assert.equal(clones[0].data.created + clones[1].data.created, 4);
  for (const { requests } of clones) {
    assert.equal(requests.filter((one) => /^GET .*labels/.test(one)).length, 3);
  }
});

Deno.test("two calls that set a new variable both succeed", async () => {
  const project = await newProject();
  await racing(project, "variable set A -b 1");
  await racing(project, "variable set B -b 1", "variable set B -b 2");
  const [a, b, ...more] = await project.get("actions/variables");
  assert.deepEqual([a.data, ["1", "2"].includes(b.data), more], ["1", true, []]);
});

Deno.test("of two labels of one exclusive scope, one stays, and neither call is told that it lacks access", async () => {
  const project = await newProject();
  await project.issue();
  for (const name of ["size/s", "size/l"]) await project.label(name, { exclusive: true });
  let other;
  await using proxy = await startProxy(server.url, async ({ seen, forward, response }) => {
    const { status, headers, body } = await forward();
    if (seen.method === "POST") await (other ??= project.axi("issue edit 1 --add-label size/l"));
    response.writeHead(status, headers).end(body);
  });
  const loser = await through(proxy, "issue edit 1 --add-label size/s --title New", {
    cwd: project.dir,
  });
  (await other).ok();
  loser.fails("CONFLICT", /Another call labelled #1 size\/l/);
  assert.deepEqual((await project.get("issues/1")).labels.map(({ name }) => name), ["size/l"]);
});

Deno.test("a slow --add-assignee does not bring back someone whom another call removed", async () => {
  const project = await newProject();
  const [leaving, coming] = [await newAccount(), await newAccount()];
  for (const user of [leaving, coming]) await project.invite(user);
  await project.issue({ assignees: ["maintainer", leaving.name] });
  (await overtaken(
    project,
    `issue edit 1 --add-assignee ${coming.name}`,
    async () => (await project.axi(`issue edit 1 --remove-assignee ${leaving.name}`)).ok(),
  )).ok();
  const { assignees } = await project.get("issues/1");
  assert.deepEqual(assignees.map(({ login }) => login).sort(), ["maintainer", coming.name]);
});

Deno.test("nor where that call, or another user's, assigns someone as well", async () => {
  const project = await newProject();
  const [leaving, coming, third] = [await newAccount(), await newAccount(), await newAccount()];
  for (const user of [leaving, coming, third]) await project.invite(user);
  const rivals = [
    (number) => [[`issue edit ${number} --remove-assignee ${leaving.name} --add-assignee @me`]],
    (number) => [
      [`issue edit ${number} --remove-assignee ${leaving.name}`],
      [`issue edit ${number} --add-assignee maintainer`, { as: third }],
    ],
  ];
  for (const calls of rivals) {
    const { number } = await project.issue({ assignees: [leaving.name] });
    (await overtaken(project, `issue edit ${number} --add-assignee ${coming.name}`, async () => {
      for (const call of calls(number)) (await project.axi(...call)).ok();
    })).ok();
    const { assignees } = await project.get(`issues/${number}`);
    assert.deepEqual(assignees.map(({ login }) => login).sort(), ["maintainer", coming.name]);
  }
});

Deno.test("a new webhook is taken away again, when another to that URL came first", async () => {
  for (const tea of ["old", "current"]) {
    const project = await newProject();
    const create = `webhook create ${HOOK_URL} --inactive --event`;
    const other = async () => (await project.axi(`${create} wiki`)).ok();
    const late = await overtaken(project, `${create} release`, other, { tea });
    const hooks = await project.get("hooks");
    assert.deepEqual(hooks.map(({ events }) => events), [["wiki"]]);
    late.fails("CONFLICT", new RegExp(`^The webhook ${hooks[0].id} already posts`));
  }
});
