import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import {
  contributor,
  maintainer,
  newAccount,
  newOrg,
  reader,
  tempFile,
  unique,
} from "../../support/server.ts";
import { publicKey } from "../../support/settings.ts";

for (const tea of ["old", "current"] as const) {
  Deno.test(`a rule is made, changed only as asked, and deleted, on the ${tea} tea`, async () => {
    const project = await newProject();
    await project.init();
    const run = async (flags) =>
      (await project.axi(`repo protect main ${flags}`, { tea })).ok().data.protection;
    const stored = () => project.get("branch_protections/main");
    assert.deepEqual(await run(""), { protected: false });
    const made = await run(
      "--approvals 2 --require-check 'CI (a, b)' --block-on-changes-requested",
    );
    assert.deepEqual([made.status, made.checks, made.push], ["created", ["CI (a, b)"], "no one"]);
    await run(
      "--require-check lint --approvals 0 --allow-push --block-on-review-requests --block-on-outdated " +
        "--dismiss-stale-approvals --require-signed-commits",
    );
    const rule = await stored();
    assert.deepEqual([rule.status_check_contexts, rule.required_approvals], [
      ["CI (a, b)", "lint"],
      0,
    ]);
    for (
      const key of [
        "enable_push",
        "block_on_rejected_reviews",
        "block_on_official_review_requests",
        "block_on_outdated_branch",
        "dismiss_stale_approvals",
        "require_signed_commits",
      ]
    ) {
      assert.equal(rule[key], true, key);
    }
    assert.equal((await run("--require-check lint --allow-push")).status, "unchanged");
    await run("--remove-check lint --remove-check 'CI (a, b)' --allow-push=false");
    assert.deepEqual([(await stored()).enable_status_check, (await stored()).enable_push], [
      false,
      false,
    ]);
    await run("--delete");
    assert.deepEqual(await project.get("branch_protections"), []);
  });
}

Deno.test("a rule that would do nothing is refused, and a writer sees what a merge needs", async () => {
  const project = await newProject();
  await project.commit("release/1", { a: "a" }, { from: "main" });
  await project.invite(contributor);
  (await project.axi("repo protect 'release/*' --approvals 1")).ok();
  assert.equal((await project.axi("repo protect release/1")).data.protection.rule, "release/*");
  (await project.axi("repo protect release/1 --approvals 3")).fails("CONFLICT", /release\/\*/);
  (await project.axi("repo protect release/1 --delete")).fails("CONFLICT");
  (await project.axi("repo protect mian --approvals 1")).fails(
    "VALIDATION_ERROR",
    /Unknown branch/,
  );
  (await project.axi("repo protect main --remove-check x")).fails("VALIDATION_ERROR");
  (await project.axi("repo protect main --delete")).fails("NOT_FOUND");
  const env = { TEA_AXI_READ_ONLY: "1" };
  (await project.axi("repo protect main --approvals 0", { env })).fails(
    "FORBIDDEN",
    /remote_mutation/,
  );
  (await project.axi("repo protect main --delete", { env })).fails("FORBIDDEN", /destructive/);
  assert.equal((await project.get("branch_protections")).length, 1);
  const { data } = (await project.axi("repo protect release/1", { as: contributor })).ok();
  assert.deepEqual(data.protection, { protected: true, approvals: 1 });
  assert.match(data.warning, /Could not see the whole rule/);
  (await project.axi("repo protect 'release/*'", { as: contributor })).fails("FORBIDDEN");
  (await (await newProject()).axi("repo protect main --approvals 1")).ok();
});

Deno.test("a collaborator keeps their permission unless one is given, and a team's right is named", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  const run = (line) => project.axi(`repo collaborator ${line}`);
  const permission = async () => (await project.get("collaborators/reader/permission")).permission;
  (await run("add @Reader --permission admin")).ok();
  assert.deepEqual([(await run("add reader")).writes, await permission()], [[], "admin"]);
  const team = {
    name: "Dev",
    permission: "write",
    units: ["repo.code"],
    includes_all_repositories: true,
  };
  const { id } = await maintainer.rest("POST", `orgs/${org}/teams`, {
    ...team,
    permission: "admin",
  });
  await maintainer.rest("PUT", `teams/${id}/members/reader`);
  assert.match(
    (await run("add reader --permission read")).ok().data.warning,
    /access by another right/,
  );
  assert.match((await run("remove reader")).ok().data.warning, /keeps (admin|owner) access/);
  (await run("remove reader")).fails("NOT_FOUND");
  (await run("add nobody-here")).fails("VALIDATION_ERROR", /Unknown user/);
  (await run(`add ${org}`)).fails("VALIDATION_ERROR");
  assert.deepEqual(await project.get("collaborators"), []);
});

