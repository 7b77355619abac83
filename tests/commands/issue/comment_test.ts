import assert from "node:assert/strict";
import { withGitea } from "../../../scripts/lib/gitea.ts";
import { testTokens } from "../../../scripts/lib/test_server.ts";
import { newProject, Project } from "../../support/project.ts";
import { contributor, maintainer, onServer } from "../../support/server.ts";

const bodies = async (project, number = 1) =>
  (await project.get(`issues/${number}/comments`)).map(({ body }) => body);

Deno.test("piped Markdown is stored unchanged, and a terminal on stdin is an error", async () => {
  const project = await newProject();
  await project.issue();
  const stdin = "- one, two\r\n\n```sh\necho `date` $HOME\n```\n";
  (await project.axi("issue comment 1 --body-file -", { stdin })).ok();
  assert.deepEqual(await bodies(project), [stdin]);
  assert.deepEqual(
    (await project.axi("issue comment 1 --body-file -")).fails("VALIDATION_ERROR").requests,
    [],
  );
});

Deno.test("a comment is edited or deleted by its id, its URL, or as the caller's latest", async () => {
  const project = await newProject();
  await project.issue();
  const [first, second] = [
    await project.comment(1, "a"),
    await project.comment(1, "b"),
    await project.comment(1, "c"),
  ];
  await project.comment(1, "theirs", contributor);
  (await project.axi(`issue comment 1 --edit ${first.html_url} --body A`)).ok();
  (await project.axi("issue comment 1 --edit-last --body C")).ok();
  const { data } = (await project.axi(`issue comment 1 --delete ${second.id}`)).ok();
  assert.deepEqual(data.comment, { issue: 1, id: second.id, status: "deleted" });
  assert.deepEqual(await bodies(project), ["A", "C", "theirs"]);
});

Deno.test("a status comment may be set to the text that it has", async () => {
  const project = await newProject();
  await project.issue();
  for (const status of [undefined, "edited"]) {
    const { comment } =
      (await project.axi("issue comment 1 --edit-last --create-if-none -b Green")).ok().data;
    assert.deepEqual([comment.author, comment.body, comment.status], [
      "maintainer",
      "Green",
      status,
    ]);
  }
  assert.deepEqual(await bodies(project), ["Green"]);
});

Deno.test("a comment that a migration filed under the caller is not the caller's", async () => {
  const source = await newProject();
  await source.init();
  await source.issue();
  await source.comment(1, "Theirs", contributor);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const test = async () => {
    const { full_name } = await maintainer.rest("POST", "repos/migrate", {
      clone_addr: `${source.url}.git`,
      auth_token: source.owner.token,
      repo_name: "moved",
      service: "gitea",
      issues: true,
    });
    const project = new Project(maintainer, full_name);
    assert.equal((await project.get("issues/1/comments"))[0].user.login, "maintainer");
    (await project.axi("issue comment 1 --delete-last")).fails("NOT_FOUND");
    const as = await maintainer.withScopes("write:issue", "read:user");
    (await project.axi("issue comment 1 --edit-last -b X", { as }))
      .fails("FORBIDDEN", /read:repository/);
    for (const [body, options] of [["One", {}], ["Two", {}], ["Three", { as }]]) {
      (await project.axi(`issue comment 1 --edit-last --create-if-none -b ${body}`, options)).ok();
      assert.deepEqual(await bodies(project), ["Theirs", body]);
    }
  };
  await withGitea(
    async (server) => onServer({ server, tokens: await testTokens(server) }, test),
    "[migrations]\nALLOW_LOCALNETWORKS = true",
  );
});

Deno.test("another issue's comment, or an event, is left alone", async () => {
  const project = await newProject();
  await project.issue({ closed: true });
  await project.issue();
  const [event] = await project.get("issues/1/timeline");
  const { id } = await project.comment(2, "Kept");
  for (
    const flags of [
      `--delete ${id}`,
      `--edit ${id} --body X`,
      `--delete ${event.id}`,
      "--edit-last --body X",
    ]
  ) {
    assert.deepEqual((await project.axi(`issue comment 1 ${flags}`)).fails("NOT_FOUND").writes, []);
  }
  (await project.axi("issue comment 1 --edit-last --create-if-none --body New")).ok();
  assert.deepEqual([await bodies(project), await bodies(project, 2)], [["New"], ["Kept"]]);
});

Deno.test("a long text is not printed back, unless all is asked for", async () => {
  const project = await newProject();
  await project.issue();
  const body = "A long explanation. ".repeat(9).trim();
  const post = async (...flags) =>
    (await project.axi(["issue", "comment", "1", "--body", body, ...flags])).ok().data;
  assert.equal((await post()).comment.body, undefined);
  assert.equal((await post("--full")).comment.body, body);
  assert.equal((await post("--json")).body, body);
  assert.deepEqual(await bodies(project), [body, body, body]);
});

Deno.test("the id of another repository's comment is not found", async () => {
  const [project, other] = [await newProject(), await newProject()];
  for (const one of [project, other]) await one.issue();
  const { id } = await other.comment(1, "theirs");
  (await project.axi(`issue comment 1 --delete ${id}`)).fails("NOT_FOUND", /has no comment/);
  assert.deepEqual(await bodies(other), ["theirs"]);
});

Deno.test("a comment's URL is not taken to mean the last comment", async () => {
  const project = await newProject();
  await project.issue();
  await project.pull();
  for (const [noun, number] of [["issue", 1], ["pr", 2]]) {
    const { id, html_url } = await project.comment(number, "First");
    await project.comment(number, "Last");
    const refused = await project.axi([noun, "comment", html_url, "--edit-last", "--body", "New"]);
    assert.deepEqual(refused.fails("VALIDATION_ERROR", new RegExp(`--edit ${id}$`)).writes, []);
  }
});
