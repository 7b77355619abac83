import assert from "node:assert/strict";
import { eventually } from "../../../scripts/lib/repository.ts";
import { anIssue, faked, reply } from "../../support/fake.ts";
import { newProject, shared } from "../../support/project.ts";
import {
  admin,
  contributor,
  maintainer,
  newAccount,
  newOrg,
  unique,
} from "../../support/server.ts";

const upTo = (count) => Array.from({ length: count }, (_, at) => count - at);
const ALL = upTo(64);
const every = (step) => ALL.filter((number) => number % step === 0);

/** 64 issues: each 2nd is a bug, each 3rd has a label with a comma, each 5th the organisation's. */
const many = shared(async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  await project.invite(contributor);
  const labels = [
    [2, await project.label("bug")],
    [3, await project.label("needs info, urgent")],
    [5, await maintainer.rest("POST", `orgs/${org}/labels`, { name: "Shared", color: "cccccc" })],
    [31, await project.label("twin")],
    [29, await project.label("twin")],
    [37, await project.label("both")],
    [41, await maintainer.rest("POST", `orgs/${org}/labels`, { name: "both", color: "cccccc" })],
  ];
  const milestones = { 7: await project.milestone("v1"), 9: await project.milestone("1,2") };
  for (const number of ALL.toReversed()) {
    await project.issue({
      title: number === 3 ? "Parser crashes on Safari" : `Task ${number}`,
      body: number === 4 ? "cc @contributor" : "",
      labels: labels.filter(([step]) => number % step === 0).map(([, { id }]) => id),
      milestone: milestones[number]?.id,
      assignees:
        { 1: ["maintainer", "contributor"], 2: ["contributor"], 6: ["maintainer"] }[number],
    });
  }
  await project.issue({ title: "Done", closed: true }, contributor);
  // Gitea's times go in whole seconds.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  for (const [number, body] of [[2, "one"], [2, "a zebra"], [11, "two"]]) {
    await project.comment(number, body);
  }
  return project;
});

async function found(flags) {
  const { data } = (await (await many()).axi(`issue list --json ${flags}`)).ok();
  return { numbers: data.issues.map(({ number }) => number), total: data.total };
}

const FILTERS = {
  "--label BUG": every(2),
  "--label shared": every(5),
  "--label 'needs info, urgent'": every(3),
  "--label 'bug,needs info, urgent' --label Shared": every(30),
  "--label both": [41, 37],
  "--label twin": [62, 58, 31, 29],
  "--label shared --exclude-label bug": every(5).filter((number) => number % 2),
  "--no-label": ALL.filter((number) => [2, 3, 5, 29, 31, 37, 41].every((step) => number % step)),
  "--milestone V1": [7],
  "--milestone 1,2": [9],
  "--assignee @me": [6, 1],
  "--assignee @Contributor,maintainer": [1],
  "--no-assignee --no-milestone": ALL.filter((number) => ![1, 2, 6, 7, 9].includes(number)),
  "--author contributor --state all": [65],
  "--author ghost": [],
  "--mention contributor": [4],
  "--since +1d": [],
  "--title 'safari CRASH'": [3],
  "--search 'safari crash'": [3],
  "--search '\"on is:closed safari\"'": [],
  "--search zebra --label bug": [2],
  "--search 'is:closed author:contributor'": [65],
  "--search 'label:shared -label:bug no:milestone in:title 5'": [5],
  "--label shared --exclude-label bug --no-milestone --title 5": [55, 45, 35, 25, 15, 5],
};

for (const [flags, numbers] of Object.entries(FILTERS)) {
  Deno.test(`issue list ${flags} is right past the first page`, async () => {
    assert.deepEqual(await found(`${flags} --limit 100`), { numbers, total: numbers.length });
  });
}

Deno.test("a sort goes over every page", async () => {
  assert.deepEqual(await found("--sort comments --limit 2"), { numbers: [2, 11], total: 64 });
  assert.deepEqual((await found("--sort updated --limit 2")).numbers.sort(), [11, 2]);
  assert.deepEqual(await found("--order asc --label bug --limit 2"), {
    numbers: [2, 4],
    total: 32,
  });
});

Deno.test("--limit 0 gives the true total, of a filter that Gitea lacks too", async () => {
  const project = await many();
  assert.equal((await project.axi("issue list --limit 0")).stdout, "count: 64 total\n");
  assert.equal(
    (await project.axi("issue list --limit 0 --label shared")).stdout,
    "count: 12 total\n",
  );
});

Deno.test("names that are typed exactly cost no second round", async () => {
  const { spawns, requests } =
    (await (await many()).axi("issue list --label bug --milestone v1 --assignee @me")).ok();
  assert.equal(requests.length, 5);
  assert.deepEqual(spawns.filter(({ waited }) => waited), []);
});

