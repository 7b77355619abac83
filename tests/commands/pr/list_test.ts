import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { eventually } from "../../../scripts/lib/repository.ts";
import { anIssue, faked } from "../../support/fake.ts";
import { admin, contributor, newAccount, newOrg } from "../../support/server.ts";
import { onUnusualSetUp } from "../../support/set_ups.ts";
import { aPull, open, protect, refused, review, seeded, withSmallPages } from "./fixture.ts";

const STEPS = [1, 2, 3, 4, 5, 6, 7];

/** #1 to #4 are the ones that filters find. Four newer ones push them off the first page. */
async function seed({ maintainer, contributor, reader }) {
  const steps = STEPS.map((n) => ["b", { [`f${n}.txt`]: "a\n" }, `Step ${n}\n\nWhy`]);
  const project = await seeded([["a"], ...steps, ["c"], ["d"], ["filler"]], { owner: maintainer });
  const [bug, ui] = [await project.label("bug"), await project.label("ui, web")];
  const { id: milestone } = await project.milestone("v1");
  const reviewers = ["contributor"];
  await open(project, "a", {
    title: "WIP: Login crashes",
    labels: [bug.id, ui.id],
    milestone,
    reviewers,
  });
  await open(project, "b", { labels: [bug.id], assignees: ["contributor"], reviewers });
  await open(project, "c", {}, contributor);
  await open(project, "d");
  await review(project, 2, "REQUEST_CHANGES", reader);
  for (const n of STEPS) await review(project, 2, n === 7 ? "APPROVED" : "COMMENT", contributor);
  await project.comment(2, "One comment");
  for (const number of [5, 6, 7, 8]) {
    await open(project, "filler");
    await project.rest("PATCH", `pulls/${number}`, { state: "closed" });
  }
  await project.merge(4);
  // Gitea keeps times to the second.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  await project.merge(3);
  return project;
}

const FILTERS = {
  "--label BUG": [2, 1],
  '--label "ui, web,bug"': [1],
  "--milestone V1": [1],
  "--draft": [1],
  "--head c": [3],
  "--head maintainer:c": [3],
  "--author contributor": [3],
  "--assignee Contributor": [2],
  "--review-requested contributor": [1],
  "--search crash": [1],
  '--search "is:pr is:merged author:contributor"': [3],
  '--search "crash draft:false"': [],
  "--label bug --draft=false": [2],
  "--base filler": [],
  "--since 2099-01-01": [],
};

const ORDERS = {
  "--state merged": [2, [3, 4]],
  "--state merged --since 1d --sort created": [2, [4, 3]],
  "--state all --sort comments --limit 1": [8, [2]],
  "--state all --sort updated --limit 1": [8, [3]],
  "--state all --since 1d --limit 2": [8, [8, 7]],
  "--state closed --limit 0": [6, []],
  "--state merged --limit 0": [2, []],
  "--state all --limit 7": [8, [8, 7, 6, 5, 4, 3, 2]],
};

Deno.test("past the first page", (test) =>
  withSmallPages(async (accounts) => {
    const project = await seed(accounts);
    const listed = async (flags, options?) => {
      const { data } = (await project.axi(`pr list ${flags} --only number --json`, options)).ok();
      return [data.total, data.pull_requests.map(({ number }) => number)];
    };

    await test.step("each filter finds its PRs, with the true total", async () => {
      for (const [flags, numbers] of Object.entries(FILTERS)) {
        assert.deepEqual(await listed(`--state all ${flags}`), [numbers.length, numbers], flags);
      }
      assert.deepEqual(await listed("--review-requested @me", { as: accounts.contributor }), [1, [
        1,
      ]]);
    });

    await test.step("orders, limits and counts hold", async () => {
      for (const [flags, expected] of Object.entries(ORDERS)) {
        assert.deepEqual(await listed(flags), expected, flags);
      }
    });

    await test.step("a list reads no further than its rows, and only reviews that exist", async () => {
      const found = (await project.axi("pr list --state all --head filler --limit 1")).ok();
      const pages = found.requests.filter((request) => request.startsWith("GET pulls?"));
      assert.deepEqual([found.data.count, pages.length], ["1 (showing first 1)", 1]);
      const plain = (await project.axi("pr list --state all")).ok();
      const reviews = plain.data.pull_requests.map(({ review }) => review);
      assert.deepEqual(reviews, [...Array(6).fill("none"), "approved", "required"]);
      assert.equal(plain.requests.filter((request) => request.endsWith("/reviews")).length, 2);
    });

    await test.step("a PR's files, commits, reviews and checks are whole", async () => {
      const { head } = await project.get("pulls/2");
      for (const n of STEPS) {
        await project.status(head.sha, `c${n}`, n === 4 ? "failure" : "success");
      }
      const { data } = (await project.axi("pr view b --files --commits --reviews --json")).ok();
      assert.deepEqual(data.commits.map(({ subject }) => subject), STEPS.map((n) => `Step ${n}`));
      assert.deepEqual([data.files.length, data.reviews.length, data.checks.total], [7, 8, 7]);
      const only = (await project.axi("pr view 2 --only headRefName --files")).ok();
      assert.deepEqual(Object.keys(only.data.pull_request), ["head", "files"]);

      const more = await eventually(async () => {
        const { data } = (await project.axi("pr list --only checks,mergeable,blockers,changes"))
          .ok();
        return data.pull_requests[0].mergeable !== "unknown" && data.pull_requests;
      });
      assert.deepEqual(more, [
        {
          checks: "fail",
          mergeable: "yes",
          blockers: "changes requested by reader (not enforced)",
          changes: "7 files, +7, -0",
        },
        { checks: "none", mergeable: "no", blockers: "draft", changes: "1 file, +1, -0" },
      ]);
    });

    await test.step("an unknown name or a qualifier is refused, never ignored", async () => {
      for (const flag of ["label", "milestone", "author", "assignee", "review-requested"]) {
        refused(
          await project.axi(`pr list --${flag} nobody`),
          "VALIDATION_ERROR",
          /^Unknown \w+ "nobody"$/,
        );
      }
      refused(
        await project.axi("pr list --search status:success"),
        "VALIDATION_ERROR",
        /cannot apply/,
      );
    });
  }));

