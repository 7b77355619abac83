import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { nouns } from "../../../src/surfaces/registry.ts";
import { axi } from "../../support/axi.ts";
import { newProject, Project, shared } from "../../support/project.ts";
import { bareCheckout, contributor, maintainer, unique } from "../../support/server.ts";

/** A green `main`, and a checkout of `feat`, which is red and two commits ahead. */
async function onFeature() {
  const project = await newProject();
  const main = await project.init();
  const first = await project.commit("feat", { "f.txt": "1\n" }, { from: "main" });
  const tip = await project.commit("feat", { "f.txt": "2\n" });
  await project.status(main, "ci", "success");
  await project.status(tip, "ci", "failure");
  const cwd = await project.clone();
  await git(cwd, "switch", "--quiet", "feat");
  return { project, main, first, tip, cwd, axi: (line) => project.axi(line, { cwd }) };
}
const toRead = shared(onFeature);
const tagsOf = async (project) => (await project.get("tags")).map(({ name }) => name).sort();

Deno.test("every parameter that is labelled as a ref is read as one", async () => {
  const plain = [];
  for (const [noun, load] of Object.entries(nouns)) {
    for (const [verb, loadVerb] of Object.entries((await load()).default.verbs)) {
      const { args, flags } = (await loadVerb()).default;
      for (const [key, { label, ref }] of Object.entries({ ...args, ...flags })) {
        if (["ref", "branch", "a...b"].includes(label) && !ref) {
          plain.push(`${noun} ${verb} ${key}`);
        }
      }
    }
  }
  assert.deepEqual(plain, []);
});

Deno.test("a read takes HEAD, origin/main and steps back as Git does", async () => {
  const { project, main, first, tip, axi } = await toRead();
  const spellings = { "HEAD": tip, "HEAD~1": first, "HEAD^^": main, "origin/feat^": first };
  for (const [ref, sha] of Object.entries({ ...spellings, "origin/main": main, "feat~2": main })) {
    assert.equal((await axi(`commit view ${ref} -q .sha`)).ok().stdout.trim(), sha, ref);
    assert.equal((await axi(`commit list --ref ${ref} --json`)).ok().data.commits[0].sha, sha, ref);
  }
  (await axi("commit view HEAD~9")).fails("NOT_FOUND", 'There is no commit "HEAD~9"');
  assert.equal((await axi("commit checks HEAD --exit-status")).code, 1);
  assert.equal((await axi("commit compare origin/main...HEAD")).ok().data.compare.ahead, 2);
  assert.deepEqual((await axi("repo file f.txt --ref HEAD")).ok().blocks.content, ["1:2"]);
  const outside = await project.axi(`commit view HEAD -r ${project.fullName} -q .sha`, {
    cwd: undefined,
  });
  assert.equal(outside.ok().stdout.trim(), main);
});

Deno.test("a write at HEAD is at the checkout's commit, or is refused if that was not pushed", async () => {
  const { project, tip, cwd, axi } = await onFeature();
  (await axi("tag create t --from HEAD")).ok();
  (await axi("release create r --target HEAD")).ok();
  (await axi("branch create b --from HEAD")).ok();
  for (const tag of await project.get("tags")) assert.equal(tag.commit.sha, tip, tag.name);
  assert.equal((await project.get("branches/b")).commit.id, tip);
  (await axi("pr create --head HEAD --base origin/main --fill")).ok();
  const { head, base } = await project.get("pulls/1");
  assert.deepEqual([head.ref, base.ref], ["feat", "main"]);
  for (const base of ["refs/heads/main", "origin/main"]) {
    assert.equal(
      (await axi(`pr list --base ${base} --json`)).ok().data.pull_requests.length,
      1,
      base,
    );
  }
  (await axi("repo protect refs/heads/main --approvals 1")).ok();
  assert.equal((await project.get("branches/main")).protected, true);

  await git(cwd, "commit", "--allow-empty", "-m", "Local");
  (await axi("tag create u --from HEAD")).fails("NOT_FOUND", /HEAD, \w+, has not been pushed/);
  assert.deepEqual(await tagsOf(project), ["r", "t"]);
});