Deno.test("an unknown name is refused, with the nearest", async () => {
  const project = await many();
  for (
    const [flags, message, near] of [
      ["--label bgu", 'Unknown label "bgu"', "bug"],
      ["--exclude-label sharde", 'Unknown label "sharde"', "Shared"],
      ["--milestone v2", 'Unknown milestone "v2"', "v1"],
      ["--author contributer", 'Unknown user "contributer"', "contributor"],
      ["--assignee maintainer,contributer", 'Unknown user "contributer"', "contributor"],
    ]
  ) {
    const { help } = (await project.axi(`issue list ${flags}`)).fails("VALIDATION_ERROR", message);
    assert.match(help[0], new RegExp(near));
  }
});

Deno.test("a user's former name, and a name that no user has, are refused by every list", async () => {
  const [project, user, name] = [await newProject(), await newAccount(), unique("renamed")];
  await project.issue({}, user);
  await admin.rest("POST", `admin/users/${user.name}/rename`, { new_username: name });
  for (
    const line of [
      "issue list --author",
      "pr list --assignee",
      "search issues --all --author",
      "issue list --owner",
    ]
  ) {
    (await project.axi(`${line} ${user.name}`)).fails(
      "VALIDATION_ERROR",
      new RegExp(`now called ${name}`),
    );
  }
  const narrow = await maintainer.withScopes("read:issue", "read:repository");
  for (const as of [maintainer, narrow]) {
    for (const flags of ["--assignee ghost", "--mention ghost", "--author nobody"]) {
      (await project.axi(`issue list ${flags}`, { as })).fails("VALIDATION_ERROR", /^Unknown user/);
    }
  }
});

Deno.test("--full lifts the limit of issue status", async () => {
  const project = await many();
  const { created_by, warning } = (await project.axi("issue status")).data;
  assert.deepEqual([created_by.length, warning], [
    30,
    "created_by has only the newest 30, without --full",
  ]);
  const full = (await project.axi("issue status --full")).data;
  assert.deepEqual([full.created_by.length, full.warning], [64, undefined]);
});

Deno.test("a misspelt flag, a contradiction or a qualifier without a flag makes no request", async () => {
  assert.deepEqual((await faked("issue list --stat closed")).fails("VALIDATION_ERROR").help, [
    "fix: tea-axi issue list --state closed",
  ]);
  (await faked("issue list --label a --no-label")).fails("VALIDATION_ERROR", /not both/);
  (await faked("issue list --state open --search is:closed")).fails(
    "VALIDATION_ERROR",
    /state is both/,
  );
  (await faked("issue list --search 'crash comments:>3'")).fails(
    "VALIDATION_ERROR",
    /cannot apply "comments:>3"/,
  );
});

Deno.test("a search finds an old issue's new text and new comment before the index has them", async () => {
  const old = anIssue;
  const { stdout } = await faked("issue list --search zebra -q .issues[].number", {
    "GET issues/comments": [{
      id: 1,
      body: "A zebra",
      issue_url: "https://git.example.com/o/r/issues/2",
    }],
    "GET issues": (_, { args }) => {
      if (args.at(-1).includes("q=")) return [];
      if (args.at(-1).includes("since=")) {
        return [old(3), old(2, { comments: 1 }), old(1, { body: "Zebras!" })];
      }
      return reply(200, upTo(50).map((number) => old(number + 950)), { "x-total-count": 1000 });
    },
  });
  assert.equal(stdout, "2\n1\n");
});

Deno.test("the last comments of a list are read only of issues that have some", async () => {
  const { data, requests } = await (await many()).axi(
    "issue list --limit 100 --only number,last_comment",
  );
  assert.deepEqual(
    data.issues.filter(({ last_comment }) => last_comment).map((
      { number, last_comment },
    ) => [number, last_comment.split(" ")[0]]),
    [[11, "maintainer"], [2, "maintainer"]],
  );
  assert.equal(requests.length, 4);
});

Deno.test("a last comment's age goes by the call's clock", async () => {
  const { data } = await faked("issue list --only last_comment", {
    "GET issues": [anIssue(1, { comments: 1 })],
    "GET issues/1/comments": [
      { id: 1, type: "comment", user: { login: "alice" }, created_at: "2027-01-08T12:00:00Z" },
    ],
  });
  assert.deepEqual(data.issues, [{ last_comment: "alice 2 days ago" }]);
});

