// A private account's own route answers 404, as that of no account does.
import assert from "node:assert/strict";
import { newProject } from "../support/project.ts";
import { admin, newAccount, unique } from "../support/server.ts";

Deno.test("a private account can be made a collaborator, and then be a filter of runs", async () => {
  const [project, { name }] = await Promise.all([newProject(), newAccount()]);
  await admin.rest("PATCH", `admin/users/${name}`, { login_name: name, visibility: "private" });
  assert.match((await project.axi(`repo collaborator add ${name}`)).ok().stdout, /private account/);
  assert.deepEqual((await project.get("collaborators")).map(({ login }) => login), [name]);
  assert.equal((await project.axi(`run list --user ${name} -q .count`)).ok().stdout, "0\n");

  const unknown = await project.axi(`repo collaborator add ${unique("nobody")}`);
  assert.deepEqual(unknown.fails("VALIDATION_ERROR", /Unknown user/).writes, []);
});
