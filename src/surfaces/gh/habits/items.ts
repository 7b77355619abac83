import {
  type Answer,
  AxiError,
  choice,
  type Context,
  type Data,
  type Entity,
  invalid,
  type ItemReference,
  type Json,
  note,
  type Outcome,
  PROGRAM,
  type Row,
  textOf,
  toggle,
  word,
} from "../../../core/mod.ts";
import { type Check, MISSING, tally } from "../../../domain/checks/check.ts";
import { getOtherIssue, otherIssues } from "../../../domain/issues/links.ts";
import { editFlags } from "../../../domain/items/change/flags.ts";
import type { SearchText } from "../../../domain/items/query/search_text.ts";
import { ASSESSED } from "../../../domain/pulls/fields.ts";
import { pullNumber } from "../../../domain/targets/pull.ts";
import { findCommit } from "../../../gitea/git/commit.ts";
import { type CommentWithFiles, listComments } from "../../../gitea/items/comment.ts";
import { blocked } from "../../../gitea/items/dependency.ts";
import { getIssue } from "../../../gitea/items/issue.ts";
import type { Item } from "../../../gitea/items/item_list.ts";
import { getPull, type Pull } from "../../../gitea/pulls/pull.ts";
import { readPullAs } from "../../../gitea/pulls/pull_diff.ts";
import { type FaceCall, type Habit, overriding } from "../adapt.ts";
import { pullsOfCommit } from "../json/pulls.ts";
import {
  cellsOf,
  type Derived,
  elapsed,
  type GhRow,
  ghRows,
  headed,
  leftUndone,
  narrowing,
  partOf,
  rowsOf,
  squeezed,
  tabbed,
  table,
  withWeb,
} from "../print.ts";
import { inputOf, inTurn, planOf } from "../rest/writing.ts";
import type { Habits } from "./mod.ts";

const loginOf = (row: GhRow): Json => (row.author as GhRow).login;

const spoken = (state: Json): string => String(state).toLowerCase().replace("_", " ");

/** With `--comments`, gh prints the comments and reviews in place of the item. */
async function conversation(answer: Answer, call: FaceCall): Promise<string> {
  const keys = call.words[0] === "pr" ? "comments reviews" : "comments";
  const [{ comments, reviews = [] }] = await ghRows(answer, call, keys);
  const timeOf = (one: GhRow): string => String(one.createdAt ?? one.submittedAt);
  return [...comments as GhRow[], ...reviews as GhRow[]]
    .filter(({ state, body }) => state !== "PENDING" && (body || state !== "COMMENTED"))
    .sort((a, b) => timeOf(a).localeCompare(timeOf(b)))
    .map((one) =>
      `${
        headed({
          author: loginOf(one),
          association: spoken(one.authorAssociation),
          edited: one.includesCreatedEdit,
          status: spoken(one.state ?? "none"),
        })
      }--\n${one.body}\n--\n`
    ).join("");
}

function reviewersLine({ latestReviews, reviewRequests }: GhRow): string {
  const asked = (reviewRequests as GhRow[]).map(({ login, slug }) => login ?? slug);
  const given = (latestReviews as GhRow[]).filter((one) => !asked.includes(loginOf(one))).map(
    (one) => {
      const state = spoken(one.state === "DISMISSED" ? "commented" : one.state);
      return `${loginOf(one)} (${state[0].toUpperCase()}${state.slice(1)})`;
    },
  );
  return [...given.sort(), ...asked.sort().map((name) => `${name} (Requested)`)].join(", ");
}

const PULL_COLUMNS: Derived = {
  state: ["state isDraft", ({ state, isDraft }) => isDraft && state === "OPEN" ? "DRAFT" : state],
  head: [
    "headRefName isCrossRepository headRepositoryOwner",
    (pr) =>
      `${
        pr.isCrossRepository ? `${(pr.headRepositoryOwner as GhRow).login}:` : ""
      }${pr.headRefName}`,
  ],
  reviewers: ["latestReviews reviewRequests", reviewersLine],
  "auto-merge": [
    "autoMergeRequest",
    ({ autoMergeRequest: asked }) =>
      asked ? `enabled\t${((asked as GhRow).enabledBy as GhRow).login}\t` : "disabled",
  ],
};

