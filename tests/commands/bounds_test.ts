import assert from "node:assert/strict";
import { anIssue, faked, reply } from "../support/fake.ts";
import { allPages, assertBounded } from "../support/printed.ts";
import { newProject } from "../support/project.ts";
import { aPull, lines, open, QUIET, refused, seeded, SHA } from "./pr/fixture.ts";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at + 1));
const TIME = "2026-12-30T12:00:00Z";
const user = { id: 2, login: "bob" };
const REMARK = "This branch is never taken, because the list above is always empty here.";

/** The page of a list that a request asks for. */
const paged = (all, wrap = (items) => items) => (_, { args }) => {
  const page = Number(/[?&]page=(\d+)/.exec(args.at(-1))?.[1] ?? 1);
  return reply(200, wrap(all.slice(page * 50 - 50, page * 50)), { "x-total-count": all.length });
};

const PULL = {
  ...QUIET,
  "GET pulls/7": aPull({ additions: 1, deletions: 0 }),
  "GET pulls/7/reviews": [],
  "GET issues/7/comments": [],
};

/** Reads every page, and gives what `pick` finds on them. */
async function gathered(line, replies, pick) {
  const pages = await allPages(line, (next) => faked(next, { ...PULL, ...replies }));
  assert.ok(pages.length > 1, `${line} has one page`);
  return { pages, found: pages.flatMap((page) => pick(page) ?? []) };
}

Deno.test("3,000 files come in pages, in every form of a diff", async () => {
  const paths = times(3000, (n) => `f${n}`);
  const diff = paths.map((path) => `diff --git a/${path} b/${path}\n@@ -1 +1 @@\n-a\n+b\n`).join(
    "",
  );
  const replies = { "GET pulls/7.diff": reply(200, diff) };
  const pathsIn = (files) => files?.map(({ path }) => path);
  const forms = {
    "pr diff 7": [({ blocks }) => blocks.diff, diff.trimEnd().split("\n")],
    "pr view 7 --diff": [({ blocks }) => blocks.diff, diff.trimEnd().split("\n")],
    "pr view 7 --files": [({ data }) => pathsIn(data.pull_request.files), paths],
    "pr diff 7 --stat": [({ data }) => pathsIn(data.pr_diff.files), paths],
    "pr diff 7 --name-only": [({ data }) => data.pr_diff.files, paths],
  };
  for (const [line, [pick, all]] of Object.entries(forms)) {
    assert.deepEqual((await gathered(line, replies, pick)).found, all, line);
  }
});

Deno.test("300 review comments come in pages, each of which says how many it lacks", async () => {
  const inline = times(300, (id) => ({
    ...{ id, user, body: REMARK, path: "a.ts", position: id, created_at: TIME },
    ...{ diff_hunk: "+a", pull_request_review_id: 1 },
  }));
  const replies = {
    "GET pulls/7/reviews": [
      { id: 1, user, state: "COMMENT", body: "", comments_count: 300, submitted_at: TIME },
    ],
    "GET pulls/7/reviews/1/comments": inline,
  };
  const forms = {
    "--reviews": [({ reviews }) => reviews[0].inline_comments, "inline_comments"],
    "--unresolved": [({ unresolved }) => unresolved, "unresolved"],
  };
  for (const [flag, [pick, name]] of Object.entries(forms)) {
    const rows = ({ data }) => pick(data.pull_request);
    const { pages, found } = await gathered(`pr view 7 ${flag}`, replies, rows);
    assert.deepEqual(found.map(({ id }) => id), times(300, (id) => id));
    for (const page of pages) {
      assert.ok(page.data.truncated.endsWith(` ${300 - rows(page).length} of 300 ${name}`));
    }
  }
});

Deno.test("500 commits come in pages", async () => {
  const commits = times(500, (n) => ({
    sha: String(n).padStart(40, "a"),
    author: user,
    commit: { message: `Take step ${n} of the move`, author: { date: TIME } },
  }));
  const replies = { "GET commits": paged(commits) };
  const { found } = await gathered(
    "pr view 7 --commits",
    replies,
    ({ data }) => data.pull_request.commits,
  );
  assert.equal(new Set(found.map(({ subject }) => subject)).size, 500);
});

