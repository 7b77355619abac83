// The expected answers are those of gh 2.102 against a mock, and of GitHub's page on searching.
import assert from "node:assert/strict";
import { forkOf, open, seeded } from "../commands/pr/fixture.ts";
import { contributor } from "../support/server.ts";
import { gh, readOnlyProject, refusal } from "./project.ts";

/** Asserts the numbers that each line lists. */
async function lists(project, cases) {
  await Promise.all(
    Object.entries(cases).map(async ([line, expected]) => {
      const { data, stderr } = (await gh(project, `${line} --json number`)).ok();
      assert.deepEqual([data.map(({ number }) => number), stderr], [expected, ""], line);
    }),
  );
}

Deno.test("gh's lists and searches take GitHub's qualifiers, and pass over empty flags", async () => {
  const project = await readOnlyProject();
  const repo = `--repo ${project.fullName}`;
  await lists(project, {
    "pr list --search '' --label '' --json number": [6, 5, 3],
    "pr list -s all -S is:unmerged": [6, 5, 3],
    "pr list -S 'review:approved reviewed-by:contributor linked:issue comments:0'": [3],
    "pr list -S 'review:none -author:reader'": [6, 5],
    "pr list -S 'early OR -status:failure commenter:@me'": [5],
    "issue list -s all -S 'linked:pr commenter:reader has:label'": [1],
    "issue list -s all -S '-involves:contributor'": [2],
    "issue list -S 'too in:title,body,comments'": [1],
    [`search prs ${repo} --state closed --merged=false`]: [],
    [`search prs ${repo} --head fea --checks failure --match title,body login`]: [3],
    [`search prs ${repo} 'the login'`]: [3],
    [`search prs ${repo} 'login the'`]: [],
  });
  for (const search of ["review:approved", "'is:unmerged login'"]) {
    const own = await project.axi(`pr list -S ${search} --json number`);
    assert.deepEqual(own.ok().data, [{ number: 3 }], search);
  }
  const unknown = await gh(project, "issue edit 1 --remove-label nosuch");
  assert.deepEqual(refusal(unknown, /^Valid: bug$/m).writes, []);
  refusal(await gh(project, "pr list -S review:good"), /review:approved/);
  refusal(await gh(project, "issue list -S team:core"), /cannot apply "team:core"/);
  refusal(await gh(project, "pr list --head ''"), /must not be empty/);
  refusal(await gh(project, "pr list --limit 0"), /--limit: 0/);
  const commits = `search commits ${repo} --merge --json sha -q .[].sha`;
  const { merge_commit_sha } = await project.get("pulls/4");
  assert.equal((await gh(project, commits)).ok().stdout, `${merge_commit_sha}\n`);
});

Deno.test("issue view shows a PR as an issue, and errors have GitHub's words", async () => {
  const project = await readOnlyProject();
  assert.match(
    (await gh(project, "issue view 3")).ok().stdout,
    /\ncomments:\t0\n[^]*\nFixes #1\n$/,
  );
  assert.deepEqual(
    (await gh(project, "issue view 4 --json state,stateReason,isPinned")).ok().data,
    { isPinned: false, state: "MERGED", stateReason: "" },
  );
  const { merge_commit_sha } = await project.get("pulls/4");
  const { parents } = await project.get(`git/commits/${merge_commit_sha}`);
  const { data } = (await gh(project, "pr view 4 --json baseRefOid")).ok();
  assert.equal(data.baseRefOid, parents[0].sha);
  assert.match((await gh(project, "pr checks 3 --json name,status")).stderr, /gh has no status/);
  for (
    const [line, message] of Object.entries({
      "pr view 99": /^Could not resolve to a PullRequest with the number of 99/,
      "issue edit 3 --add-label nosuch": /^'nosuch' not found/,
      "pr close 4": /already merged/,
      "pr ready 4": /merged/,
      "pr merge 3 6 --squash --admin": /at most 1 arg/,
      "pr review 3 --body Fine": /--comment required/,
      "issue comment 1 --delete-last": /--yes required/,
    })
  ) assert.deepEqual(refusal(await gh(project, line), message).writes, [], line);
});

