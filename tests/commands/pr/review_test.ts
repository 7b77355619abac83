import assert from "node:assert/strict";
import { eventually } from "../../../scripts/lib/repository.ts";
import { newProject } from "../../support/project.ts";
import { faked, reply } from "../../support/fake.ts";
import { shared } from "../../support/project.ts";
import { admin, contributor, tempFile } from "../../support/server.ts";
import { aPull, lines, open, refused, seeded } from "./fixture.ts";

const fixture = shared(async () => {
  const project = await seeded([
    ["topic", { "README.md": lines(20, { 10: "changed" }), "src/a b:c.ts": "one\ntwo\n" }],
  ]);
  await open(project, "topic");
  return project;
});

const current = { as: contributor, tea: "current" };

Deno.test("a line outside the diff, or a malformed comment, is refused before anything is sent", async () => {
  const project = await fixture();
  const file = (json) => `--inline-file ${tempFile(json)}`;
  const cases = [
    [
      "--inline README.md:2:Here",
      /^Line 2 of README.md is outside the diff, which has the lines 7-13$/,
    ],
    ["--inline readme.txt:10:Here", /^Unknown changed file/],
    ["--inline README.md:Here", /takes <path>:<line>:<text>/],
    ["--inline README.md:9-10:Here", /no ranges/],
    [file("[{"), /not JSON/],
    [file('[{"path": "README.md", "body": "x"}]'), /line of comment 1/],
    [file('[{"path": "README.md", "line": 10, "start_line": 9, "body": "x"}]'), /"start_line"/],
    [file('{"event": "APPROVE", "comments": []}'), /"event" as a flag/],
    ["--approve --request-changes", /only one/],
    ["--request-changes", /--body or --inline/],
  ];
  await Promise.all(
    cases.map(async ([flags, message]) =>
      refused(await project.axi(`pr review 1 ${flags}`, current), "VALIDATION_ERROR", message)
    ),
  );
  refused(
    await project.axi("pr review 1 --inline README.md:10:Here", { tea: "old" }),
    "TEA_TOO_OLD",
  );
  (await project.axi("pr review 1 --approve")).fails("VALIDATION_ERROR", /your own PR/);
  assert.deepEqual(await project.get("pulls/1/reviews"), []);
});

Deno.test("the diff's numbers place a review, whose threads can be read and answered", async () => {
  const project = await fixture();
  const { diff } = (await project.axi("pr diff 1 --file README.md --line-numbers")).ok().blocks;
  assert.match(diff.join("\n"), /\n9: line 9\n-10:-line 10\n10:\+changed\n11: line 11\n/);
  const json =
    '\ufeff[{"path": "README.md", "line": "10", "side": "LEFT", "body": "Keep this"}]\r\n';
  const made = await project.axi([
    ...["pr", "review", 1, "--request-changes", "--inline", "./README.md:10: Why: é, 12:3?"],
    ...["--inline", "src/a b:c.ts:2:Rename", "--inline-file", tempFile(json)],
  ], current);
  assert.deepEqual(made.ok().data.review, {
    number: 1,
    action: "changes_requested",
    inline_comments: 3,
  });

  const seen = (await project.axi("pr view 1 --unresolved")).ok();
  const { unresolved: [request, ...unresolved], ...rest } = seen.data.pull_request;
  assert.deepEqual([request.verdict, request.author], ["changes_requested", "contributor"]);
  assert.deepEqual([rest, seen.help], [{ number: 1, state: "open" }, []]);
  assert.deepEqual(unresolved.map(({ path, line, body }) => [path, line, body]), [
    ["README.md", 10, "Why: é, 12:3?"],
    ["src/a b:c.ts", 2, "Rename"],
    ["README.md", -10, "Keep this"],
  ]);
  const { id } = unresolved[2];
  (await project.axi(`pr review-comment 1 --reply-to ${id} --body Done`, { tea: "current" })).ok();
  (await project.axi("pr review-comment 1 --path README.md --line 7 --body More", current)).ok();
  const env = { TEA_AXI_READ_ONLY: "1" };
  const { count, threads } = (await project.axi("pr review-comment 1", { env })).ok().data;
  assert.deepEqual([count, threads[2].replies], [4, [{ author: "maintainer", body: "Done" }]]);
  refused(await project.axi("pr review-comment 1 --reply-to 99999999 --body x"), "NOT_FOUND");
  refused(await project.axi("pr review-comment 1 --body x"), "VALIDATION_ERROR");
  (await project.axi(`pr review-comment 1 --resolve ${id}`)).fails(
    "NOT_SUPPORTED",
    /^Could not resolve/,
  );
  const both = `pr review-comment 1 --reply-to ${id} --body Again --resolve ${id}`;
  refused(await project.axi(both, current), "NOT_SUPPORTED");
  const { warning } = (await project.axi(`${both} --dry-run`, current)).ok().data;
  assert.match(warning, /^The call would fail. Could not resolve.*needs Gitea 1.26/);
});