Deno.test("linked PRs are those that name the issue now, and a PR is never a row", async () => {
  const project = await newProject();
  await project.init();
  await project.commit("fix", { "fix.txt": "fix\n" }, { from: "main" });
  for (const _ of upTo(6)) await project.issue();
  await project.rest("POST", "pulls", {
    title: "WIP: A fix",
    head: "fix",
    base: "main",
    body: "Fixes #6, see #5 and #4",
  });
  await project.rest("PATCH", "pulls/7", { body: "Fixes #6, see #5" });
  await project.comment(5, "Mine", contributor);
  await eventually(async () => (await project.get("issues/6/timeline"))?.length);

  const { data, requests } = await project.axi("issue list --only number,last_comment,linked_prs");
  assert.deepEqual(
    data.issues.map((row) => [row.number, row.last_comment.split(" ")[0], row.linked_prs]),
    [
      [6, "", "#7 draft"],
      [5, "contributor", "#7 draft"],
      [4, "", ""],
      [3, "", ""],
      [2, "", ""],
      [1, "", ""],
    ],
  );
  assert.ok(
    !requests.some((request) => /issues\/[123]\/timeline/.test(request)),
    requests.join("\n"),
  );
  assert.equal((await project.axi("issue view 6 -q .linked_prs[0].closes")).stdout, "true\n");

  for (
    const line of [
      "view 7",
      "close 7",
      "edit 7 --title X",
      "comment 7 --body X",
      "delete 7",
      "lock 7",
      "subissue add 1 7",
    ]
  ) {
    const { writes, help } = (await project.axi(`issue ${line}`)).fails(
      "VALIDATION_ERROR",
      /#7 is a pull request/,
    );
    assert.deepEqual(writes, []);
    assert.match(help[0], /^fix: tea-axi pr \w+ 7/);
  }
});

Deno.test("a qualifier's list may have quoted parts, and no operator passes for text", async () => {
  const project = await newProject();
  for (const name of ["good first", "bug", "other"]) {
    await project.issue({ labels: [(await project.label(name)).id] });
  }
  const search = (query) => project.axi(["issue", "list", "-S", query, "--json"]);
  for (const list of ['"good first","bug"', 'bug,"good first"', "“good first”,bug"]) {
    const { issues } = (await search(`label:${list}`)).ok().data;
    assert.deepEqual(issues.map(({ number }) => number), [2, 1], list);
  }
  (await search('label:"bug",absent')).fails("VALIDATION_ERROR", /absent/);
  for (const query of ['-"a phrase"', "(label:bug)"]) {
    (await search(query)).fails("VALIDATION_ERROR", /cannot apply/);
  }
});

Deno.test("what a search cannot apply is refused by every list, unless it is quoted", async () => {
  const project = await many();
  for (const verb of ["issue list -S", "pr list -S", "search issues"]) {
    for (const query of ["a -word", "(a OR b) c", "a NOT b", "wor*", "a language:go", "AND"]) {
      const outcome = await project.axi([...verb.split(" "), query]);
      assert.deepEqual(outcome.fails("VALIDATION_ERROR").requests, [], `${verb} ${query}`);
      (await project.axi([...verb.split(" "), `"${query}"`])).ok();
    }
  }
  assert.equal((await project.axi("issue list -S preview:broken")).ok().data.count, 0);
  (await project.axi("issue list -S repo:o/r")).fails("REPO_NOT_FOUND", /"o\/r"/);
});

Deno.test("a search finds a word's other forms, and no other word", async () => {
  const project = await newProject();
  for (const title of ["them", "themes", "local", "locale", "builds", "classes", "crash"]) {
    await project.issue({ title });
  }
  const hits = {
    them: "them",
    theme: "themes",
    local: "local",
    locales: "locale",
    build: "builds",
    class: "classes",
    crashed: "crash",
  };
  for (const [word, title] of Object.entries(hits)) {
    assert.equal(
      (await project.axi(`issue list --search ${word} -q .[].title`)).stdout,
      `${title}\n`,
    );
  }
});

Deno.test("a search that could find nothing says why, and no hint contradicts its text", async () => {
  const project = await newProject();
  const { created_at } = await project.issue();
  const search = (query) => project.axi(["issue", "list", "-S", query]);
  for (const query of ["updated:7d", "created:2027-01-31T09:00"]) {
    (await search(query)).fails("VALIDATION_ERROR", /is a single second/);
  }
  for (const query of ["updated:>=7d", "updated:7d..*", "created:*", `created:${created_at}`]) {
    assert.equal((await search(query)).ok().data.issues.length, 1, query);
  }
  (await search("created:2027-02-01..2027-01-01")).fails("VALIDATION_ERROR", /ends before/);
  for (const verb of ["issue list", "commit list"]) {
    (await project.axi(`${verb} --since 1d --until 7d`)).fails("VALIDATION_ERROR", /is later/);
  }
  assert.match((await search("state: open")).ok().data.warning, /^"state:" was taken as a word/);
  assert.equal((await search('"state: open"')).ok().data.warning, undefined);
  (await search("login OR is:closed")).fails("VALIDATION_ERROR", /a side without/);
  assert.deepEqual((await search('is:"open" absent')).ok().help, []);
});
