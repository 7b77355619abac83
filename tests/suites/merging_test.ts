// Over random rules, reviews, checks and callers, `mergeable` never contradicts what Gitea then does.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { eventually, git } from "../../scripts/lib/repository.ts";
import { must } from "../../scripts/lib/shell.ts";
import { runs } from "../support/arbitrary.ts";
import { newProject } from "../support/project.ts";
import { contributor, maintainer, newAccount, reader, scratch } from "../support/server.ts";

/** Most cases have few obstacles, so that each is often the only one. */
const rarely = (arbitrary, usual?) =>
  fc.oneof({ weight: 5, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary });
const maybe = rarely(fc.constant(true), false);

const NAMES = ["test", "lint [web]", "ci/a", "ci/b", "e2e (1, 2)", "a{b"];
const PATTERNS = [...NAMES, "ci/*", "ci/{a,{b,c}}", "lint \\[web\\]", "[", "*"];

const aRule = fc.record({
  checks: fc.option(fc.subarray(PATTERNS, { maxLength: 2 }), { freq: 2, nil: undefined }),
  required_approvals: rarely(fc.constant(1), 0),
  block_on_rejected_reviews: fc.boolean(),
  block_on_official_review_requests: fc.boolean(),
  block_on_outdated_branch: fc.boolean(),
  ignore_stale_approvals: fc.boolean(),
  dismiss_stale_approvals: maybe,
  require_signed_commits: maybe,
  protected_file_patterns: rarely(fc.constantFrom("keys/*.pem", "*.pem", "**.PEM;x"), ""),
  enable_merge_whitelist: maybe,
});

const aCase = fc.record({
  caller: fc.constantFrom(
    "maintainer",
    "maintainer",
    "maintainer",
    "contributor",
    "contributor",
    "reader",
  ),
  rule: fc.option(aRule, { freq: 4, nil: undefined }),
  /** Each name reports success, unless it is listed here. */
  statuses: fc.array(
    fc.tuple(
      fc.constantFrom(...NAMES),
      fc.constantFrom("failure", "error", "pending", "warning", "skipped", undefined),
    ),
    { maxLength: 1 },
  ),
  reviews: fc.array(
    fc.tuple(
      fc.constantFrom("reviewer", "reviewer", "reader"),
      fc.constantFrom("APPROVED", "APPROVED", "REQUEST_CHANGES", "COMMENT", "asked", "dismissed"),
    ),
    { maxLength: 3 },
  ),
  base: fc.constantFrom("same", "same", "same", "same", "ahead", "ahead", "conflicting"),
  /** The base moves while the PR is closed. */
  reopened: fc.boolean(),
  pushedAfterReview: maybe,
  draft: maybe,
  dependency: rarely(fc.constantFrom("open", "closed", "hidden", "hidden and closed")),
});

function commit(branch, files, from = "from refs/heads/main\n") {
  const data = (text) => `data ${text.length}\n${text}\n`;
  const changes = Object.entries(files).map(([path, text]) =>
    `M 644 inline ${path}\n${data(text)}`
  );
  const who = "committer A <a@example.com> 1700000000 +0000";
  return `commit refs/heads/${branch}\n${who}\n${data(branch)}${from}${changes.join("")}\n`;
}

/** One project in which each case has a base and a head of its own. */
async function stage(cases) {
  const [project, reviewer, stranger] = await Promise.all([
    newProject(),
    newAccount(),
    newAccount(),
  ]);
  const secret = await newProject({ owner: stranger, private: true });
  const dir = scratch();
  const stream = cases.flatMap(({ base }, n) => [
    `reset refs/heads/base-${n}\nfrom refs/heads/main\n\n`,
    commit(`head-${n}`, { "a.txt": `head ${n}\n`, "keys/a.pem": "key\n" }),
    commit(`later-head-${n}`, { "b.txt": "more\n" }, `from refs/heads/head-${n}\n`),
    commit(`later-base-${n}`, { [base === "conflicting" ? "a.txt" : "c.txt"]: "base\n" }),
  ]);
  await git(dir, "init", "--quiet", "--bare");
  const input = commit("main", { "a.txt": "first\n" }, "") + stream.join("");
  await must(["git", "fast-import", "--quiet"], { cwd: dir, input });
  const header = `http.extraHeader=Authorization: token ${maintainer.token}`;
  const push = (refs) =>
    refs.length && git(dir, "-c", header, "push", "--quiet", `${project.url}.git`, ...refs);
  await push(["main", ...cases.flatMap((_, n) => [`base-${n}`, `head-${n}`])]);
  for (const user of [contributor, reviewer, stranger]) await project.invite(user);
  await eventually(async () => !(await project.get("")).empty);
  return {
    project,
    secret,
    push,
    accounts: { maintainer, contributor, reader, reviewer, stranger },
  };
}

