import assert from "node:assert/strict";
import { Account } from "../../../scripts/lib/account.ts";
import { withGitea } from "../../../scripts/lib/gitea.ts";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { must } from "../../../scripts/lib/shell.ts";
import { newProject, Project } from "../../support/project.ts";
import { contributor, scratch } from "../../support/server.ts";

/** Lines `1` to `count`, with some replaced. */
export function lines(count, changed = {}) {
  return Array.from({ length: count }, (_, at) => `${changed[at + 1] ?? `line ${at + 1}`}\n`).join(
    "",
  );
}

function data(text) {
  return `data ${new TextEncoder().encode(text).length}\n${text}\n`;
}

/**
 * A project, with `contributor` as a collaborator, whose commits all arrive in one push. Each is
 * `[branch, files, message]`; a new branch is cut from `main` as it then is. Null deletes a file.
 */
export async function seeded(commits, options = {}) {
  const project = await newProject(options);
  const dir = scratch();
  const seen = new Set(["main"]);
  const stream = [["main", { "README.md": lines(20) }], ...commits].map(
    ([branch, files = { [`${branch}.txt`]: "a line\n" }, message = "A change"]) =>
      [
        `commit refs/heads/${branch}\ncommitter A <a@example.com> 1700000000 +0000\n`,
        data(message),
        seen.size < seen.add(branch).size ? "from refs/heads/main\n" : "",
        ...Object.entries(files).map(([path, text]) =>
          text === null ? `D ${path}\n` : `M 644 inline ${path}\n${data(text)}`
        ),
      ].join(""),
  );
  await git(dir, "init", "--quiet", "--bare");
  await must(["git", "fast-import", "--quiet"], { cwd: dir, input: stream.join("\n") });
  const header = `http.extraHeader=Authorization: token ${project.owner.token}`;
  await git(dir, "-c", header, "push", "--quiet", "--all", `${project.url}.git`);
  await project.invite(contributor);
  await eventually(async () => !(await project.get("")).empty);
  project.init = () => Promise.resolve();
  return project;
}

/** Runs `use` on a Gitea of its own whose pages hold three items, so that few make many pages. */
export function withSmallPages(use) {
  return withGitea(async (server) => {
    const accounts = {};
    for (const name of ["maintainer", "contributor", "reader"]) {
      accounts[name] = await Account.create(server, name);
    }
    await use(accounts);
  }, "[api]\nMAX_RESPONSE_ITEMS = 3\nDEFAULT_PAGING_NUM = 3");
}

export async function forkOf(parent, user) {
  const fork = new Project(user, (await parent.rest("POST", "forks", {}, user)).full_name);
  await eventually(async () => await user.status(`repos/${fork.fullName}/branches/main`) === 200);
  return fork;
}

/** Opens a PR from a branch that is there. */
export function open(project, head, fields = {}, by = undefined) {
  return project.rest(
    "POST",
    "pulls",
    { title: `From ${head}`, head, base: "main", ...fields },
    by,
  );
}

export function protect(project, fields) {
  return project.rest("POST", "branch_protections", { rule_name: "main", ...fields });
}

export function requiring(...contexts) {
  return { enable_status_check: true, status_check_contexts: contexts };
}

export function review(project, number, event, by, fields = {}) {
  return project.rest("POST", `pulls/${number}/reviews`, { event, body: "Seen", ...fields }, by);
}

/** Asserts a refusal that wrote nothing. */
export function refused(outcome, code, message?) {
  outcome.fails(code, message);
  assert.deepEqual(outcome.writes, []);
  return outcome;
}

export const SHA = "a".repeat(40);

/** A PR for the fake tea: open, up to date and mergeable. */
export function aPull({ head = {}, base = {}, repo: settings = {}, ...fields } = {}) {
  const long = "2026-12-30T12:00:00Z";
  const repo = {
    full_name: "o/r",
    owner: { login: "o" },
    default_branch: "main",
    default_merge_style: "merge",
    allow_merge_commits: true,
    allow_squash_merge: true,
    updated_at: long,
    ...settings,
  };
  const number = fields.number ?? 7;
  return {
    id: number,
    number,
    title: "A change",
    state: "open",
    user: { id: 1, login: "me" },
    html_url: `https://git.example.com/o/r/pulls/${number}`,
    requested_reviewers_teams: [],
    draft: false,
    mergeable: true,
    merged: false,
    merge_base: "b",
    comments: 0,
    changed_files: 1,
    created_at: long,
    updated_at: long,
    head: { label: "topic", ref: "topic", sha: SHA, repo_id: 1, repo, ...head },
    base: { label: "main", ref: "main", sha: "b", repo_id: 1, repo, ...base },
    ...fields,
  };
}

/** The fake's replies for an unprotected base, no CI and no dependencies. */
export const QUIET = {
  "GET branches/main": { protected: false },
  [`GET commits/${SHA}/status`]: { statuses: null, total_count: 0 },
  "GET issues/7/dependencies": [],
  "GET issues/7/assets": [],
  "GET pulls/7/reviews": [],
  "GET commits/b/status": { statuses: null, total_count: 0 },
  [`GET git/commits/${SHA}`]: { parents: [] },
  "GET contents": [],
};