Deno.test("what an ordinary team gives is part of a collaborator's permission", async () => {
  const org = await newOrg();
  const project = await newProject({ org, private: true });
  const run = async (line, as = maintainer) =>
    (await project.axi(`repo collaborator ${line}`, { as })).ok().data;
  for (const [permission, member] of [["read", reader], ["write", contributor]]) {
    const team = {
      name: permission,
      permission,
      units: ["repo.code"],
      includes_all_repositories: true,
    };
    const { id } = await maintainer.rest("POST", `orgs/${org}/teams`, team);
    await maintainer.rest("PUT", `teams/${id}/members/${member.name}`);
    assert.equal(
      (await run(`add ${member.name} --permission read`)).collaborator.permission,
      permission,
    );
  }
  assert.deepEqual((await run("list")).collaborators, [
    { login: "reader", permission: "read" },
    { login: "contributor", permission: "write" },
  ]);
  const outsider = await newAccount();
  await project.invite(outsider, "admin");
  for (const as of [outsider, await maintainer.withScopes("read:repository")]) {
    assert.match((await run("list", as)).warning, /^Could not see the access that teams give/);
  }
  assert.match((await run("remove reader")).warning, /keeps read access/);
  assert.match((await run("remove contributor")).warning, /keeps write access/);
  assert.equal((await run(`remove ${outsider.name}`)).warning, undefined);
  (await project.axi(`repo collaborator add ${await newOrg()}`)).fails(
    "VALIDATION_ERROR",
    /organisation/,
  );
  const group = await newOrg();
  const [blind, as] = await Promise.all(
    [[], ["read:user"]].map((more) => maintainer.withScopes("write:repository", ...more)),
  );
  for (const token of [blind, as]) {
    (await project.axi(`repo collaborator add ${group}`, { as: token }))
      .fails("FORBIDDEN", /a user or an organisation: .*read:organization/);
  }
  assert.deepEqual(await project.get("collaborators"), []);
  assert.equal((await run("add reader", as)).collaborator.status, "added");
  assert.equal((await run("add reader --permission admin", blind)).collaborator.status, "updated");
});

Deno.test("a collaborator is changed and removed through a repository's old name", async () => {
  const project = await newProject();
  for (const user of [reader, contributor]) await project.invite(user, "admin");
  await project.rest("PATCH", "", { name: unique("renamed") });
  (await project.axi("repo collaborator add reader --permission write")).ok();
  assert.equal((await project.get("collaborators/reader/permission")).permission, "write");
  (await project.axi("repo collaborator remove reader")).ok();
  (await project.axi("api -X DELETE repos/{owner}/{repo}/collaborators/contributor")).ok();
  assert.deepEqual(await project.get("collaborators"), []);
});

Deno.test("a rule is found in another letter case, loses its allowlist, and is never malformed", async () => {
  const project = await newProject();
  await project.init();
  await project.rest("POST", "branch_protections", {
    rule_name: "Main",
    enable_push: true,
    enable_push_whitelist: true,
  });
  const push = async (flag) =>
    (await project.axi(`repo protect main ${flag}`)).ok().data.protection.push;
  assert.deepEqual([await push("--approvals 1"), await push("--allow-push")], [
    "an allowlist",
    "writers",
  ]);
  assert.equal((await project.get("branch_protections/Main")).enable_push_whitelist, false);
  (await project.axi("repo protect main --delete")).ok();
  (await project.axi("repo protect 'release/[' --approvals 1")).fails("VALIDATION_ERROR", /glob/);
  assert.deepEqual(await project.get("branch_protections"), []);
});