async function giveReviews({ project, accounts }, number, reviews) {
  for (const [name, event] of reviews) {
    const by = accounts[name];
    if (event === "asked") {
      await project.rest("POST", `pulls/${number}/requested_reviewers`, { reviewers: [by.name] });
      continue;
    }
    const review = { event: event === "dismissed" ? "REQUEST_CHANGES" : event, body: "Seen" };
    const { id } = await project.rest("POST", `pulls/${number}/reviews`, review, by);
    if (event === "dismissed") {
      await project.rest("POST", `pulls/${number}/reviews/${id}/dismissals`, { message: "Old" });
    }
  }
}

async function addDependency({ project, secret, accounts }, number, kind) {
  const home = kind.startsWith("hidden") ? secret : project;
  const { number: index } = await home.issue();
  const [owner, repo] = home.fullName.split("/");
  await project.rest(
    "POST",
    `issues/${number}/dependencies`,
    { owner, repo, index },
    accounts.stranger,
  );
  if (kind.endsWith("closed")) await home.rest("PATCH", `issues/${index}`, { state: "closed" });
}

/** Brings every case about, and gives each its PR's number. */
async function arrange(scene, cases) {
  const { project, push, accounts } = scene;
  const where = (test) => cases.flatMap((one, n) => test(one) ? [n] : []);
  const moveBases = (wanted) =>
    push(
      where(({ base, reopened }) => base !== "same" && reopened === wanted).map((n) =>
        `later-base-${n}:base-${n}`
      ),
    );
  await moveBases(false);
  const numbers = [];
  for (const [n, one] of cases.entries()) {
    if (one.rule) {
      const { checks, ...rule } = one.rule;
      await project.rest("POST", "branch_protections", {
        ...{ ...rule, require_signed_commits: false, rule_name: `base-${n}`, enable_push: true },
        ...{ enable_status_check: Boolean(checks), status_check_contexts: checks },
        merge_whitelist_usernames: ["contributor"],
      });
    }
    const fields = {
      title: one.draft ? "WIP: A change" : "A change",
      head: `head-${n}`,
      base: `base-${n}`,
    };
    const { number } = await project.rest("POST", "pulls", fields, accounts.stranger);
    numbers.push(number);
    await giveReviews(scene, number, one.reviews);
  }
  const pushed = where((one) => one.pushedAfterReview);
  await push(pushed.map((n) => `later-head-${n}:head-${n}`));
  for (const n of pushed) {
    const { base, draft, reopened } = cases[n];
    await eventually(async () =>
      (await project.get(`issues/${numbers[n]}/timeline`)).filter(({ type }) =>
        type === "pull_push"
      ).length > 1
    );
    if (!draft && (reopened || base !== "conflicting")) await project.tested(numbers[n]);
  }
  const closed = where(({ base, reopened }) => base !== "same" && reopened);
  const setState = async (state) => {
    for (const n of closed) await project.rest("PATCH", `pulls/${numbers[n]}`, { state });
  };
  await setState("closed");
  await moveBases(true);
  for (const [n, one] of cases.entries()) {
    const { head } = await project.get(`pulls/${numbers[n]}`);
    const states = new Map([...NAMES.map((name) => [name, "success"]), ...one.statuses]);
    for (const [name, state] of states) if (state) await project.status(head.sha, name, state);
    if (one.rule?.require_signed_commits) {
      await project.rest("PATCH", `branch_protections/base-${n}`, { require_signed_commits: true });
    }
  }
  await setState("open");
  for (const [n, { dependency }] of cases.entries()) {
    if (dependency) await addDependency(scene, numbers[n], dependency);
  }
  return numbers;
}

