import assert from "node:assert/strict";
import { eventually } from "../../../scripts/lib/repository.ts";
import { faked, reply } from "../../support/fake.ts";
import { newProject } from "../../support/project.ts";
import { newAccount, reader } from "../../support/server.ts";

Deno.test("notifications span the server, page, narrow with -r, and are marked read", async () => {
  const as = await newAccount();
  const [busy, quiet] = [await newProject(), await newProject()];
  await quiet.issue({ body: `@${as.name}` });
  for (let at = 0; at < 54; at++) await busy.issue({ body: `@${as.name}` });
  const unread = async () => (await as.rest("GET", "notifications/new")).new;
  await eventually(async () => await unread() === 55);
  const run = (line) => quiet.axi(`notification ${line}`, { as });
  const all = (await run("list --limit 100")).data;
  assert.equal(all.count, 55);
  assert.equal((await run(`list -r ${quiet.fullName}`)).data.count, 1);
  assert.equal((await run("list --type pr")).data.count, 0);

  const { id } = all.notifications.find(({ repo }) => repo === busy.fullName);
  (await quiet.axi(`notification read ${id}`, { as: reader })).fails("FORBIDDEN");
  const some = await run(`read ${id} 99999999`);
  assert.deepEqual(some.data.notifications.map((row) => row.state || row.code), [
    "read",
    "NOT_FOUND",
  ]);
  assert.equal((await run(`read --all -r ${busy.fullName}`)).data.marked_read, 53);
  assert.equal(await unread(), 1);
  assert.equal((await run("read --all")).data.marked_read, 1);
  assert.equal((await run("list")).stdout, "count: 0\n");
  assert.equal((await run("list --all --since 1d")).data.count, "30 of 55 total");
  (await run("read")).fails("VALIDATION_ERROR");
});

Deno.test("where a proxy drops the reply's body, the result is read back", async () => {
  const replies = { "PUT /notifications": reply(205), "GET /notifications": [] };
  assert.equal((await faked("notification read --all", replies)).ok().stdout, "unread: 0\n");
});

Deno.test("a pinned notification stays pinned when it is marked as read", async () => {
  const [project, as] = await Promise.all([newProject(), newAccount()]);
  await project.issue({ body: `@${as.name}` });
  const { id } = await eventually(async () => (await as.rest("GET", "notifications"))[0]);
  await as.rest("PATCH", `notifications/threads/${id}?to-status=pinned`);
  const { data } = (await project.axi(`notification read ${id}`, { as })).ok();
  assert.equal(data.notification.state, "pinned");
  assert.equal((await as.rest("GET", `notifications/threads/${id}`)).pinned, true);
});
