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

Deno.test("a private account that a list finds is not called unknown where it has nothing", async () => {
  const [project, user] = await Promise.all([newProject(), newAccount()]);
  const { name } = user;
  await admin.rest("PATCH", `admin/users/${name}`, { login_name: name, visibility: "private" });
  await project.issue({}, user);
  const own = await newProject({ owner: user, private: true });
  await own.invite(project.owner);
  await own.issue();
  for (
    const [line, count] of [
      [`issue list --author ${name}`, 1],
      [`issue list --author ${name} --state closed`, 0],
      [`issue list --search "author:${name} nothing OR issue"`, 1],
      [`pr list --author ${name}`, 0],
      [`issue list --owner ${name}`, 1],
      [`issue list --owner ${name} --state closed`, 0],
    ]
  ) assert.equal((await project.axi(line)).ok().data.count, count, line);
  const { status } = (await project.axi(`status --owner ${name}`)).ok().data;
  assert.equal(status, "nothing waits for you");
});

Deno.test("a user's former name makes that user a collaborator", async () => {
  const [project, { name }] = await Promise.all([newProject(), newAccount()]);
  const new_username = unique("renamed");
  await admin.rest("POST", `admin/users/${name}/rename`, { new_username });
  (await project.axi(`repo collaborator add ${name}`)).ok();
  assert.deepEqual((await project.get("collaborators")).map(({ login }) => login), [new_username]);
});