/** The column of the issues under a key, each as `owner/name#12`. */
function linksUnder(key: string): Derived[string] {
  const named = ({ url }: GhRow): string =>
    String(url).replace(/.*\/(.+\/.+)\/\w+\/(\d+)$/, "$1#$2");
  return [
    key,
    ({ [key]: one }) => ([(one as GhRow)?.nodes ?? one ?? []].flat() as GhRow[]).map(named),
  ];
}

const ISSUE_COLUMNS: Derived = {
  "issue-type": ["", () => ""],
  parent: linksUnder("parent"),
  "sub-issues": linksUnder("subIssues"),
  "sub-issues-completed": ["subIssuesSummary", ({ subIssuesSummary: summary }) => {
    const { completed, total } = summary as GhRow;
    return total ? `${completed}/${total}` : "";
  }],
  "blocked-by": linksUnder("blockedBy"),
  blocking: linksUnder("blocking"),
};

async function itemText(answer: Answer, call: FaceCall): Promise<string> {
  const isPull = call.words[0] === "pr";
  const columns = isPull
    ? "assignees reviewers projects milestone number url additions deletions auto-merge"
    : `comments assignees projects milestone ${Object.keys(ISSUE_COLUMNS).join(" ")} number`;
  const [{ body, ...head }] = await cellsOf(
    answer,
    call,
    `title state author labels ${columns} body`,
    {
      ...isPull ? PULL_COLUMNS : ISSUE_COLUMNS,
      projects: ["", () => ""],
      comments: ["", () => (rowsOf(answer)[0].entity as Item).comments],
    },
  );
  return `${headed(head)}--\n${body}\n`;
}

/** GitHub has an attachment as a link in the text, from which it can be fetched. */
async function noteAttachments(answer: Answer, call: FaceCall): Promise<void> {
  const [item, { repo }] = [rowsOf(answer)[0].entity as Item, call.context];
  const comments = call.input.comments && item.comments
    ? await listComments(repo, item.number)
    : [];
  const isAttached = ({ body, assets }: Pick<CommentWithFiles, "body" | "assets">): boolean =>
    Boolean(assets?.length) || body.includes("/attachments/");
  if (![item, ...comments].some(isAttached)) return;
  const download = [PROGRAM, call.words[0], "download", item.number, "-r", repo.fullName];
  leftUndone(call, `#${item.number} has attachments. To save them`, download);
}

/** gh's `view` takes one item, and reads the comments only for printing. */
const viewing: Habit = withWeb({
  run(input, context, next): Outcome | Promise<Outcome> {
    const { length } = input.numbers as unknown[];
    if (length > 1) throw invalid(`accepts at most 1 arg(s), received ${length}`);
    // gh's text has neither a PR's checks nor what blocks it, which take most of a view's requests.
    const isInText = (name: string): boolean =>
      !["checks", "attachments", ...ASSESSED].includes(name);
    const showing: Context["showing"] = (picks) => context.showing(picks.filter(isInText));
    const narrowed = context.json ? context : overriding(context, { showing });
    return next({ ...input, comments: false }, narrowed);
  },
  inspect: noteAttachments,
  heeds: ["comments"],
  print: (answer, call) => (call.input.comments ? conversation : itemText)(answer, call),
});

const issueLines = table("number state title labels updatedAt");

/** The sections of `issue status` and `pr status`: key, heading, and the line for none. */
function status(noun: string, sections: string[][], lines: NonNullable<Habit["print"]>): Habit {
  return {
    async print(answer, call): Promise<string> {
      const parts = await Promise.all(sections.map(async ([key, heading, none]) => {
        const rows = [((answer as Entity).data as Data)[key]].flat() as Row[];
        const text = await lines({ block: key, rows, total: rows.length }, call) as string;
        return `${heading}\n${(text || `${none}\n`).replace(/^(?=.)/gm, "  ")}\n`;
      }));
      return `\nRelevant ${noun} in ${call.context.repo.fullName}\n\n${parts.join("")}`;
    },
  };
}

const REVIEW_MARKS: Readonly<Record<string, string>> = {
  APPROVED: "✓ Approved",
  CHANGES_REQUESTED: "+ Changes requested",
  REVIEW_REQUIRED: "- Review required",
  UNKNOWN: "! Review status unknown",
};

const CONFLICT_MARKS: Readonly<Record<string, string>> = {
  MERGEABLE: "✓ No merge conflicts",
  CONFLICTING: "× Merge conflicts",
  UNKNOWN: "! Merge conflict status unknown",
};