Deno.test("a hint replaces a ref however it was typed", async () => {
  const { project, axi } = await onFeature();
  await project.rest("POST", "branch_protections", { rule_name: "fe*" });
  for (const typed of ["feat", "origin/feat", "refs/heads/feat", "HEAD", "@"]) {
    const { help } = (await axi(`repo protect ${typed} --approvals 1`)).fails("CONFLICT");
    assert.match(help[0], /`tea-axi repo protect 'fe\*' --approvals 1`/, typed);
  }
});

Deno.test("a search by a branch with a slash works in another server's checkout", async () => {
  const project = await newProject();
  await project.commit("spelt/1", { "a.txt": "a\n" }, { from: "main" });
  await project.pull({ base: "spelt/1" });
  const cwd = bareCheckout({ origin: "https://git.example.com/a/b.git" });
  const found = await project.axi("search prs --owner maintainer --base spelt/1", { cwd });
  assert.deepEqual(found.ok().data.pull_requests.map(({ repo }) => repo), [project.fullName]);
});

Deno.test("a server's branch that is called origin/main is that branch", async () => {
  const project = await newProject();
  const sha = await project.commit("origin/main", { "a.txt": "a\n" }, { from: "main" });
  const seen = await project.axi("commit view origin/main -q .sha", { cwd: await project.clone() });
  assert.equal(seen.ok().stdout.trim(), sha);
});

Deno.test("commit view shows the fields that were asked for, and a file's URL is refused", async () => {
  const { project, tip, first, axi } = await toRead();
  assert.deepEqual((await axi("commit view feat --json sha")).ok().data, { sha: tip });
  assert.deepEqual((await axi("commit view feat --only parents")).ok().data.commit, {
    parents: first,
  });
  (await axi(`repo file ${project.url}/src/branch/main/README.md`))
    .fails("VALIDATION_ERROR", /not its URL/);
});

Deno.test("tags and releases read a tag's name alike, and say why one cannot be made", async () => {
  const project = await newProject();
  await project.commit("next", { "a.txt": "a\n" }, { from: "main" });
  (await project.axi("release create refs/tags/v1")).ok();
  assert.equal((await project.axi("release view refs/tags/v1")).ok().data.release.tag, "v1");
  (await project.axi("release create 100%+a --prerelease")).ok();
  (await project.axi(`release view ${project.url}/releases/tag/100%25+a`)).ok();
  (await project.axi(`release view ${project.url}/releases/tag/100%+a`)).fails("VALIDATION_ERROR");
  (await project.axi("release edit 100%+a --latest")).fails("VALIDATION_ERROR", /prerelease/);
  (await project.axi("tag create v2")).ok();
  (await project.axi("release create next --draft")).ok();
  for (const verb of ["tag create", "release create", "release edit v1 --tag"]) {
    (await project.axi(`${verb} v2/x`)).fails("CONFLICT", /beside the tag v2/);
    (await project.axi(`${verb} V2`)).fails("CONFLICT", /from the existing tag v2/);
  }
  (await project.axi("tag create next")).fails("CONFLICT", /draft release next/);
  (await project.axi("release download next --archive zip")).fails("NOT_FOUND", /no Git tag/);
  assert.deepEqual(await tagsOf(project), ["100%+a", "v1", "v2"]);
});

Deno.test("a tag's message loses no line", async () => {
  const project = await newProject();
  await project.init();
  const create = (message) => project.axi(["tag", "create", "v1", "-m", message]);
  (await create("One\n\n## Changes")).fails("VALIDATION_ERROR", /"## Changes"/);
  (await create("One\n\n ## Changes")).ok();
  assert.equal((await project.get("tags/v1")).message, "One\n\n ## Changes");
});

