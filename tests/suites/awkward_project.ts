import { Account } from "../../scripts/lib/account.ts";
import { eventually, git } from "../../scripts/lib/repository.ts";
import { must } from "../../scripts/lib/shell.ts";
import { newProject } from "../support/project.ts";
import { scratch } from "../support/server.ts";
import { userOn } from "../support/set_ups.ts";

const BRANCHES = ["next", "one", "two", "three", "four", "five", "six"];
const TEXTS = [
  "App crashes on Login",
  "The log is empty",
  "it freezes",
  "crash in a_b",
  "50% off",
  "axb",
  "500 off",
];

async function pushBranches(project) {
  const dir = scratch();
  const commit = (branch) =>
    `commit refs/heads/${branch}\ncommitter A <a@example.com> 1700000000 +0000\ndata 1\nc\n` +
    `${branch === "main" ? "" : "from refs/heads/main\n"}M 644 inline ${branch}.txt\ndata 2\na\n\n`;
  await git(dir, "init", "--quiet", "--bare");
  await must(["git", "fast-import", "--quiet"], {
    cwd: dir,
    input: ["main", ...BRANCHES].map(commit).join(""),
  });
  const header = `http.extraHeader=Authorization: token ${project.owner.token}`;
  await git(dir, "-c", header, "push", "--quiet", "--all", `${project.url}.git`);
  await eventually(async () =>
    (await project.get("branches?limit=50").catch(() => []))?.length > BRANCHES.length
  );
}

/**
 * An organisation's only repository, with what has made lists disagree: the organisation's label, a
 * label with a comma, milestones that share a title or are called by a number, a deleted author,
 * words in several forms and places, a team's review, and a fork's branch with a namesake.
 */
export async function awkwardProject({ server, draftPrefix }) {
  const [me, other, gone, outsider] = await Promise.all(
    ["me", "other", "gone", "outsider"].map((role) => userOn(server, role)),
  );
  const org = `org-${me.name}`;
  await me.rest("POST", "orgs", { username: org });
  const project = await newProject({ owner: me, org });
  await project.invite(other);
  await pushBranches(project);
  const team = await me.rest("POST", `orgs/${org}/teams`, {
    name: "core",
    permission: "write",
    includes_all_repositories: true,
    units: ["repo.code", "repo.pulls", "repo.issues"],
  });
  await me.rest("PUT", `teams/${team.id}/members/${other.name}`);
  const labels = [
    await project.label("bug"),
    await project.label("a,b"),
    await project.label("needs info"),
    await me.rest("POST", `orgs/${org}/labels`, { name: "shared", color: "#cccccc" }),
  ];
  const milestones = [
    await project.milestone("v1"),
    await project.milestone("v1", { state: "closed" }),
    await project.milestone("next, maybe"),
  ];
  const metadata = (n) => ({
    body: TEXTS[(n * 3 + 1) % TEXTS.length],
    labels: labels.filter((_, bit) => (n * 5) >> bit & 1).map(({ id }) => id),
    assignees: [me, other].filter((_, bit) => n >> bit & 1).map(({ name }) => name),
    milestone: milestones[n % 4]?.id,
    due_date: n % 3 ? undefined : "2030-01-05T23:59:59Z",
  });
  for (let n = 0; n < 13; n++) {
    const by = [me, other, me, gone][n % 4];
    await project.issue({ title: TEXTS[n % TEXTS.length], ...by === gone ? {} : metadata(n) }, by);
  }
  for (const [n, head] of BRANCHES.slice(1).entries()) {
    const title = `${n === 1 ? `${draftPrefix} ` : ""}${TEXTS[n]}`;
    const asked = [{ reviewers: [other.name] }, {}, { team_reviewers: ["core"] }][n] ?? {};
    await project.rest("POST", "pulls", {
      title,
      head,
      base: n === 3 ? "next" : "main",
      ...metadata(n + 1),
      ...asked,
    }, n % 2 ? other : me);
  }
  for (const by of [outsider, gone]) {
    await project.rest("POST", "forks", {}, by);
    await project.rest("POST", "pulls", {
      title: "A fork's crash",
      head: `${by.name}:one`,
      base: "main",
    }, by);
  }
  await project.rest("POST", "pulls/15/reviews", { event: "APPROVED", body: "freezes no more" });
  for (
    const [number, text] of [[2, "it crashed"], [6, "Freezes here too"], [6, `cc @${me.name}`], [
      15,
      "see the logs",
    ], [17, `@${me.name} freeze`]]
  ) {
    await project.comment(number, text, other);
  }
  await project.status((await project.get("pulls/14")).head.sha, "test", "failure");
  for (const number of [3, 7, 19]) {
    await project.rest("PATCH", `issues/${number}`, { state: "closed" });
  }
  await project.merge(18);
  await project.rest("POST", "branch_protections", { rule_name: "next", required_approvals: 1 });
  await Account.admin(server).rest("DELETE", `admin/users/${gone.name}?purge=true`);
  return { project, org, me, other, outsider, milestones };
}