function pullDetail(pull: GhRow): string {
  const states = (pull.statusCheckRollup as GhRow[]).map((one) =>
    String(one.state ?? one.conclusion)
  );
  const failing = states.filter((state) => /FAILURE|ERROR|CANCELLED/.test(state)).length;
  const isPending = states.some((state) => /^$|PENDING/.test(state));
  const unfailed = isPending ? "- Checks pending" : "✓ Checks passing";
  const checks = failing ? `× ${failing}/${states.length} checks failing` : unfailed;
  const marks = [REVIEW_MARKS[String(pull.reviewDecision)], CONFLICT_MARKS[String(pull.mergeable)]];
  return [states.length && checks, ...marks].filter(Boolean).join(" ");
}

async function pullSummaries(answer: Answer, call: FaceCall): Promise<string> {
  const keys = `reviewDecision statusCheckRollup${call.input.conflictStatus ? " mergeable" : ""}`;
  const derived: Derived = { ...PULL_COLUMNS, detail: [keys, pullDetail] };
  return (await cellsOf(answer, call, "number title head detail", derived))
    .map((pr) =>
      `#${pr.number}  ${squeezed(pr.title)} [${pr.head}]\n${pr.detail && `${pr.detail}\n`}`
    ).join("");
}

/** A search for a commit's sha finds its PR on GitHub. */
const listPullsAsGh: Habit["run"] = async (input, context, next) => {
  const search = input.search as SearchText;
  const sha = search.terms.find((term) => /^[\da-f]{7,64}$/.test(term));
  const commit = sha && await findCommit(context.repo, sha);
  const pulls = commit ? await pullsOfCommit(context.repo, commit.sha) : [];
  if (commit && !pulls.length) context.api.warn(`No PR has ${sha} as its head or its merge`);
  // gh's rows have the head branch, which only the list of PRs tells for all of them at once.
  const isOwn = context.json || input.fields || input.only;
  const inner = isOwn ? context : overriding(context, { showing: () => new Set(["head"]) });
  if (!pulls.length) return await next(input, inner);
  const rest = {
    ...input,
    search: { ...search, terms: search.terms.filter((one) => one !== sha) },
  };
  const isOfCommit = ({ number }: Item): boolean => pulls.some((one) => one.number === number);
  return await narrowing<Item>((all) => all.filter(isOfCommit))(rest, inner, next);
};

/** Without a terminal, gh creates nothing whose title or body it would have to ask for. */
const creatingAsGh: NonNullable<Habit["run"]> = (input, _, next) => {
  const isWhole = input.title !== undefined && (input.body !== undefined || input.template);
  if (isWhole || input.fill) return next(input);
  const or = "fill" in input ? " (or `--fill`)" : "";
  throw invalid(`must provide \`--title\` and \`--body\`${or} when not running interactively`);
};

/** tea names the branch of a checkout, where gh gives it the name of the PR's own. */
async function noteBranchName(answer: Answer, call: FaceCall): Promise<void> {
  const [{ repo, checkout }, { input }] = [call.context, call];
  const { head, base } = await getPull(repo, Number(await partOf(answer, "number")));
  const [branch, wanted] = [checkout?.branch, String(input.branch ?? head.label)];
  if (input.recurseSubmodules) {
    const update = "git submodule update --init --recursive".split(" ");
    leftUndone(call, "No submodule was updated. To do so", update);
  }
  if (!checkout || branch === wanted || input.detach) return;
  const rename = (
    name: string,
  ): string[] => ["git", ...branch ? ["branch", "-m"] : ["switch", "-c"], name];
  const steps = !checkout.commit(`refs/heads/${wanted}`)
    ? [rename(wanted)]
    : !input.branch && head.repo?.id !== base.repo?.id
    ? [rename(`${head.repo?.owner.login}/${wanted}`)]
    : input.force
    ? [["git", "switch", "-C", wanted]]
    : [["git", "switch", wanted], ["git", "merge", "--ff-only", head.sha]];
  const what = `tea left you on ${branch ?? "no branch"}, not on ${wanted}. For gh's branch`;
  leftUndone(call, what, ...steps);
}

/** Says what gh would have done to the checkout after `--delete-branch`. */
function noteLocalBranch(answer: Answer, call: FaceCall): void {
  const { context, input } = call;
  const checkout = input.deleteBranch && context.origin.remote ? context.checkout : undefined;
  for (const { entity } of checkout ? rowsOf(answer) : []) {
    const { head, base, state } = entity as Pull;
    if (state === "open" || !checkout!.commit(`refs/heads/${head.label}`)) continue;
    const leave = checkout!.branch === head.label
      ? [["git", "switch", base.label], ["git", "pull"]]
      : [];
    const what = "The local branch was left as it is. To delete it";
    leftUndone(call, what, ...leave, ["git", "branch", "-D", head.label]);
  }
}