Deno.test("a filter that an older Gitea ignores is applied here", async () => {
  const pulls = [aPull({ number: 8 }), aPull({ base: { label: "next" } })];
  const { data } = await faked("pr list --base next --only number", { "GET pulls": pulls });
  assert.deepEqual(data, { count: 1, pull_requests: [{ number: 7 }] });
});

Deno.test("a search with many hits is matched against the list, in its order", async () => {
  const numbers = Array.from({ length: 12 }, (_, at) => 12 - at);
  const issues = numbers.map((id) =>
    anIssue(id, { title: id % 6 ? "Crash" : "Other", pull_request: {} })
  );
  const { data } = await faked("pr list --search crash --limit 3 --only number,base --json", {
    "GET issues": issues,
    "GET issues/comments": [],
    ...Object.fromEntries(numbers.map((number) => [`GET pulls/${number}`, aPull({ number })])),
    "GET pulls": numbers.map((number) => aPull({ number })),
  });
  assert.deepEqual([data.total, data.pull_requests.map(({ number }) => number)], [10, [11, 10, 9]]);
});

Deno.test("a list agrees with a view on approvals, comments and who merged", async () => {
  const project = await seeded([["done"], ["topic"]]);
  await open(project, "done");
  await project.merge(1);
  await protect(project, { required_approvals: 2 });
  await open(project, "topic");
  await review(project, 2, "APPROVED", contributor);
  await project.comment(2, "The only comment");
  const only = "--json --only review,comment_count,merged_by";
  const expected = [
    { review: "required", merged_by: null, comment_count: 1 },
    { review: "none", merged_by: "maintainer", comment_count: 0 },
  ];
  for (const verb of ["list --state all", "view 2 1"]) {
    assert.deepEqual((await project.axi(`pr ${verb} ${only}`)).ok().data.pull_requests, expected);
  }
  assert.equal((await project.axi("pr merge done -q .merged_by")).stdout, "maintainer\n");
  assert.equal((await project.axi("pr review-comment 2 --limit 0")).ok().data.count, 0);
});

Deno.test("the verdicts of deleted accounts each count, in a list as in a view", async () => {
  const project = await newProject();
  const [one, other] = [await newAccount(), await newAccount()];
  for (const account of [one, other]) await project.invite(account);
  for (let count = 0; count < 3; count++) await project.pull();
  for (
    const [number, event, by] of [
      [1, "APPROVED", one],
      [1, "APPROVED", other],
      [2, "REQUEST_CHANGES", one],
      [2, "APPROVED", other],
    ]
  ) await project.rest("POST", `pulls/${number}/reviews`, { event, body: "Read" }, by);
  await project.rest("POST", "pulls/3/requested_reviewers", { reviewers: [one.name] });
  for (const { name } of [one, other]) await admin.rest("DELETE", `admin/users/${name}`);
  async function agreeOn(only, expected) {
    for (const verb of ["list --order asc", "view 1 2 3"]) {
      const { data } = (await project.axi(`pr ${verb} --only ${only}`)).ok();
      assert.deepEqual(data.pull_requests.map(Object.values), expected, verb);
    }
  }
  await agreeOn("review,review_requests,reviewed_by", [
    ["approved", "", "Ghost approved; Ghost approved"],
    ["changes_requested", "", "Ghost changes_requested; Ghost approved"],
    ["none", "", ""],
  ]);
  await protect(project, { required_approvals: 2 });
  await agreeOn("review", [["approved"], ["changes_requested"], ["required"]]);
  await project.rest("PATCH", "branch_protections/main", {
    block_on_official_review_requests: true,
  });
  for (const line of ["list -q .[0].blockers", "view 3 -q .blockers"]) {
    assert.match((await project.axi(`pr ${line}`)).ok().stdout, /review awaited from/, line);
  }
  await project.tested(1);
  (await project.axi("pr merge 1")).ok();
});