Deno.test("a change of state is confirmed on stderr, and nothing goes with one that is none", async () => {
  const project = await seeded([["topic"]]);
  const milestone = await project.milestone("v1");
  await project.issue({ title: "A $& b", milestone: milestone.id });
  await open(project, "topic");
  const [issue, pull] = [1, 2].map((number) => `${project.fullName}#${number}`);
  for (
    const [line, said] of [
      ["issue close 1 -r completed -c ''", `✓ Closed issue ${issue} (A $& b)`],
      [
        "issue close 1 -c Late",
        `warning: The comment was not posted\n! Issue ${issue} (A $& b) is already closed`,
      ],
      ["issue reopen 1", `✓ Reopened issue ${issue} (A $& b)`],
      ["pr ready 2", `! Pull request ${pull} is already "ready for review"`],
      ["issue close 2", `✓ Closed issue ${pull} (From topic)`],
      [
        "pr close 2 -d",
        `warning: The branch was not deleted\n! Pull request ${pull} (From topic) is already closed`,
      ],
      ["pr reopen 2", `✓ Reopened pull request ${pull} (From topic)`],
    ]
  ) {
    const { stdout, stderr } = (await gh(project, line)).ok();
    assert.deepEqual([stdout, stderr], ["", `${said}\n`], line);
  }
  (await gh(project, "issue edit 1 --milestone '' --add-label ''")).ok();
  const after = await project.get("issues/1");
  assert.deepEqual([after.state, after.comments, after.milestone], ["open", 0, null]);
  assert.equal((await project.get("pulls/2")).state, "open");
  const reason = (await gh(project, "issue view 1 --json stateReason")).ok().data;
  assert.deepEqual(reason, { stateReason: "REOPENED" });
  const update = (await gh(project, "pr update-branch 2")).ok();
  assert.equal(update.stdout, "✓ PR branch already up-to-date\n");
});

Deno.test("gh's order of merged PRs, its texts of --fill, and its ways with a fork", async () => {
  const project = await seeded([
    ["first"],
    ["second"],
    ["my-work", { "a.txt": "a\n" }, "One\n\nWhy"],
    ["my-work", { "b.txt": "b\n" }, "Two"],
  ]);
  for (
    const [flag, title, body] of [
      ["--fill", "my work", "- **One**\n- **Two**\n"],
      ["--fill-first", "One", "Why"],
      ["--fill-verbose", "my work", "- **One**\n  Why\n  \n\n- **Two**\n  "],
    ]
  ) {
    const line = `pr create -H my-work ${flag} --label '' --dry-run`;
    const [request] = (await gh(project, line)).ok().data.requests;
    assert.deepEqual([request.body.title, request.body.body], [title, body], flag);
  }

  const fork = await forkOf(project, contributor);
  await open(project, "first");
  await open(project, "second");
  await open(project, "contributor:my-work", {}, contributor);
  for (const number of [2, 1]) {
    await project.tested(number);
    await project.merge(number);
    // The server's times are in whole seconds.
    if (number === 2) await new Promise((done) => setTimeout(done, 1000));
  }
  await lists(project, {
    "pr list -s merged": [2, 1],
    "pr list --head my-work": [3],
    "pr list --head my": [],
  });
  const closing = (await gh(project, "pr close 3 -d", { as: contributor })).ok();
  assert.match(closing.stderr, /Skipped deleting the remote branch/);
  assert.equal((await fork.get("branches/my-work")).name, "my-work");

  const search = `search repos ${project.fullName.split("/")[1]} --json fullName -q .[].fullName`;
  assert.equal((await gh(project, search)).ok().stdout, `${project.fullName}\n`);
  const forks = (await gh(project, `${search} --include-forks only`)).ok();
  assert.equal(forks.stdout, `${fork.fullName}\n`);
});

Deno.test("pr status fails where it cannot see a section, and a far date finds nothing", async () => {
  const project = await seeded([["topic"]]);
  await open(project, "topic", { reviewers: [project.owner.name] }, contributor);
  const as = await project.owner.withScopes("read:issue", "read:user");
  refusal(await gh(project, "pr status", { as }), /read:repository/);
  assert.equal((await gh(project, "pr list -S updated:>9999-12-31")).ok().stdout, "");
});
