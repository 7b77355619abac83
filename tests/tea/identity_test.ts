import assert from "node:assert/strict";
import { startProxy } from "../../scripts/lib/proxy.ts";
import { git } from "../../scripts/lib/repository.ts";
import { axi } from "../support/axi.ts";
import { exe } from "../support/executable.ts";
import { newProject, shared } from "../support/project.ts";
import {
  bareCheckout,
  contributor,
  maintainer,
  newOrg,
  reader,
  scratch,
  server,
  unique,
} from "../support/server.ts";

function leakless(outcome, ...accounts) {
  const all = JSON.stringify([outcome.stdout, outcome.spawns.map(({ args }) => args)]);
  for (const { token } of accounts) assert.ok(!all.includes(token), "a token leaked");
  return outcome;
}

const withIssue = async (fields = {}) => {
  const project = await newProject(fields);
  await project.issue({ title: project.fullName });
  return project;
};
const readOnly = shared(withIssue);

Deno.test("a sub-folder, a linked worktree and a submodule each find their own repository", async () => {
  const [outer, inner] = [await withIssue(), await withIssue()];
  await inner.init();
  const [dir, linked] = [await outer.clone(), `${scratch()}/linked`];
  await Deno.mkdir(`${dir}/a/b`, { recursive: true });
  await git(dir, "worktree", "add", "--quiet", "-b", "fm/1", linked);
  await git(dir, "submodule", "--quiet", "add", `${inner.url}.git`, "vendor/inner");
  for (
    const [cwd, project] of [[`${dir}/a/b`, outer], [linked, outer], [`${dir}/vendor/inner`, inner]]
  ) {
    assert.equal(
      (await axi("issue view 1 -q .title", { cwd })).stdout,
      `${project.fullName}\n`,
      cwd,
    );
  }
});