Deno.test("300 comments come in pages, and --full, --json and -q lift the bound", async () => {
  const comments = times(
    300,
    (id) => ({ id, type: "comment", user, body: REMARK, created_at: TIME }),
  );
  const replies = {
    "GET issues/7": anIssue(7, { comments: 300, updated_at: TIME }),
    "GET issues/7/timeline": comments,
    "GET issues/7/comments": comments,
  };
  const line = "issue view 7 --comments";
  const { pages, found } = await gathered(line, replies, ({ data }) => data.comments);
  assert.deepEqual(found.map(({ id }) => id), times(300, (id) => id));
  assert.match(pages[0].data.truncated, /^page 1 of \d+ leaves out \d+ of 300 comments$/);
  for (const flag of ["--full", "--json"]) {
    assert.equal((await faked(`${line} ${flag}`, replies)).data.comments.length, 300);
  }
  assert.equal((await faked(`${line} -q .comments[].id`, replies)).stdout.split("\n").length, 301);
  const past = (await faked(`${line} --page=99`, replies)).fails("VALIDATION_ERROR", /no page 99/);
  assert.deepEqual(past.help, [`fix: tea-axi ${line} --page ${pages.length}`]);
});

Deno.test("300 failed checks come in pages, and a view keeps its one state line", async () => {
  const statuses = times(300, (id) => (
    {
      id,
      context: `test / shard ${id} (pull_request)`,
      status: "failure",
      description: "Failed",
      target_url: "",
    }
  ));
  const replies = {
    [`GET commits/${SHA}/status`]: paged(
      statuses,
      (some) => ({ statuses: some, total_count: 300 }),
    ),
  };
  const { found } = await gathered("pr checks 7", replies, ({ data }) => data.checks);
  assert.equal(new Set(found.map(({ name }) => name)).size, 300);
  const view = (await faked("pr view 7", { ...PULL, ...replies })).ok();
  assertBounded(view);
  assert.deepEqual(view.stdout.match(/^\s*state:.*/gm), ["  state: open"]);
  assert.match(view.data.pull_request.checks, /300 failed/);
});

Deno.test("on a real server a diff breaks between hunks, and a file's pages are the file", async () => {
  const changed = Object.fromEntries(times(200, (n) => [n * 10, `changed ${n}`]));
  const project = await seeded([
    ["main", { "a.txt": lines(2000) }],
    ["topic", { "a.txt": lines(2000, changed), "b.txt": "9f86d081 ".repeat(2000) }],
  ]);
  await open(project, "topic");
  const run = (line) => project.axi(line);
  const pages = await allPages("pr diff 1 --file a.txt", run);
  assert.ok(pages.length > 1);
  for (const { data, blocks } of pages.slice(1)) {
    assert.deepEqual([data.pr_diff, data.continues], [{ number: 1 }, "a.txt"]);
    assert.match(blocks.diff[0], /^@@ /);
  }
  const whole = async (line) =>
    (await allPages(line, run))
      .flatMap(({ blocks }) => Object.values(blocks).flat()).join("\n");
  assert.equal(
    (await whole("pr diff 1")).replaceAll("\n\\...", ""),
    (await run("pr diff 1 --full")).blocks.diff.join("\n"),
  );
  for (const line of ["repo file a.txt", `api repos/${project.fullName}/raw/a.txt`]) {
    assert.equal(`${await whole(line)}\n`.replace(/^\d+:/gm, ""), lines(2000));
  }
});

Deno.test("--limit lifts the bound, and --page is refused where it could do nothing or harm", async () => {
  const files = Object.fromEntries(times(200, (n) => [`${String(n).repeat(30)}.txt`, "a\n"]));
  const project = await seeded([["main", files]]);
  assert.match((await project.axi("repo file")).data.truncated, /^page 1 of /);
  assert.equal((await project.axi("repo file --limit 200")).data.entries.length, 200);
  for (const flags of ["--full", "--json", "-q .count", "--limit 9"]) {
    (await project.axi(`repo file --page 2 ${flags}`)).fails("VALIDATION_ERROR", /--page/);
  }
  refused(await project.axi("issue create --title A --page 2"), "VALIDATION_ERROR", /--page/);
  const { help } = (await project.axi("issue list --page 2")).fails(
    "VALIDATION_ERROR",
    /has 1 page$/,
  );
  assert.match(help[1], /--limit gives more rows/);
});

Deno.test("the cursor is on the last page, and a page with a cut text says how to get it whole", async () => {
  const project = await newProject();
  await project.issue();
  for (let n = 0; n < 30; n++) await project.comment(1, `${REMARK} `.repeat(12));
  const pages = await allPages("issue view 1 --timeline", (next) => project.axi(next));
  assert.ok(pages.length > 1);
  assert.deepEqual(pages.filter(({ data }) => data.cursor), pages.slice(-1));
  assert.match(pages[0].data.truncated, /of 31 timeline and the cursor$/);
  for (const { help } of pages) assert.match(help.at(-1), /--timeline --full` for the whole text/);
});

Deno.test("a text of a list that is cut between pages goes by the list's name", async () => {
  const project = await newProject();
  await project.issue({ body: `- [ ] ship ${`${REMARK} `.repeat(400)}` });
  const { data } = (await project.axi("issue edit 1 --check ship")).ok();
  assert.match(data.truncated, /leaves out part of [a-z_]+/);
});