Deno.test("a filter covers all labels and milestones of one name", async () => {
  const project = await newProject();
  for (const state of ["closed", "open"]) {
    const [label, milestone] = [
      await project.label("bug"),
      await project.milestone("v1", { state }),
    ];
    await project.pull({ labels: [label.id], milestone: milestone.id });
  }
  await project.pull();
  for (const filter of ["--label bug", "--milestone v1"]) {
    assert.equal((await project.axi(`pr list ${filter} -q .[].number`)).stdout, "2\n1\n");
  }
});

Deno.test("lists keep by the day of closing or merging, span an owner, and say their order and where words matched", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  for (const number of [1, 2]) {
    await project.pull({ title: `Change ${number}`, body: "About quokkas" });
    await project.merge(number);
  }
  await project.pull();
  const count = async (flags) => (await project.axi(`pr list ${flags} --json`)).ok().data.total;
  for (const clock of ["merged", "closed"]) {
    assert.equal(await count(`--state all --search ${clock}:>2020-01-01`), 2);
    assert.equal(await count(`--state all --search ${clock}:<2020-01-01`), 0);
  }
  assert.equal(await count(`--owner ${org}`), 1);
  assert.equal((await project.axi("pr list --state merged")).data.order, "last merged first");
  assert.equal((await project.axi("pr list --state all")).data.order, undefined);
  assert.equal((await project.axi("pr list --state merged --only number")).data.order, undefined);
  const found = await eventually(async () => {
    const { pull_requests } = (await project.axi("pr list --state all --search quokkas")).data;
    return pull_requests?.length === 2 && pull_requests;
  });
  assert.deepEqual(found.map(({ matched_in }) => matched_in), ["body", "body"]);
  assert.ok(found.every(({ match }) => /quokka/i.test(match)));
});

Deno.test("a list says which issues each PR closes, and can start with the oldest", async () => {
  const project = await newProject();
  await project.issue();
  await project.pull({ body: "Closes #1" });
  await project.pull({ body: "See #1" });
  const { data } = (await project.axi("pr list --sort oldest --json --only number,closes")).ok();
  assert.deepEqual(data.pull_requests, [{ number: 2, closes: ["#1"] }, { number: 3, closes: [] }]);
  await project.rest("PATCH", "", { has_issues: false });
  assert.equal((await project.axi("pr list -q .[].closes")).ok().stdout, "[]\n[]\n");
  (await project.axi("pr list --sort oldest --order desc")).fails("VALIDATION_ERROR");
});

onUnusualSetUp("a closing word of the server's may be of any script", async () => {
  const project = await newProject();
  for (let count = 0; count < 3; count++) await project.issue();
  await project.pull({ body: "Réglé #1, закрывает #2, смотри #3" });
  assert.equal((await project.axi("pr view 4 -q .closes[]")).ok().stdout, "#1\n#2\n");
});

Deno.test("assignees are in one order, whichever route gave the PR", async () => {
  const project = await newProject();
  await project.invite(contributor);
  await project.pull({ assignees: ["maintainer", "contributor"] });
  for (const line of ["pr list", "search prs", "pr view 1"]) {
    const { data } = (await project.axi(`${line} --json`)).ok();
    assert.deepEqual((data.pull_requests?.[0] ?? data).assignees, ["contributor", "maintainer"]);
  }
});

Deno.test("a later edit of a merged PR moves neither its time of merging nor its place", async () => {
  const project = await newProject();
  await project.pull();
  await project.pull();
  await project.merge(1);
  await project.merge(2);
  const { closed_at } = await project.get("pulls/1");
  await new Promise((resolve) => setTimeout(resolve, 3000));
  await project.rest("PATCH", "pulls/1", { allow_maintainer_edit: true });
  const { stdout } = (await project.axi("pr view 1 -q .merged_at")).ok();
  assert.ok(Date.parse(stdout.trim()) - Date.parse(closed_at) <= 2000, stdout);
  for (const list of ["pr list", "search prs"]) {
    const last = await project.axi(`${list} --state merged --limit 1 -q .[].number`);
    assert.equal(last.ok().stdout, "2\n", list);
  }
});

// On a server with few issues, a PR's own id soon meets the id that another PR has as an issue.
onUnusualSetUp("each PR that an OR finds is sorted by its own comments", async () => {
  const project = await newProject();
  await project.issue();
  const { number } = await project.pull({ title: "Discussed", head: "talk" });
  await project.comment(number, "A word");
  const { id } = await project.get(`issues/${number}`);
  while ((await project.pull()).id < id);
  const line = ["search", "prs", "discussed OR head:change", "--sort", "comments", "--limit", 1];
  assert.deepEqual((await project.axi([...line, "--only", "number"])).ok().data.pull_requests, [
    { number },
  ]);
});
