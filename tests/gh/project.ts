import assert from "node:assert/strict";
import { words } from "../support/outcome.ts";
import { open, review, seeded } from "../commands/pr/fixture.ts";
import { shared } from "../support/project.ts";
import { contributor, reader } from "../support/server.ts";
import { eventually } from "../../scripts/lib/repository.ts";

/**
 * Issues 1 (open) and 2 (closed), and the PRs 3 (reviewed, with checks; closes 1), 4 (merged),
 * 5 (a draft) and 6 (in conflict with 4).
 */
export async function ghProject() {
  const project = await seeded([
    ["feature", { "src/a.txt": "one\ntwo\n" }, "Add a\n\nWith a reason."],
    ["feature", { "src/b.txt": "b\n" }, "Add b"],
    ["done", { "same.txt": "done\n" }],
    ["early"],
    ["clash", { "same.txt": "clash\n" }],
  ]);
  const bug = await project.label("bug", { color: "d73a4a", description: "Broken" });
  const milestone = await project.milestone("v1");
  await project.issue({
    title: "Login  fails",
    body: "It crashes",
    labels: [bug.id],
    assignees: ["contributor"],
    milestone: milestone.id,
  });
  await project.comment(1, "Me too", reader);
  await project.issue({ title: "Old", closed: true });
  const pull = await open(project, "feature", { title: "Fix the login", body: "Fixes #1" });
  await open(project, "done");
  // Gitea can lose the test of a branch whose base moves while it is under way.
  await Promise.all([project.tested(3), project.tested(4)]);
  await project.merge(4);
  await open(project, "early", { title: "WIP: Early" });
  await open(project, "clash");
  await review(project, 3, "APPROVED", contributor, {
    comments: [{ path: "src/a.txt", new_position: 2, body: "Why two?" }],
  });
  const job = `${project.url}/actions/runs/1/jobs/0`;
  await project.status(pull.head.sha, "CI / test (push)", "failure", {
    target_url: job,
    description: "Failing after 1m5s",
  });
  await project.status(pull.head.sha, "lint", "success", { target_url: "https://ci.example/1" });
  await project.rest("POST", "releases", { tag_name: "v1.0.0", name: "First", body: "Notes" });
  await project.tested(3);
  await eventually(async () =>
    (await project.get("issues/1/timeline")).some((one) => one.type === "pull_ref")
  );
  return project;
}

/** One for the tests that only read. */
export const readOnlyProject = shared(ghProject);

export const UTC = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/;

/** Runs one of gh's command lines through the face. */
export function gh(project, line, options = {}) {
  return project.axi(["gh", ...words(line)], options);
}

/** Asserts gh's way of failing. */
export function refusal(outcome, message) {
  assert.deepEqual([outcome.code, outcome.stdout], [1, ""], outcome.stderr);
  assert.match(outcome.stderr, message);
  return outcome;
}

/** Ways to run `gh api` below the project's repository, with these options unless others are given. */
export function apiCalls(defaults = {}) {
  function call(project, line, options = {}) {
    const [path, ...rest] = words(line);
    const endpoint = path.startsWith("/") ? path : `repos/{owner}/{repo}/${path}`;
    return gh(project, ["api", endpoint, ...rest], { ...defaults, ...options });
  }
  /** The output of a call that succeeds without a warning. */
  async function api(project, line, options = {}) {
    const { stdout, stderr } = (await call(project, line, options)).ok();
    assert.equal(stderr, "", String(line));
    return stdout.trimEnd();
  }
  return { call, api };
}