Deno.test("the rest of Git's syntax means the checkout's commit, or is refused", async () => {
  const { project, main, first, tip, axi } = await toRead();
  const spellings = {
    "@": tip,
    "@~1": first,
    "HEAD^{commit}": tip,
    "origin/HEAD": main,
    "remotes/origin/feat": tip,
    "refs/remotes/origin/feat^": first,
  };
  for (const [ref, sha] of Object.entries(spellings)) {
    assert.equal((await axi(`commit list --ref ${ref} --json`)).ok().data.commits[0].sha, sha, ref);
  }
  for (const ref of ["@{u}", "HEAD@{0}", "main@{yesterday}", ":/change", "~1"]) {
    const { spawns } = await axi(["commit", "list", "--ref", ref]).then((outcome) => {
      outcome.fails("VALIDATION_ERROR", /names no commit/);
      return outcome;
    });
    assert.deepEqual(spawns, [], ref);
  }
  (await axi("pr list --base main~1")).fails("VALIDATION_ERROR", /names no branch/);
  (await project.axi("commit view HEAD")).fails("NOT_FOUND", /no commit yet/);
});

Deno.test("a fork's checkout names its branches and its parent's, in flags and qualifiers", async () => {
  const project = await newProject();
  const main = await project.init();
  const { full_name } = await project.rest("POST", "forks", {}, contributor);
  const fork = Object.assign(new Project(contributor, full_name), { init: () => {} });
  await eventually(() => fork.get("branches/main").catch(() => undefined));
  const tip = await fork.commit("mine", { "m.txt": "m\n" }, { from: "main" });
  const fields = { title: "Mine", head: "contributor:mine", base: "main" };
  await project.rest("POST", "pulls", fields, contributor);
  const cwd = await fork.clone();
  await git(cwd, "switch", "--quiet", "mine");
  const shaOf = async (words) =>
    (await fork.axi(`commit view ${words} -q .sha`, { cwd })).ok().stdout.trim();

  assert.equal(await shaOf(`HEAD -r ${project.fullName}`), tip);
  const other = await newProject();
  const unrelated = await other.init();
  assert.equal(await shaOf(`HEAD -r ${other.fullName}`), unrelated);

  await git(cwd, "remote", "add", "--fetch", "upstream", `${project.url}.git`);
  assert.equal(await shaOf("upstream/main --remote origin"), main);
  const filters = [
    ...["--head origin/mine", "--head @", "--base upstream/HEAD", "--base remotes/upstream/main"],
    ...["-S base:upstream/main", "-S base:refs/heads/main", "-S head:HEAD", "-S head:mi"],
  ];
  for (const filter of filters) {
    const { data } = (await fork.axi(`pr list --remote upstream ${filter} --json`, { cwd })).ok();
    assert.equal(data.pull_requests.length, 1, filter);
  }
  assert.equal((await fork.axi("pr list -S head:renovate/", { cwd })).ok().data.count, 0);
  (await fork.axi("repo sync --branch origin/main", { cwd })).ok();
});

Deno.test("HEAD is never someone else's branch of the same name, and pins a merge", async () => {
  const { project, tip, cwd, axi } = await onFeature();
  await git(cwd, "switch", "--quiet", "--detach", "main");
  await git(cwd, "branch", "-D", "feat");
  await git(cwd, "switch", "--quiet", "-c", "feat");
  (await axi("pr create --head HEAD --fill")).fails("CONFLICT", /only its name/);
  assert.deepEqual(await project.get("pulls"), []);

  await project.rest("POST", "pulls", { title: "Theirs", head: "feat", base: "main" });
  await project.tested(1);
  const merge = "pr merge 1 --ignore-checks --match-head-commit HEAD";
  (await axi(merge)).fails("CONFLICT", /has moved/);
  await git(cwd, "reset", "--quiet", "--hard", tip);
  (await axi(merge)).ok();
  assert.equal((await project.get("pulls/1")).merged, true);
});

Deno.test("a name may end as a patch does, and a first branch may be given in full", async () => {
  const name = unique("first");
  const made = await axi(
    `repo create ${name} --private --add-readme --default-branch refs/heads/main`,
  );
  const project = Object.assign(new Project(maintainer, made.ok().data.repo.full_name), {
    init: () => {},
  });
  assert.equal((await project.get("")).default_branch, "main");
  const sha = await project.commit("main.patch", { "a.txt": "a\n" }, { from: "main" });
  (await project.axi("tag create v1.diff --from main.patch")).ok();
  for (const ref of ["main.patch", "v1.diff"]) {
    assert.equal((await project.axi(`commit view ${ref} -q .sha`)).ok().stdout.trim(), sha);
  }
  (await project.axi("commit view no.patch")).fails("NOT_FOUND");
});
