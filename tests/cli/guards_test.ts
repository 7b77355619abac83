// What keeps a token, or a private repository, from being published.
import assert from "node:assert/strict";
import { axi } from "../support/axi.ts";
import { newProject } from "../support/project.ts";
import { maintainer, newAccount, tempFile } from "../support/server.ts";

Deno.test("a write that holds a token from tea's config is refused, by any carrier", async () => {
  const other = await newAccount();
  const project = await newProject();
  await project.init();
  await project.issue();
  const logins = [maintainer.login(), other.login({ default: false })];
  const { token } = other;
  const straddling = tempFile(`${"x".repeat(65536 - 20)}${token}`, "dump.txt");
  const lines = [
    ["issue", "create", "-t", "Config", "--body-file", tempFile(`token: ${token}\n`)],
    ["issue", "create", "-t", token, "--dry-run"],
    ["issue", "close", 1, "--comment", `It is ${token}.`],
    ["variable", "set", "TOKEN", "--body", token],
    ["secret", "set", "TOKEN", "--body", "x", "--description", token],
    ["release", "create", "v1", straddling, "--notes", "Notes"],
    ["api", "POST", `repos/{owner}/{repo}/issues?title=${token}`],
    ["api", "POST", "repos/{owner}/{repo}/issues", "-f", "title=T", "-f", `token=${token}`],
    ...["", "a", "ab"].map((
      lead,
    ) => ["api", "POST", "repos/{owner}/{repo}/contents/a", "-f", `content=${btoa(lead + token)}`]),
  ];
  for (const line of lines) {
    const { writes, said } = (await project.axi(line, { logins })).fails(
      "FORBIDDEN",
      /holds a token/,
    );
    assert.deepEqual([writes, said.includes(token)], [[], false], line.join(" "));
  }
  (await project.axi("secret set TOKEN", { logins, stdin: token })).ok();
  (await project.axi(`api PUT repos/{owner}/{repo}/actions/secrets/TWO -f data=${token}`, {
    logins,
  })).ok();
  assert.deepEqual((await project.get("actions/secrets")).map(({ name }) => name).sort(), [
    "TOKEN",
    "TWO",
  ]);
});

Deno.test("a read that meets a token says that it is exposed, shown or not", async () => {
  const owner = await newAccount();
  const project = await newProject({ owner });
  await project.issue({ body: `token: ${owner.token}` });
  for (const line of ["issue view 1", "issue view 1 --json", "issue list"]) {
    const { stdout, data } = (await project.axi(line)).ok();
    assert.match(data.warning, /token .* is exposed/, line);
    assert.ok(!stdout.includes(owner.token));
  }
  for (const line of ["issue view 1 -q .body", "api repos/{owner}/{repo}/issues/1 --json"]) {
    const { stdout, stderr } = (await project.axi(line)).ok();
    assert.match(stdout, /token: REDACTED/);
    assert.match(stderr, /^warning: .* is exposed/);
  }
  assert.equal((await project.axi("label list")).ok().data.warning, undefined);
});

Deno.test("making a private repository public needs --yes", async () => {
  const project = await newProject({ private: true });
  const isPrivate = async () => (await maintainer.rest("GET", `repos/${project.fullName}`)).private;
  const line = "repo edit --visibility public --add-topic cli";
  const { writes, help } = (await project.axi(line)).fails("VALIDATION_ERROR", /needs --yes/);
  assert.deepEqual([writes, await isPrivate()], [[], true]);
  assert.ok(help[0].includes(`${line} --yes`));
  for (const flag of ["--yes", "--accept-visibility-change-consequences"]) {
    (await project.axi("repo edit --visibility private")).ok();
    (await project.axi(`${line} ${flag}`)).ok();
    assert.equal(await isPrivate(), false);
  }
  (await project.axi(line)).ok();
});

Deno.test("the fix for a part that is turned off names its repository, once", async () => {
  const project = await newProject();
  await project.init();
  (await project.axi("repo edit --enable-pull-requests=false")).ok();
  const fix = `fix: tea-axi repo edit --enable-pull-requests -r ${project.fullName}`;
  assert.equal((await project.axi("pr list")).fails("NOT_SUPPORTED").help[0], fix);
  assert.equal((await axi(`pr list -r ${project.fullName}`)).fails("NOT_SUPPORTED").help[0], fix);
});

Deno.test("repo list refuses -r, and --yes is still taken by a write", async () => {
  const { help, spawns } = (await axi("repo list -r x/y")).fails(
    "VALIDATION_ERROR",
    /takes no --repo/,
  );
  assert.deepEqual([help, spawns], [["fix: tea-axi repo list"], []]);
  const project = await newProject();
  await project.label("bug");
  (await project.axi("label delete bug --yes")).ok();
  assert.deepEqual(await project.get("labels"), []);
});

Deno.test("a comment's URL is held to its repository and its issue before a delete", async () => {
  const project = await newProject();
  await project.issue();
  await project.issue();
  const { id } = await project.comment(1, "Keep");
  for (const item of [`${project.url}/issues/2`, `${project.url}-other/issues/1`]) {
    const refused = await project.axi(`issue comment 1 --delete ${item}#issuecomment-${id}`);
    assert.deepEqual(refused.fails("VALIDATION_ERROR").writes, []);
  }
  assert.equal((await project.get("issues/1/comments")).length, 1);
});