/** gh's flags that link issues: the verb of `issue subissue`, and what the edited issue is to it. */
const LINKS: Readonly<Record<string, [verb: string, isParent: boolean, spelling: string]>> = {
  addBlockedBy: ["add", true, "add-sub-issue"],
  removeBlockedBy: ["remove", true, "remove-sub-issue"],
  addBlocking: ["add", false, "parent"],
  removeBlocking: ["remove", false, ""],
};

const editingIssue: Habit = {
  flags: {
    ...Object.fromEntries(Object.keys(LINKS).map((key) => [key, otherIssues("")])),
    removeParent: toggle(""),
  },
  spellings: Object.fromEntries(
    Object.entries(LINKS).flatMap(([key, [, , spelt]]) => spelt ? [[key, spelt]] : []),
  ),
  async run(input, context, next): Promise<Outcome> {
    const [{ repo }, targets] = [context, input.numbers as ItemReference[]];
    const othersOf = (key: string): ItemReference[] => input[key] as ItemReference[];
    if (!input.removeParent && !Object.keys(LINKS).some((key) => othersOf(key).length)) {
      return await next(input);
    }
    if (targets.length > 1) throw invalid("Links are changed for one issue at a time");
    const issue = await getIssue(repo, targets[0].number);
    const parents = input.removeParent ? await blocked(repo, issue.number) : [];
    if (parents.length > 1) {
      throw invalid(`#${issue.number} blocks several issues. Name one with --remove-blocking`);
    }
    const more = parents.map(({ html_url }) => html_url);
    const given = { ...input, ...await inputOf({ more: otherIssues("") }, { more }, context) };
    const links = Object.entries({ ...LINKS, more: LINKS.removeBlocking }).flatMap((
      [key, [verb, isParent]],
    ) =>
      ((given as typeof input)[key] as ItemReference[]).map(async (other) => {
        const both = [issue.number, (await getOtherIssue(repo, other)).number];
        const [parent, child] = isParent ? both : both.reverse();
        return await planOf(context, `issue subissue ${verb}`, { parent, child, children: child });
      })
    );
    const isMore = Object.keys(editFlags).some((key) =>
      input[key] !== false && [input[key] ?? []].flat().length
    );
    const plans = await Promise.all([...isMore ? [next(input)] : [], ...links]);
    const steps = plans.map((one) => () => one);
    return await inTurn(context, steps, () => ({ data: { url: issue.html_url } }));
  },
  differs: "With `--parent`, the issue blocks that one, beside any that it blocked before",
};

const LEAVES_BRANCH = "`--delete-branch` leaves the local branch; stderr gives the git command";

