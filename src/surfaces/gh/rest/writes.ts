import {
  AxiError,
  invalid,
  type Json,
  own,
  type Plan,
  plan,
  quoted,
  type Repo,
  sameName,
} from "../../../core/mod.ts";
import { type Comment, editComment } from "../../../gitea/items/comment.ts";
import type { Issue } from "../../../gitea/items/issue.ts";
import { getItem, labelNames, loginsOf } from "../../../gitea/items/item.ts";
import { kindOf } from "../../../gitea/items/item_list.ts";
import { findLabel, labelsFor, repoLabels } from "../../../gitea/items/label.ts";
import { getPull } from "../../../gitea/pulls/pull.ts";
import { listReviews } from "../../../gitea/pulls/review.ts";
import { runVerb } from "../inner_call.ts";
import { findReviewComment, milestoneName, restPull, reviewComments } from "./reads.ts";
import type { RestCall, RestRoute, Served, Wire } from "./route.ts";

// GitHub's writes that Gitea lacks or misreads go through our verbs, so that every guard holds.

/** `--name=value` for each value that was given. A list repeats its flag. */
function flags(values: Readonly<Record<string, Json | undefined>>): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => `--${name}=${(one as Wire)?.name ?? one}`)
  );
}

/** A flag would take the commas of a new label's name for a list. */
async function checkLabelsAreWhole(repo: Repo, argv: readonly string[]): Promise<void> {
  const names = argv.flatMap((word) => /^--(?:add-|remove-)?label=(.*,.*)$/s.exec(word)?.[1] ?? []);
  const known = names.length ? await labelsFor(repo, names) : [];
  const unknown = names.find((name) => !findLabel(name, known));
  if (unknown) throw invalid(`No label is called ${quoted(unknown)}. Make it first`);
}

/** Runs a verb in the call's repository, and then reads what GitHub would answer with. */
async function through(
  { context, repo }: RestCall,
  argv: readonly string[],
  then: (answer: Wire) => unknown,
  stdin?: string,
): Promise<Served> {
  await checkLabelsAreWhole(repo, argv);
  const answer = await runVerb(context, [...argv, "--repo", repo.fullName], stdin) as Wire;
  if (answer.dry_run) return { json: answer };
  // What was read before the write is forgotten.
  await context.pause(0);
  return { json: await then(answer) };
}

/** In an edit, a body of null is an empty one. */
function emptyingBody(
  values: Readonly<Record<string, Json | undefined>>,
): Record<string, Json | undefined> {
  return { ...values, body: values.body === null ? "" : values.body };
}

const readIssue = (repo: Repo, number: number): Promise<Issue> =>
  getItem(repo, { noun: "issue", number });

/** GitHub's routes for issues act on PRs too. */
async function editIssue(
  call: RestCall,
  change: (now: Issue) => Record<string, Json | undefined>,
  answer: (after: Issue) => unknown = (after) => after,
): Promise<Served> {
  const { repo, parts: [number] } = call;
  const before = await readIssue(repo, +number);
  const given = flags(change(before));
  if (!given.length) return { json: answer(before) };
  const creates = given.some((flag) => flag.startsWith("--add-label=")) ? ["--create-labels"] : [];
  const argv = [kindOf(before), "edit", number, ...given, ...creates];
  return await through(call, argv, async () => answer(await readIssue(repo, +number)));
}

/** The flags that turn the names that an item has into those that are wanted. */
function replacing(
  kind: string,
  now: readonly string[],
  given: Json | undefined,
): Record<string, Json> {
  const wanted = given === undefined
    ? now
    : [given ?? []].flat().map((one) => String((one as Wire).name ?? one));
  const without = (all: readonly string[], others: readonly string[]): string[] =>
    all.filter((name) => !others.some((other) => sameName(name, other)));
  return { [`add-${kind}`]: without(wanted, now), [`remove-${kind}`]: without(now, wanted) };
}

/** The body of a write to an issue, with its milestone as our verbs name it. */
async function issueBody({ repo, body }: RestCall): Promise<Wire> {
  const { milestone } = body;
  return { ...body, milestone: milestone && await milestoneName(repo, String(milestone)) };
}

function comment(call: RestCall, place: string[]): Promise<Served> {
  const { repo, parts: [number], body } = call;
  if (body.start_line) repo.api.warn("Gitea has no ranges, so the comment is on the last line");
  return through(
    call,
    ["pr", "review-comment", number, ...place, ...flags({ body: body.body })],
    async () => (await reviewComments(repo, +number)).findLast((one) => one.body === body.body),
  );
}

const VERDICT_FLAGS: Readonly<Record<string, string>> = {
  APPROVE: "--approve",
  REQUEST_CHANGES: "--request-changes",
  COMMENT: "--comment",
};

/** A review is always of the PR's head, so one that was written for another commit is refused. */
async function checkCommit(
  { repo, parts: [number], body: { commit_id } }: RestCall,
): Promise<void> {
  const { sha } = commit_id ? (await getPull(repo, +number)).head : { sha: "" };
  if (sha.startsWith(String(commit_id ?? ""))) return;
  throw new AxiError("CONFLICT", `commit_id is not the head of #${number}, which is ${sha}`);
}