/** Whether Gitea merges it for this caller, with its words where it does not. */
function serverMerges(project, number, by, { base }) {
  return eventually(() =>
    project.rest("POST", `pulls/${number}/merge`, { Do: "merge" }, by).then(
      () => ({ merged: true, said: "" }),
      ({ message: said }) =>
        (base === "conflicting" || !/try again later/i.test(said)) && { merged: false, said },
    )
  );
}

/** What is wrong with the answers for one case. */
async function faultsOf({ project, accounts }, one, number) {
  const as = accounts[one.caller];
  const view = await eventually(async () => {
    const { data } = (await project.axi(`pr view ${number} --json`, { as })).ok();
    return !data.unseen.some((text) => /testing/.test(text)) && data;
  });
  const hasFailed = one.statuses.some(([, state]) => state === "failure" || state === "error");
  const sent = hasFailed ? (await project.axi(`pr merge ${number}`, { as })).writes : [];
  if (sent.length) return ["a merge was sent past a failed check"];
  const { merged, said } = await serverMerges(project, number, as, one);
  const canKnow = (!one.rule || one.caller === "maintainer") && !one.rule?.require_signed_commits &&
    !one.dependency?.startsWith("hidden") && !(one.reopened && one.rule?.block_on_outdated_branch);
  return [
    view.mergeable === true && !merged && `yes, but Gitea refused: ${said}`,
    view.mergeable === false && merged && `no (${view.blockers}), but Gitea merged`,
    view.mergeable === null && !view.unseen.length && "unknown without a reason",
    view.mergeable === null && canKnow && `unknown, although all can be seen: ${view.unseen}`,
    merged && view.blockers.some((text) => !text.endsWith("(not enforced)")) &&
    `Gitea merged past the certain blockers ${view.blockers}`,
  ].filter(Boolean);
}

const PLAIN = { caller: "maintainer", statuses: [], reviews: [], base: "same", reopened: false };

/** Cases that chance seldom finds, so that every run has them. */
const KNOWN = [
  { rule: { checks: ["lint [web]"] } },
  { rule: { checks: ["test", "a{b"] } },
  { rule: { protected_file_patterns: "keys/*.pem" }, caller: "contributor" },
  { rule: { block_on_outdated_branch: true }, base: "ahead", reopened: true },
  { base: "conflicting", reopened: true },
  { rule: { block_on_rejected_reviews: true }, reviews: [["reviewer", "REQUEST_CHANGES"]] },
  { rule: { block_on_official_review_requests: true }, reviews: [["reviewer", "asked"]] },
  {
    rule: { required_approvals: 1, ignore_stale_approvals: true },
    reviews: [["reviewer", "APPROVED"]],
    pushedAfterReview: true,
  },
].map((one) => ({ ...PLAIN, ...one }));

const PER_PROJECT = 16;

Deno.test("mergeable never contradicts what the server then does", async () => {
  const all = await fc.sample(aCase, { ...runs(PER_PROJECT), examples: KNOWN });
  const faults = [];
  for (let at = 0; at < all.length; at += PER_PROJECT) {
    const cases = all.slice(at, at + PER_PROJECT);
    const scene = await stage(cases);
    const numbers = await arrange(scene, cases);
    await Promise.all([0, 1].map(async (lane) => {
      for (let n = lane; n < cases.length; n += 2) {
        const found = await faultsOf(scene, cases[n], numbers[n]);
        if (found.length) faults.push(`${found.join("; ")}\n  ${JSON.stringify(cases[n])}`);
      }
    }));
  }
  assert.ok(all.length >= PER_PROJECT);
  assert.ok(!faults.length, `${faults.length} of ${all.length} cases:\n${faults.join("\n")}`);
});
