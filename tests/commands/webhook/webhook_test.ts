import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { HOOK_URL } from "../../support/settings.ts";

const create = `webhook create ${HOOK_URL} --inactive`;

Deno.test("a webhook gets its events on either tea, and its URL only once", async () => {
  for (const tea of ["old", "current"] as const) {
    const project = await newProject();
    const { data } =
      (await project.axi(`${create} --event Release,wiki -e pull_request_review`, { tea })).ok();
    (await project.axi(create, { tea })).fails("CONFLICT", /already posts/);
    const hooks = await project.get("hooks");
    assert.deepEqual(hooks.map(({ id, events, active }) => [id, events.sort(), active]), [
      [data.webhook.id, ["pull_request_review", "release", "wiki"], false],
    ]);
  }
});

Deno.test("a webhook's secret or password is in no argument and no answer, or is not sent", async () => {
  const project = await newProject();
  const stdin = "hunter2\n";
  const lines = [`${create} --secret-file -`, create.replace("//", "//me:hunter2@")];
  const outcomes = [];
  for (const line of lines) {
    outcomes.push((await project.axi(line, { stdin, tea: "old" })).fails("TEA_TOO_OLD", /secret/));
    outcomes.push((await project.axi(`${line} --dry-run`, { stdin })).ok());
  }
  assert.deepEqual(await project.get("hooks"), []);
  const sent = (await project.axi(lines[0], { stdin, tea: "current" })).ok();
  assert.equal(
    JSON.parse(sent.spawns.find(({ args }) => args.includes("-d")).stdin).config.secret,
    "hunter2",
  );
  outcomes.push(
    sent,
    (await project.axi(lines[1], { tea: "current" })).ok(),
    await project.axi("webhook list --json"),
  );
  assert.equal((await project.get("hooks")).length, 2);
  assert.doesNotMatch(
    JSON.stringify(outcomes.map(({ stdout, spawns }) => [stdout, spawns.map(({ args }) => args)])),
    /hunter2/,
  );
});

Deno.test("a bad URL, event or id is refused", async () => {
  const project = await newProject();
  (await project.axi("webhook create example --inactive")).fails("VALIDATION_ERROR", /https/);
  assert.match(
    (await project.axi(`${create} -e isues`)).fails("VALIDATION_ERROR").help[0],
    /issues/,
  );
  (await project.axi("webhook delete 999999")).fails("NOT_FOUND");
});

Deno.test("a key in a webhook's query or path is not listed", async () => {
  const project = await newProject();
  for (const tail of ["?token=hunter2", "/T01/aB3dEfGh1jKlMnOpQr5t", "/generic-webhook-trigger"]) {
    (await project.axi(["webhook", "create", HOOK_URL + tail, "--inactive"])).ok();
  }
  const { webhooks } = (await project.axi("webhook list --json")).ok().data;
  assert.deepEqual(
    webhooks.map(({ url }) => url.replace(HOOK_URL, "")),
    ["?(hidden)", "/T01/(hidden)", "/generic-webhook-trigger"],
  );
});

Deno.test("a URL's password is hidden in whatever letter case its scheme is", async () => {
  const project = await newProject();
  const create = "webhook create HTTP://me:hunter2@127.0.0.1/hook --inactive";
  const said = [];
  for (const line of [`${create} --dry-run`, create, "webhook list"]) {
    said.push((await project.axi(line, { tea: "current" })).ok().stdout);
  }
  assert.doesNotMatch(said.join(), /hunter2/);
});