Deno.test("a verdict is among the comments, and a request for changes is unresolved while it stands", async () => {
  const project = await seeded([["topic"]]);
  await open(project, "topic");
  const verdict = (event, body) =>
    project.rest("POST", "pulls/1/reviews", { event, body }, contributor);
  const view = async (flags) => (await project.axi(`pr view 1 ${flags}`)).ok().data;
  const said = (rows) => rows.map(({ verdict, body }) => `${verdict ?? ""}: ${body}`);
  await project.comment(1, "LGTM", contributor);
  await verdict("REQUEST_CHANGES", "This drops the index");
  await project.comment(1, "Which one?");
  await verdict("PENDING", "A draft");
  const all = [": LGTM", "changes_requested: This drops the index", ": Which one?"];
  for (const flags of ["--last 3", "--comments", "--only comments"]) {
    assert.deepEqual(said((await view(flags)).pull_request.comments), all, flags);
  }
  const { comments, comment_count } = await view("--comments --json");
  // A review's id could be mistaken for a comment's, and another comment then deleted.
  assert.deepEqual([said(comments), comments[1].id, comment_count], [all, null, 2]);
  const { unresolved, later_comments } = (await view("--unresolved")).pull_request;
  assert.deepEqual([said(unresolved), said(later_comments)], [[all[1]], [all[2]]]);

  await verdict("COMMENT", "The second");
  assert.deepEqual(said((await view("--unresolved --json")).unresolved), [all[1]]);
  assert.equal((await view("")).pull_request.reviewed_by, "contributor changes_requested");
  await verdict("APPROVED", "");
  assert.deepEqual((await view("--json")).reviewed_by, [{
    author: "contributor",
    verdict: "approved",
  }]);
  assert.deepEqual((await view("--unresolved --json")).later_comments, []);
  assert.deepEqual((await view("--unresolved --json")).unresolved, []);
  assert.deepEqual(said((await view("--last 2 --json")).comments), [
    "commented: The second",
    "approved: ",
  ]);
  const onLine = {
    event: "COMMENT",
    comments: [{ path: "topic.txt", new_position: 1, body: "x" }],
  };
  await project.rest("POST", "pulls/1/reviews", onLine, contributor);
  await project.rest("POST", "pulls/1/reviews", onLine);
  // The second is only a reply to the first.
  const [last] = (await view("--last 1")).pull_request.comments;
  assert.deepEqual([last.author, last.inline_comments], ["contributor", 1]);
});

Deno.test("Markdown from stdin is stored unchanged, and a terminal there is an error", async () => {
  const project = await fixture();
  const stdin = "# Notes\n\n- `a, b`\n\n```sh\nx --y\n```\n";
  (await project.axi("pr comment 1 --body-file -", { stdin })).ok();
  assert.equal((await project.get("issues/1/comments"))[0].body, stdin);
  refused(await project.axi("pr comment 1 --body-file -"), "VALIDATION_ERROR");
  (await project.axi("pr comment topic --edit-last --body Less")).ok();
  const { comments } = (await project.axi("pr view 1 --last 1")).ok().data.pull_request;
  assert.deepEqual(comments.map(({ body }) => body), ["Less"]);
  const { number } = await project.issue();
  refused(await project.axi(`pr comment ${number} --body x`), "NOT_FOUND", /it is an issue$/);
});

function threads(...comments) {
  const all = comments.map((fields, at) => ({
    id: at + 1,
    pull_request_review_id: at + 1,
    user: { id: 2, login: "bob" },
    path: "a",
    position: 3,
    body: "x",
    diff_hunk: "@@ -1 +1 @@\n+  old()",
    ...fields,
  }));
  return {
    "GET pulls/7": aPull(),
    "GET issues/7/comments": [],
    "GET pulls/7/reviews": all.map(({ id }) => ({
      id,
      state: "COMMENT",
      body: "",
      comments_count: 1,
      stale: true,
    })),
    ...Object.fromEntries(all.map((one) => [`GET pulls/7/reviews/${one.id}/comments`, [one]])),
  };
}