async function review(call: RestCall): Promise<Served> {
  const { repo, parts: [number], body } = call;
  const verdict = own(VERDICT_FLAGS, String(body.event));
  if (!verdict) {
    throw invalid(
      "event must be APPROVE, REQUEST_CHANGES or COMMENT: a pending review is not supported",
    );
  }
  await checkCommit(call);
  const remarks = (body.comments as Wire[] ?? []).map(
    ({ start_line, start_side: _, ...remark }) => {
      if (start_line) repo.api.warn("Gitea has no ranges, so the comment is on the last line");
      return remark;
    },
  );
  const argv = [
    "pr",
    "review",
    number,
    verdict,
    ...flags({ body: body.body, "inline-file": remarks.length ? "-" : undefined }),
  ];
  const made = async ({ url }: Wire): Promise<unknown> =>
    (await listReviews(repo, +number)).findLast(({ html_url }) => html_url === url);
  return await through(call, argv, made, JSON.stringify(remarks));
}

function askReviewers(verb: string): RestRoute["serve"] {
  return (call) => {
    const { repo, parts: [number], body } = call;
    const teams = (body.team_reviewers as string[] ?? []).map((team) => `${repo.owner}/${team}`);
    const given = flags({ [`${verb}-reviewer`]: [...body.reviewers as string[] ?? [], ...teams] });
    return through(call, ["pr", "edit", number, ...given], () => restPull(repo, +number));
  };
}

async function createRef(call: RestCall): Promise<Served> {
  const { body: { ref, sha }, send } = call;
  const [, kind, name] = /^refs\/(heads|tags)\/(.+)$/.exec(String(ref)) ?? [];
  if (!kind || !sha) throw invalid("Give sha, and a ref below refs/heads/ or refs/tags/");
  const request = kind === "heads"
    ? { path: "branches", body: { new_branch_name: name, old_ref_name: sha } }
    : { path: "tags", body: { tag_name: name, target: sha } };
  const made = await send(request) as Plan;
  return { ...made, judge: () => ({ json: { ref, object: { sha, type: "commit" } }, brief: {} }) };
}

const labelsOf = ({ labels }: Issue): unknown => labels ?? [];