export default {
  "issue list": { print: issueLines },
  "issue view": viewing,
  "issue create": {
    spellings: { blocks: "blocking parent" },
    run: creatingAsGh,
    differs: "With `--parent`, the new issue blocks the other",
  },
  "issue edit": editingIssue,
  "issue close": { differs: "Gitea keeps no reason, so `stateReason` is always `COMPLETED`" },
  "issue develop": {
    flags: { checkout: toggle("", { short: "c" }) },
    async print(answer, call): Promise<string> {
      const { api, repo } = call.context;
      const link = (name: Json): string => `${api.login.url}/${repo.fullName}/src/branch/${name}`;
      if ("rows" in answer) {
        return tabbed((answer.rows as GhRow[]).map(({ name }) => [name, link(name)]));
      }
      const name = await partOf(answer, "name");
      const git = [["git", "fetch"], ["git", "switch", String(name)]];
      if (call.input.checkout) leftUndone(call, "The branch was not checked out. To do so", ...git);
      return `${link(name)}\n`;
    },
    run: (input, _, next) => next({ ...input, checkout: undefined }),
    differs: "`--checkout` does not switch; stderr gives the git command",
  },
  "issue status": status("issues", [
    ["assigned", "Issues assigned to you", "There are no issues assigned to you"],
    ["mentioned", "Issues mentioning you", "There are no issues mentioning you"],
    ["created_by", "Issues opened by you", "There are no issues opened by you"],
  ], issueLines),
  "pr list": {
    print: table("number title head state createdAt", PULL_COLUMNS),
    run: listPullsAsGh,
    differs:
      "`--head` with a bare name is this repository's own branch; a fork's is `owner:branch`",
  },
  "pr view": viewing,
  "pr status": {
    flags: { conflictStatus: toggle("", { short: "c" }) },
    ...status("pull requests", [
      [
        "current_branch",
        "Current branch",
        "There is no pull request associated with the current branch",
      ],
      ["created_by", "Created by you", "You have no open pull requests"],
      ["needs_review", "Requesting a code review from you", "You have no pull requests to review"],
    ], pullSummaries),
  },
  "pr checkout": {
    flags: {
      branch: word("", { short: "b" }),
      force: toggle("", { short: "f" }),
      recurseSubmodules: toggle(""),
    },
    inspect: noteBranchName,
    differs:
      "tea calls the branch `pulls/N`, resets none and updates no submodule; stderr gives the git commands",
  },
  "pr create": {
    warns: {
      fillFirst: "--fill-first is taken as --fill",
      fillVerbose: "--fill-verbose is taken as --fill",
    },
    run: (input, ...rest) =>
      creatingAsGh({ ...input, fill: input.fill || input.fillFirst || input.fillVerbose }, ...rest),
    async inspect(answer): Promise<void> {
      if (!await partOf(answer, "already")) return;
      const { head, base, html_url } = rowsOf(answer)[0].entity as Pull;
      const message =
        `a pull request for branch "${head.label}" into branch "${base.label}" already exists:`;
      throw new AxiError("CONFLICT", message, [note(html_url)]);
    },
    differs:
      "Never pushes. A draft is a title with `WIP:`. `--fill-first` and `--fill-verbose` are `--fill`",
  },
  "pr checks": {
    defaults: { all: "true" },
    heeds: ["watch", "failFast", "all", "interval", "exitStatus", "required"],
    inspect(answer, { input, ending, wantsJson }): void {
      if (!rowsOf(answer).length) {
        const message = `no ${input.required ? "required " : ""}checks reported on the PR's branch`;
        throw new AxiError("NOT_FOUND", message, answer.warnings?.map(note));
      }
      const checks = rowsOf(answer).map(({ entity }) => entity as Check);
      if (checks.some(({ status }) => status === MISSING)) {
        ending.notes.push("warning: A required check has not reported. gh would not list it");
      }
      const { state } = tally(checks);
      const onlyReads = wantsJson && !input.watch;
      ending.exit = onlyReads || state === "pass" ? 0 : state === "fail" ? 1 : 8;
    },
    print: table("name bucket took link description", {
      bucket: ["bucket", ({ bucket }) => bucket === "cancel" ? "fail" : bucket],
      took: [
        "startedAt completedAt",
        (one) => elapsed(one.startedAt, one.completedAt)?.replace(/^0s$/, "0") ?? 0,
      ],
    }),
    differs:
      "`--watch` prints only the last table. A required check that has not reported is pending",
  },
  "pr diff": {
    flags: { color: choice("", ["never", "auto"]), allowEscapeSequences: toggle("") },
    heeds: ["file", "exclude", "nameOnly", "patch"],
    async run(input, context, next): Promise<Outcome> {
      const isNarrowed = (input.exclude as unknown[]).length + (input.file as unknown[]).length > 0;
      if (input.nameOnly || isNarrowed) return await next({ ...input, patch: !input.nameOnly });
      const number = await pullNumber(context, input.number as Parameters<typeof pullNumber>[1]);
      const bytes = await readPullAs(context.repo, number, input.patch ? "patch" : "diff");
      return { verbatim: textOf(bytes), bytes };
    },
    print: async (answer) =>
      "verbatim" in answer
        ? answer
        : tabbed((await partOf(answer, "files") as Json[]).map((path) => [path])),
  },
  "pr merge": {
    needs: [
      "method merge squash rebase rebaseMerge fastForwardOnly disableAuto",
      "--merge, --rebase, or --squash required",
    ],
    run: (input, _, next) => next({ ...input, ignoreChecks: input.ignoreChecks || input.admin }),
    inspect: noteLocalBranch,
    differs:
      `Refuses while any check has failed, unless \`--admin\` or \`--ignore-checks\`. ${LEAVES_BRANCH}`,
  },
  "pr close": { inspect: noteLocalBranch, differs: LEAVES_BRANCH },
} satisfies Habits;