Deno.test("a server under a sub-path is read and written", async () => {
  const project = await withIssue();
  await using proxy = await startProxy(server.url);
  const pass = proxy.handler;
  proxy.handler = (passage) => {
    assert.match(passage.seen.url, /^\/forge\/api\/v1\//);
    passage.seen.url = passage.seen.url.slice("/forge".length);
    return pass(passage);
  };
  const logins = [
    contributor.login(),
    maintainer.login({ url: `${proxy.url}/forge/`, default: false }),
  ];
  const cwd = bareCheckout({ origin: `${proxy.url}/forge/${project.fullName}.git` });
  (await axi("issue close 1", { logins, cwd })).ok();
  assert.equal((await project.get("issues/1")).state, "closed");
  assert.equal(
    (await axi(`issue view ${proxy.url}/forge/${project.fullName}/issues/1 -q .state`, { logins }))
      .stdout,
    "closed\n",
  );
});

Deno.test("each login acts as its own user", async () => {
  const project = await newProject();
  const logins = [maintainer.login(), contributor.login({ default: false })];
  for (const flags of ["", "-l contributor"]) {
    leakless(
      (await project.axi(`issue create -t x ${flags}`, { logins })).ok(),
      maintainer,
      contributor,
    );
  }
  assert.deepEqual((await project.get("issues")).map(({ user }) => user.login), [
    "contributor",
    "maintainer",
  ]);
});

Deno.test("token variables in the environment never reach tea", async () => {
  const env = {
    GITEA_INSTANCE_URL: server.url,
    GITEA_TOKEN: reader.token,
    GH_TOKEN: reader.token,
    GITEA_AUTH_TOKEN: "stale",
  };
  assert.equal((await exe("whoami -q .login", { env })).stdout, "maintainer\n");
});

Deno.test("a token inside a remote's URL, or echoed by the server, is never shown", async () => {
  const project = await newProject();
  await project.issue({ body: `my token is ${maintainer.token}` });
  const cwd = bareCheckout({
    origin: project.url.replace("//", `//contributor:${contributor.token}@`),
  });
  for (
    const line of [
      "issue view 1",
      "issue view 1 --json",
      "repo default",
      "issue view 9",
      "auth status",
      "login view --json",
    ]
  ) {
    leakless(await axi(line, { cwd }), maintainer, contributor);
  }
  const url = `${project.url.replace("//", `//x:${contributor.token}@`)}/pull/1`;
  leakless((await axi(["issue", "view", url])).fails("VALIDATION_ERROR"), contributor);
});

Deno.test("a rejected token is AUTH_REQUIRED, on a public repository too", async () => {
  const project = await readOnly();
  const stale = { token: "0123456789".repeat(4) };
  for (const line of ["whoami", "auth status", "issue view 1", "issue create -t x"]) {
    const outcome = await project.axi(line, { logins: [maintainer.login(stale)] });
    assert.match(leakless(outcome.fails("AUTH_REQUIRED"), stale).help[0], /^fix: tea logins add /);
  }
});

Deno.test("a token that lacks a scope is told which", async () => {
  const as = await maintainer.withScopes("read:issue", "read:repository");
  const outcome = await (await readOnly()).axi("issue close 1", { as });
  leakless(outcome.fails("FORBIDDEN", /lacks the scope write:issue/), as);
});

Deno.test("a user who may only read is refused, and a private repository does not exist for them", async () => {
  (await (await readOnly()).axi("issue close 1", { as: reader })).fails("FORBIDDEN");
  const hidden = await withIssue({ private: true });
  for (const line of ["issue view 1", "issue create -t x"]) {
    (await hidden.axi(line, { as: reader })).fails("REPO_NOT_FOUND");
  }
});

Deno.test("a missing repository, owner and item are told apart", async () => {
  const project = await readOnly();
  (await project.axi("issue view 9")).fails("NOT_FOUND", "Issue #9 does not exist");
  for (const repo of ["maintainer/none", "nobody/none"]) {
    (await project.axi(`issue view 9 -r ${repo}`)).fails(
      "REPO_NOT_FOUND",
      `Repository "${repo}" not found`,
    );
  }
});

for (const tea of ["old", "current"]) {
  Deno.test(`writes to a renamed or transferred repository land once, with its new name (${tea} tea)`, async () => {
    for (const moved of ["renamed", "transferred"]) {
      const project = await withIssue();
      await project.label("bug");
      const { full_name } = moved === "renamed"
        ? await project.rest("PATCH", "", { name: unique("new") })
        : await project.rest("POST", "transfer", { new_owner: await newOrg() });
      for (
        const line of [
          "issue create -t 'a, b' -b 'c, d' --label bug",
          "issue comment 1 -b hello",
          "issue edit 1 --add-label bug",
          "issue close 1",
          "label edit bug --color 112233",
          "api PATCH repos/{owner}/{repo}/issues/2 -f title=new",
        ]
      ) {
        const outcome = (await project.axi(line, { tea })).ok();
        assert.match(outcome.stdout, new RegExp(`warning: .* is now ${full_name}`), line);
      }
      const issues = await maintainer.rest("GET", `repos/${full_name}/issues?state=all`);
      assert.deepEqual(
        issues.map((
          { title, state, comments, labels },
        ) => [title, state, comments, labels[0].color]),
        [["new", "open", 0, "112233"], [project.fullName, "closed", 1, "112233"]],
      );
    }
  });
}

Deno.test("an archived repository can be read, and says why it cannot be written", async () => {
  const project = await withIssue();
  await project.rest("PATCH", "", { archived: true });
  (await project.axi("issue view 1")).ok();
  for (
    const line of [
      "issue create -t x",
      "issue comment 1 -b x",
    ]
  ) {
    (await project.axi(line)).fails("FORBIDDEN", /archived/);
  }
});

Deno.test("a part that is turned off is named, never shown as empty", async () => {
  const project = await withIssue();
  await project.init();
  await project.invite(contributor);
  const isOff = async (line, as) => {
    const outcome = (await project.axi(line, { as })).fails("NOT_SUPPORTED", /are turned off in/);
    assert.match(outcome.help[0], /^fix: tea-axi repo edit --enable-/);
  };
  await project.rest("PATCH", "", { has_issues: false, has_actions: false, has_releases: false });
  for (const line of ["issue list", "issue view 1", "issue create -t x"]) {
    for (const as of [maintainer, contributor]) await isOff(line, as);
  }
  // Gitea still serves these to an admin.
  for (const line of ["run list", "workflow list", "release list"]) await isOff(line, contributor);
  await project.rest("PATCH", "", { has_issues: true, has_pull_requests: false });
  await isOff("pr list", maintainer);
  await isOff("commit create -m x --branch x --put x --content x --pr", maintainer);
});