export const WRITES: readonly RestRoute[] = [
  {
    route: "POST pulls/{n}/comments/{n}/replies",
    takes: "body",
    serve: (call) => comment(call, [`--reply-to=${call.parts[1]}`]),
  },
  {
    route: "POST pulls/{n}/comments",
    takes: "body path line side commit_id in_reply_to start_line start_side",
    async serve(call): Promise<Served> {
      const { path, line, side, in_reply_to } = call.body;
      if (in_reply_to) return await comment(call, flags({ "reply-to": in_reply_to }));
      await checkCommit(call);
      return await comment(call, flags({ path, line: side === "LEFT" ? `-${line}` : line }));
    },
  },
  {
    route: "PATCH pulls/comments/{n}",
    takes: "body",
    async serve({ repo, parts: [id], body }): Promise<Served> {
      const before = await findReviewComment(repo, +id);
      const on = {
        noun: "pr",
        number: Number(/\d+$/.exec(String(before.pull_request_url))?.[0]),
      } as const;
      const edit = editComment(repo, on, before as unknown as Comment, String(body.body));
      return plan([edit], () => ({ json: { ...before, body: body.body }, brief: {} }));
    },
  },
  { route: "POST pulls/{n}/reviews", takes: "body event comments commit_id", serve: review },
  {
    route: "POST pulls/{n}/requested_reviewers",
    takes: "reviewers team_reviewers",
    serve: askReviewers("add"),
  },
  {
    route: "DELETE pulls/{n}/requested_reviewers",
    takes: "reviewers team_reviewers",
    serve: askReviewers("remove"),
  },
  {
    route: "POST pulls",
    takes: "title body head base draft",
    serve: (call) =>
      through(call, ["pr", "create", ...flags(call.body)], ({ number, already }) => {
        if (already) {
          throw new AxiError("CONFLICT", `A pull request already exists for ${call.body.head}`);
        }
        return restPull(call.repo, Number(number));
      }),
  },
  {
    route: "PATCH|POST pulls/{n}",
    takes: "title body state base",
    serve: (call) =>
      through(
        call,
        ["pr", "edit", call.parts[0], ...flags(emptyingBody(call.body))],
        () => restPull(call.repo, +call.parts[0]),
      ),
  },
  {
    route: "PUT pulls/{n}/merge",
    takes: "merge_method commit_title commit_message sha",
    serve(call): Promise<Served> {
      const { merge_method = "merge", commit_title: subject, commit_message: body, sha } =
        call.body;
      const given = flags({ method: merge_method, subject, body, "match-head-commit": sha });
      return through(call, ["pr", "merge", call.parts[0], ...given], async () => {
        const { merge_commit_sha: sha, merged } = await getPull(call.repo, +call.parts[0]);
        return { sha, merged, message: "Pull Request successfully merged" };
      });
    },
  },
  {
    route: "PUT pulls/{n}/update-branch",
    serve: (call) =>
      through(
        call,
        ["pr", "update-branch", call.parts[0]],
        () => ({ message: "Updating pull request branch." }),
      ),
  },
  {
    route: "POST issues",
    takes: "title body labels assignees milestone",
    async serve(call): Promise<Served> {
      const { labels: label, assignees: assignee, ...rest } = await issueBody(call);
      const argv = ["issue", "create", ...flags({ ...rest, label, assignee })];
      return await through(call, argv, ({ number }) => readIssue(call.repo, Number(number)));
    },
  },
  {
    route: "PATCH|POST issues/{n}",
    takes: "title body state state_reason labels assignees milestone",
    async serve(call): Promise<Served> {
      const { labels, assignees, state_reason: reason, ...rest } = await issueBody(call);
      if (reason && reason !== "completed" && reason !== "reopened") {
        call.repo.api.warn("Gitea keeps no reason for closing");
      }
      return await editIssue(call, (now) => ({
        ...emptyingBody(rest),
        "remove-milestone": rest.milestone === null || undefined,
        ...replacing("label", labelNames(now), labels),
        ...replacing("assignee", loginsOf(now), assignees),
      }));
    },
  },
  {
    route: "POST issues/{n}/labels",
    takes: "labels",
    serve: (call) => editIssue(call, () => ({ "add-label": call.body.labels }), labelsOf),
  },
  {
    route: "PUT issues/{n}/labels",
    takes: "labels",
    serve: (call) =>
      editIssue(
        call,
        (now) => replacing("label", labelNames(now), call.body.labels ?? []),
        labelsOf,
      ),
  },
  {
    route: "DELETE issues/{n}/labels/{path}",
    serve: (call) => editIssue(call, () => ({ "remove-label": call.parts[1] }), labelsOf),
  },
  {
    route: "POST issues/{n}/assignees",
    takes: "assignees",
    serve: (call) => editIssue(call, () => ({ "add-assignee": call.body.assignees })),
  },
  {
    route: "DELETE issues/{n}/assignees",
    takes: "assignees",
    serve: (call) => editIssue(call, () => ({ "remove-assignee": call.body.assignees })),
  },
  { route: "POST git/refs", takes: "ref sha", serve: createRef },
  {
    route: "DELETE git/refs/heads/{path}",
    serve: ({ send, parts }) => send({ path: `branches/${encodeURI(parts[0])}` }),
  },
  {
    route: "DELETE git/refs/tags/{path}",
    serve: ({ send, parts }) => send({ path: `tags/${encodeURI(parts[0])}` }),
  },
  {
    route: "PUT|DELETE contents/{path}",
    takes: "message content sha branch author committer",
    serve: ({ send, body }) => send(body.sha || !body.content ? undefined : { method: "POST" }),
  },
  {
    route: "POST actions/workflows/{file}/dispatches",
    takes: "ref inputs",
    serve: (call) =>
      through(
        call,
        ["workflow", "run", call.parts[0], ...flags({ ref: call.body.ref })],
        () => null,
        JSON.stringify(call.body.inputs ?? {}),
      ),
  },
  { route: "POST issues/{n}/comments", takes: "body" },
  { route: "PATCH|DELETE issues/comments/{n}", takes: "body" },
  { route: "POST issues/(comments/)?{n}/reactions", takes: "content" },
  { route: "POST statuses/{sha}", takes: "state target_url description context" },
  { route: "POST|PATCH|DELETE milestones(/{n})?", takes: "title description state due_on" },
  {
    route: "POST labels",
    takes: "name color description",
    serve(call): Promise<Served> {
      const { name, ...look } = call.body;
      return through(
        call,
        ["label", "create", String(name ?? ""), ...flags(look)],
        async ({ create }) => {
          if (create) {
            throw new AxiError(
              "CONFLICT",
              `Validation Failed (HTTP 422): the label already_exists`,
            );
          }
          return findLabel(String(name), await repoLabels(call.repo));
        },
      );
    },
  },
  {
    route: "POST|PATCH|DELETE releases(/{n})?",
    takes: "tag_name target_commitish name body draft prerelease",
  },
];

/** What Gitea lacks, where its own answer would mislead or say too little. */
export const REFUSALS: readonly RestRoute[] = [
  {
    route: "* branches/{path}/protection(/{path})?",
    refusal: [
      "Gitea's protection rules are of another form",
      "Use `tea-axi api repos/{owner}/{repo}/branch_protections`",
    ],
  },
  {
    route: "* (rulesets|rules)(/{path})?",
    refusal: ["Gitea has no rulesets", "Use `tea-axi api repos/{owner}/{repo}/branch_protections`"],
  },
  {
    route: "DELETE pulls/comments/{n}",
    refusal: ["Gitea's API deletes a review, but not one of its comments", "Edit it with PATCH"],
  },
  {
    route: "POST|DELETE issues/{n}/(sub_issues|sub_issue)",
    refusal: [
      "Gitea has dependencies in place of sub-issues",
      "Use `tea-axi issue subissue add` or `remove`",
    ],
  },
  {
    route: "* /search/code",
    refusal: ["Gitea's API has no code search", "Use git grep in a clone"],
  },
];
