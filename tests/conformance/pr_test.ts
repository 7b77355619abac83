import assert from "node:assert/strict";
import { lines, open, refused, review, seeded } from "../commands/pr/fixture.ts";
import { contributor, tempFile } from "../support/server.ts";

// One entry for each of gh-axi's pr verbs but checkout and revert. They follow one PR through its
// life, so each starts where the last ended.

async function fixture() {
  const project = await seeded([
    ["topic", { "a.txt": lines(600) }],
    ["other"],
    ["next"],
    ["main", { "later.txt": "later\n" }],
  ]);
  await Promise.all([project.label("bug"), project.label("ui"), project.milestone("v1")]);
  return project;
}

const BODY = "x".repeat(600);
const ok = (block) => ({ [block]: { number: 1, status: "ok" } });
const names = (items, key) => (items ?? []).map((item) => item[key]).sort();

const SECTIONS = {
  async "pr create"({ run, bad, project }) {
    await bad("pr create --head topic", "--title is required");
    refused(await project.axi("pr create -t T --head topic --project P"), "NOT_SUPPORTED");
    const data = await run(
      `pr create --title "Fix it, at last" --body-file ${
        tempFile(BODY)
      } --base main --head topic ` +
        "--draft --assignee maintainer --reviewer contributor --label bug --label ui --milestone v1",
    );
    const pull = await project.get("pulls/1");
    assert.deepEqual(data, { created: { number: 1, url: pull.html_url } });
    assert.deepEqual(
      [pull.title, pull.body, pull.draft, pull.milestone.title, pull.assignee.login],
      ["WIP: Fix it, at last", BODY, true, "v1", "maintainer"],
    );
    assert.deepEqual(names(pull.labels, "name"), ["bug", "ui"]);
    assert.deepEqual(names(pull.requested_reviewers, "login"), ["contributor"]);
  },
  async "pr list"({ run, project }) {
    await open(project, "other", { base: "next" }, contributor);
    const first = {
      number: 1,
      title: "WIP: Fix it, at last",
      state: "open",
      author: "maintainer",
      draft: "yes",
      review: "required",
    };
    const flags = "--label bug,--assignee maintainer,--author maintainer,--base main,--head topic";
    for (const flag of [...flags.split(","), "--draft"]) {
      assert.deepEqual(await run(`pr list ${flag}`), { count: 1, pull_requests: [first] }, flag);
    }
    assert.equal((await run("pr list --limit 1")).count, "1 of 2 total");
    assert.deepEqual(await run("pr list --state closed"), { count: 0 });
    const more = await run(
      "pr list --state all --fields body,createdAt,labels,milestone,mergedAt,url",
    );
    assert.deepEqual(
      Object.keys(more.pull_requests[1]),
      [...Object.keys(first), "body", "created", "labels", "milestone", "merged_at", "url"],
    );
  },
  async "pr ready"({ run, repeat, stored }) {
    assert.deepEqual(await run("pr ready 1"), ok("ready"));
    assert.equal((await stored()).title, "Fix it, at last");
    assert.deepEqual(await repeat("pr ready 1"), { number: 1, draft: "no", already: true });
  },
  async "pr edit"({ run, stored }) {
    const data = await run(
      `pr edit 1 --title "Fix, again" --body "New, text" --remove-label ui --base next ` +
        "--add-assignee contributor --remove-assignee maintainer --remove-reviewer contributor",
    );
    assert.deepEqual(data, ok("edited"));
    let pull = await stored();
    assert.deepEqual([pull.title, pull.body, pull.base.ref], ["Fix, again", "New, text", "next"]);
    assert.deepEqual(names(pull.labels, "name"), ["bug"]);
    assert.deepEqual(names(pull.assignees, "login"), ["contributor"]);
    assert.deepEqual(names(pull.requested_reviewers, "login"), []);
    await run(
      `pr edit 1 --body-file ${tempFile(BODY)} --add-label ui --add-reviewer contributor ` +
        "--milestone v1 --base main",
    );
    pull = await stored();
    assert.deepEqual([pull.body, pull.base.ref, pull.milestone.title], [BODY, "main", "v1"]);
    assert.deepEqual(names(pull.labels, "name"), ["bug", "ui"]);
    assert.deepEqual(names(pull.requested_reviewers, "login"), ["contributor"]);
  },
  async "pr comment"({ run, bad, project }) {
    await bad("pr comment 1", "--body or --body-file is required");
    const { commented: { id, ...commented } } = await run("pr comment 1 --body Hello");
    assert.deepEqual([{ commented }, typeof id], [ok("commented"), "number"]);
    assert.deepEqual(names(await project.get("issues/1/comments"), "body"), ["Hello"]);
  },
  async "pr review"({ run, project }) {
    const actions = {
      comment: "commented",
      "request-changes": "changes_requested",
      approve: "approved",
    };
    for (const [flag, action] of Object.entries(actions)) {
      const data = await run(`pr review 1 --${flag} --body ${flag}`, { as: contributor });
      assert.deepEqual(data, { review: { number: 1, action } });
    }
    assert.deepEqual(
      (await project.get("pulls/1/reviews")).map(({ state, body }) => [state, body]),
      [
        ["COMMENT", "comment"],
        ["REQUEST_CHANGES", "request-changes"],
        ["APPROVED", "approve"],
      ],
    );
  },
  async "pr checks"({ run, project, stored }) {
    assert.deepEqual(await run("pr checks 1"), {
      checks: "0 passed, 0 failed — this PR has no CI checks configured",
    });
    const { sha } = (await stored()).head;
    const states = { a: "success", b: "failure", c: "skipped", d: "pending" };
    for (const entry of Object.entries(states)) await project.status(sha, ...entry);
    const { summary, checks } = await run("pr checks 1 --all");
    assert.equal(summary, "1 passed, 1 failed, 1 skipped, 1 pending, 4 total");
    assert.deepEqual(checks.map(({ name, conclusion }) => `${name} ${conclusion}`), [
      "b fail",
      "d pending",
      "c skip",
      "a pass",
    ]);
  },
  async "pr view"({ run, project }) {
    const comments = [{ path: "a.txt", new_position: 2, body: "Here" }];
    await review(project, 1, "COMMENT", contributor, { comments });
    const { pull_request: plain } = await run("pr view 1");
    const expected = {
      number: 1,
      title: "Fix, again",
      state: "open",
      author: "maintainer",
      draft: "no",
      merged: "no",
      checks: "1 passed, 1 failed, 1 skipped, 1 pending, 4 total",
      body: `${"x".repeat(500)}... (truncated, 600 chars total)`,
      comment_count: "1 — use --comments to see full comments",
      review_count: "4 — use --reviews to see full reviews",
    };
    assert.deepEqual({ ...plain, ...expected }, plain);
    const { pull_request: all } = await run("pr view 1 --comments --reviews --full");
    assert.deepEqual([all.body, all.comment_count, all.review_count], [BODY, undefined, undefined]);
    assert.deepEqual(Object.keys(all.comments[0]), [
      "id",
      "author",
      "created",
      "verdict",
      "inline_comments",
      "body",
    ]);
    assert.deepEqual(all.reviews.map(({ state }) => state), [
      "commented",
      "dismissed",
      "approved",
      "commented",
    ]);
    const { author, submitted, body, inline_comments: [inline] } = all.reviews[3];
    assert.deepEqual([author, body, Date.parse(submitted) > 0], ["contributor", "Seen", true]);
    assert.deepEqual([inline.author, inline.path, inline.line, inline.body], [
      author,
      "a.txt",
      2,
      "Here",
    ]);
  },
  async "pr diff"({ run, project }) {
    const own = await project.get("pulls/1.diff");
    const { data, blocks } = (await project.axi("pr diff 1 --full")).ok();
    assert.deepEqual(data, { pr_diff: { number: 1 } });
    assert.deepEqual(blocks.diff, own.match(/^(?!index |--- |\+\+\+ ).+/gm));
    assert.equal((await run("pr diff 1 --json")).diff, own);
  },
  async "pr close"({ run, repeat, project, stored }) {
    assert.deepEqual(await run("pr close 1 --comment Later"), ok("closed"));
    assert.equal((await stored()).state, "closed");
    const again = await repeat("pr close 1 --comment Later");
    assert.deepEqual(again, { number: 1, state: "closed", already: true });
    assert.deepEqual(names(await project.get("issues/1/comments"), "body"), ["Hello", "Later"]);
  },
  async "pr reopen"({ run, repeat, stored }) {
    assert.deepEqual(await run("pr reopen 1"), ok("reopened"));
    assert.equal((await stored()).state, "open");
    assert.deepEqual(await repeat("pr reopen 1"), { number: 1, state: "open", already: true });
  },
  async "pr update-branch"({ run, project }) {
    const data = await run("pr update-branch 1");
    const { commit } = await project.get("branches/topic");
    assert.deepEqual(data, { updated: { number: 1, status: "ok", head_sha: commit.id } });
    assert.equal(await project.get("raw/later.txt?ref=topic"), "later\n");
    assert.equal((await run("pr update-branch 1")).pull_request.already, true);
  },
  async "pr merge"({ run, bad, repeat, project, stored }) {
    await bad(
      "pr merge 1 --merge --squash",
      "Choose only one merge method: --merge, --squash, or --rebase",
    );
    await bad(
      "pr merge 1 --method rebase --squash",
      "Choose either --method or a matching merge method shorthand, not both",
    );
    await bad("pr merge 1 --method fast", /^--method must be one of: merge, squash, rebase/);
    const data = await run("pr merge 1 --subject Subject --body Body --delete-branch");
    const { merged_at, merge_commit_sha } = await stored();
    assert.deepEqual(data.merged, {
      ...ok("merged").merged,
      method: "default",
      head: "topic",
      base: "main",
      merge_commit_sha,
      branch_deleted: "yes",
    });
    const { commit } = await project.get("branches/main");
    assert.deepEqual([commit.id, commit.message], [merge_commit_sha, "Subject\n\nBody\n"]);
    assert.equal(await project.owner.status(`repos/${project.fullName}/branches/topic`), 404);
    assert.deepEqual(await repeat("pr merge 1 --method squash --squash --delete-branch"), {
      number: 1,
      state: "merged",
      head: "topic",
      base: "main",
      merged_by: "maintainer",
      merged_at,
      merge_commit_sha,
    });
    assert.deepEqual(await repeat("pr close 1"), { number: 1, state: "merged", already: true });
    assert.equal((await run("pr view 1")).pull_request.merged, merged_at);
  },
};

Deno.test("the pr verbs have gh-axi's flags, blocks, fields and messages", async (test) => {
  const project = await fixture();
  const tools = {
    project,
    stored: () => project.get("pulls/1"),
    run: async (line, options?) => (await project.axi(line, options)).ok().data,
    bad: async (line, message) => refused(await project.axi(line), "VALIDATION_ERROR", message),
    async repeat(line) {
      const outcome = (await project.axi(line)).ok();
      assert.deepEqual(outcome.writes, []);
      return outcome.data.pull_request;
    },
  };
  for (const [name, section] of Object.entries(SECTIONS)) {
    await test.step(name, () => section(tools));
  }
});