Deno.test("a resolved thread is left out, but a new objection on its line is not", async () => {
  const replies = threads({ resolver: { id: 1 } }, { user: { id: 1, login: "me" } }, {
    body: "Still",
  });
  const { unresolved } = (await faked("pr view 7 --unresolved", replies)).data.pull_request;
  assert.deepEqual(unresolved, [{
    id: 3,
    path: "a",
    line: 3,
    code: "old()",
    author: "bob",
    body: "Still",
  }]);
  assert.deepEqual((await faked("pr review-comment 7 --resolve 2", replies)).ok().writes, []);
  const route = { ...replies, "POST pulls/comments/3/resolve": reply(204) };
  assert.equal((await faked("pr review-comment 7 --resolve 3", route)).ok().writes.length, 1);
});

Deno.test("a review says when the caller's pending comments went out with it", async () => {
  const project = await newProject();
  await project.pull({ files: { "a.txt": "a\n" } });
  const comments = [{ path: "a.txt", new_position: 1, body: "A draft" }];
  await project.rest("POST", "pulls/1/reviews", { event: "PENDING", body: "Later", comments });
  const { data } = (await project.axi("pr review 1 --comment -b Fine")).ok();
  assert.equal(
    data.warning,
    [
      "The server published 1 pending comment of yours with it",
      "The server dropped the text of your pending review: Later",
    ].join("; "),
  );
});

Deno.test("a review gives back the whole text of the caller's draft, which it replaces", async () => {
  const project = await newProject();
  await project.pull();
  const body = `${"A long thought. ".repeat(20)}\n\nThe end`;
  await project.rest("POST", "pulls/1/reviews", { event: "PENDING", body });
  const { data } = (await project.axi("pr review 1 --comment -b Fine")).ok();
  assert.equal(data.warning, `The server dropped the text of your pending review: ${body}`);
  assert.equal((await project.axi("pr review 1 --comment -b Again")).ok().data.warning, undefined);
});

Deno.test("a reviewer's comment on other code at the same line number is a thread of its own", async () => {
  const project = await seeded([]);
  await project.commit("topic", { "a.txt": "old\n" }, { from: "main" });
  await open(project, "topic");
  const say = (body, as) =>
    project.rest("POST", "pulls/1/reviews", {
      event: "COMMENT",
      comments: [{ path: "a.txt", new_position: 1, body }],
    }, as);
  await say("Rename this", contributor);
  const sha = await project.commit("topic", { "a.txt": "new\nrenamed\n" });
  await eventually(async () =>
    (await project.get("git/commits/refs%2Fpull%2F1%2Fhead")).sha === sha
  );
  await say("Done");
  await say("What is this for?", contributor);
  await say("And why here?", contributor);
  const { threads } = JSON.parse((await project.axi("pr review-comment 1 --json")).ok().stdout);
  assert.deepEqual(threads.map(({ code, body, replies }) => [code, body, replies[0].body]), [
    ["old", "Rename this", "Done"],
    ["new", "What is this for?", "And why here?"],
  ]);
});

Deno.test("a review's draft is shown only to its author, and not to a site admin", async () => {
  const project = await newProject();
  await project.pull();
  for (const by of [admin, contributor]) {
    await project.rest("POST", "pulls/1/reviews", { event: "PENDING", body: by.name }, by);
  }
  for (const as of [admin, contributor]) {
    for (const flags of ["--reviews", "--json reviews"]) {
      const { stdout } = (await project.axi(`pr view 1 ${flags} -q .reviews[].body`, { as })).ok();
      assert.equal(stdout, `${as.name}\n`, flags);
    }
  }
});

Deno.test("an inline comment finds a file whose accents are stored apart from their letters", async () => {
  const stored = "cafe\u0301.txt";
  const project = await seeded([["topic", { [stored]: "a line\n" }]]);
  await open(project, "topic");
  (await project.axi("pr review 1 --inline caf\u00e9.txt:1:Here", { tea: "current" })).ok();
  const [{ id }] = await project.get("pulls/1/reviews");
  assert.equal((await project.get(`pulls/1/reviews/${id}/comments`))[0].path, stored);
});