Deno.test("a deploy key is one public key, and a private one is never sent", async () => {
  const project = await newProject();
  const add = (text, ...flags) =>
    project.axi(["repo", "deploy-key", "add", tempFile(text), ...flags], { tea: "old" });
  const key = `\ufeff${publicKey("me, at work").replace("\n", "\r\n")}`;
  (await add(key, "-w")).ok();
  (await add(key, "-t", "again")).fails("CONFLICT", /already/);
  const refused = await add("-----BEGIN OPENSSH PRIVATE KEY-----\nAAAAhidden\n", "-t", "x");
  assert.deepEqual(refused.fails("VALIDATION_ERROR", /private key/).spawns, []);
  (await add(publicKey() + publicKey())).fails("VALIDATION_ERROR", /not one/);
  (await add(publicKey(""))).fails("VALIDATION_ERROR", /no comment/);
  (await project.axi("repo deploy-key delete 999999")).fails("NOT_FOUND");
  assert.deepEqual((await project.get("keys")).map(({ title, read_only }) => [title, read_only]), [[
    "me, at work",
    false,
  ]]);
});

Deno.test("deleting takes the current full name and --yes, and archiving twice changes nothing", async () => {
  const project = await newProject();
  const name = unique("renamed");
  (await project.axi("repo delete --yes")).fails("VALIDATION_ERROR", /full name/);
  (await project.axi(`repo delete ${project.fullName}`)).fails("VALIDATION_ERROR", /--yes/);
  (await project.axi(`repo delete ${project.fullName} --yes`, { as: reader })).fails("FORBIDDEN");
  (await project.axi("repo rename a/b")).fails("VALIDATION_ERROR");
  (await project.axi(`repo rename ${name}`)).ok();
  (await project.axi(`repo delete ${project.fullName} --yes`)).fails("CONFLICT", /is now/);
  (await project.axi("repo archive")).ok();
  assert.deepEqual((await project.axi("repo archive")).ok().writes, []);
  assert.equal((await maintainer.rest("GET", `repos/maintainer/${name}`)).archived, true);
});

Deno.test("a rule that an earlier one would govern in place of is made only with --first", async () => {
  const project = await newProject();
  await project.commit("release/1", { "a.txt": "a" }, { from: "main" });
  await project.rest("POST", "branch_protections", { rule_name: "main" });
  await project.rest("POST", "branch_protections", { rule_name: "**", enable_push: true });
  const governing = async () =>
    (await project.get("branches/release/1")).effective_branch_protection_name;
  assert.equal((await project.axi("repo protect release/*")).ok().data.protection.rule, "**");
  assert.match((await project.axi("repo protect **")).ok().data.warning, /^The rule "main" comes/);
  for (const name of ["release/*", "release/1"]) {
    const line = `repo protect ${name} --approvals 2`;
    const refused = (await project.axi(line)).fails("CONFLICT", /governs release/);
    assert.deepEqual(refused.writes, []);
    assert.match(refused.help[1], /--first/);
    (await project.axi(`${line} --first`)).ok();
    assert.equal(await governing(), name);
    assert.deepEqual((await project.axi(`${line} --first`)).ok().writes, []);
  }
  assert.equal((await project.get("branches/release/1")).required_approvals, 2);
  (await project.axi("repo protect ** --first")).ok();
  assert.equal(await governing(), "**");
  (await project.axi("repo protect release/* --delete")).ok();
  (await project.axi("repo protect release/* --delete")).fails("CONFLICT", /governs release/);
});

Deno.test("a glob is not refused for an earlier one that covers only some of its branches", async () => {
  const project = await newProject();
  for (const name of ["v/?", "v/*", "v/*/*", "v/**"]) {
    const { protection } = (await project.axi(`repo protect ${name} --approvals 1`)).ok().data;
    assert.deepEqual([protection.rule, protection.status], [name, "created"]);
  }
  assert.equal((await project.get("branch_protections")).length, 4);
});

Deno.test("a required check that Gitea would pass over as malformed is refused", async () => {
  const project = await newProject();
  await project.init();
  const refused = await project.axi("repo protect main --require-check a --require-check 'b [c'");
  assert.deepEqual(refused.fails("VALIDATION_ERROR", /malformed glob/).writes, []);
  (await project.axi("repo protect main --require-check 'b \\[c'")).ok();
});

Deno.test("a required check with a comma is not the two checks that it spells", async () => {
  const project = await newProject();
  await project.init();
  (await project.axi("repo protect main --require-check a,b")).ok();
  (await project.axi("repo protect main --remove-check a,b --require-check a --require-check b"))
    .ok();
  const rule = await project.get("branch_protections/main");
  assert.deepEqual(rule.status_check_contexts, ["a", "b"]);
});
