import {
  type Answer,
  AxiError,
  choice,
  type Data,
  type Entity,
  invalid,
  type Json,
  LIMITS,
  type List,
  note,
  type Outcome,
  type Row,
  shellWord,
  textOf,
  toggle,
  type VerbContext,
} from "../../../core/mod.ts";
import { type Check, tally } from "../../../domain/checks/check.ts";
import { type SearchText, valuesOf } from "../../../domain/items/query/search_text.ts";
import { pullNumber } from "../../../domain/targets/pull.ts";
import { asPull, type Item } from "../../../gitea/items/item_list.ts";
import type { Pull } from "../../../gitea/pulls/pull.ts";
import { readPullAs } from "../../../gitea/pulls/pull_diff.ts";
import type { FaceCall, Habit } from "../adapt.ts";
import {
  elapsed,
  type GhRow,
  ghRows,
  headed,
  listed,
  partOf,
  rowsOf,
  squeezed,
  tabbed,
  table,
} from "../print.ts";
import type { Habits } from "./mod.ts";

function shownState({ state, isDraft }: GhRow): Json {
  return isDraft && state === "OPEN" ? "DRAFT" : state;
}

function headLabel({ headRefName, isCrossRepository, headRepositoryOwner }: GhRow): string {
  return `${isCrossRepository ? `${(headRepositoryOwner as GhRow).login}:` : ""}${headRefName}`;
}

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

const VIEW_KEYS = "title state author labels assignees milestone number body";

async function issueText(answer: Answer, call: FaceCall): Promise<string> {
  const [issue] = await ghRows(answer, call, VIEW_KEYS);
  const head = headed({
    title: issue.title,
    state: issue.state,
    author: loginOf(issue),
    labels: listed(issue.labels, "name"),
    comments: await partOf(answer, "comment_count"),
    assignees: listed(issue.assignees, "login"),
    projects: "",
    milestone: (issue.milestone as GhRow)?.title ?? "",
    number: issue.number,
  });
  return `${head}--\n${issue.body}\n`;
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

async function pullText(answer: Answer, call: FaceCall): Promise<string> {
  const more = "isDraft latestReviews reviewRequests url additions deletions autoMergeRequest";
  const [pull] = await ghRows(answer, call, `${VIEW_KEYS} ${more}`);
  const by = (pull.autoMergeRequest as GhRow)?.enabledBy as GhRow | undefined;
  const head = headed({
    title: pull.title,
    state: shownState(pull),
    author: loginOf(pull),
    labels: listed(pull.labels, "name"),
    assignees: listed(pull.assignees, "login"),
    reviewers: reviewersLine(pull),
    projects: "",
    milestone: (pull.milestone as GhRow)?.title ?? "",
    number: pull.number,
    url: pull.url,
    additions: pull.additions,
    deletions: pull.deletions,
    "auto-merge": by ? `enabled\t${by.login}\t` : "disabled",
  });
  return `${head}--\n${pull.body}\n`;
}

/** gh's `view` takes one item, and reads the comments only for printing. */
function viewing(text: typeof issueText): Habit {
  return {
    run(input, _, next): Outcome | Promise<Outcome> {
      const { length } = input.numbers as unknown[];
      if (length > 1) throw invalid(`accepts at most 1 arg(s), received ${length}`);
      return next({ ...input, comments: false });
    },
    print: (answer, call) => (call.input.comments ? conversation : text)(answer, call),
  };
}

const issueLines = table(
  "number state title labels updatedAt",
  (
    issue,
  ) => [
    issue.number,
    issue.state,
    squeezed(issue.title),
    listed(issue.labels, "name"),
    issue.updatedAt,
  ],
)!;

const HEAD_KEYS = "headRefName isCrossRepository headRepositoryOwner";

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

const pullSummaries: NonNullable<Habit["print"]> = async (answer, call) =>
  (await ghRows(answer, call, `number title ${HEAD_KEYS} reviewDecision statusCheckRollup`)).map(
    (pull) => {
      const states = (pull.statusCheckRollup as GhRow[]).map(({ state, conclusion }) =>
        String(state ?? conclusion)
      );
      const failing = states.filter((state) => /FAILURE|ERROR|CANCELLED/.test(state)).length;
      const isPending = states.some((state) => /^$|PENDING|EXPECTED/.test(state));
      const checks = failing
        ? `× ${failing}/${states.length} checks failing`
        : isPending
        ? "- Checks pending"
        : "✓ Checks passing";
      const review = {
        APPROVED: "✓ Approved",
        CHANGES_REQUESTED: "+ Changes requested",
        REVIEW_REQUIRED: "- Review required",
      }[String(pull.reviewDecision)];
      const detail = [states.length && checks, review].filter(Boolean).join(" ");
      return `#${pull.number}  ${squeezed(pull.title)} [${headLabel(pull)}]\n${
        detail && `${detail}\n`
      }`;
    },
  ).join("");

/** On GitHub, `head:` in a search takes every branch that starts so. */
const listPullsAsGh: Habit["run"] = async (input, context, next) => {
  const search = input.search as SearchText;
  const [prefix] = valuesOf(search, "head").filter((head) => !head.includes(":"));
  // Only the list of PRs tells the branches of all rows at once.
  const showing = (picks: readonly string[]): ReadonlySet<string> =>
    new Set([
      ...context.json ? context.showing(picks) : [],
      ...prefix || !context.json ? ["head"] : [],
    ]);
  const inner: VerbContext = Object.create(context, { showing: { value: showing } });
  if (!prefix) return await next(input, inner);
  const qualifiers = search.qualifiers.filter(({ key }) => key !== "head");
  const list = await next(
    { ...input, search: { ...search, qualifiers }, limit: LIMITS.rows },
    inner,
  ) as List;
  const pulls = await Promise.all(
    rowsOf(list).map(({ entity }) => asPull(context.api, entity as Item)),
  );
  const rows = list.rows.filter((_, at) => pulls[at].head.label.startsWith(prefix));
  return { ...list, rows: rows.slice(0, input.limit as number) };
};

/** Says what gh would have done to the checkout after `--delete-branch`. */
function noteLocalBranch(answer: Answer, { context, input, ending }: FaceCall): void {
  const checkout = input.deleteBranch && context.origin.remote ? context.checkout : undefined;
  for (const { entity } of checkout ? rowsOf(answer) : []) {
    const { head, base, state } = entity as Pull;
    if (state === "open" || !checkout!.commit(`refs/heads/${head.label}`)) continue;
    const leave = checkout!.branch === head.label
      ? `git switch ${shellWord(base.label)} && git pull && `
      : "";
    ending.notes.push(
      `The local branch was left as it is. To delete it: ${leave}git branch -D ${
        shellWord(head.label)
      }`,
    );
  }
}

const LEAVES_BRANCH = "`--delete-branch` leaves the local branch; stderr gives the git command";

export default {
  "issue list": { print: issueLines },
  "issue view": viewing(issueText),
  "issue close": { differs: "Gitea keeps no reason, so `stateReason` is always `COMPLETED`" },
  "issue develop": {
    flags: { checkout: toggle("", { short: "c" }) },
    async print(answer, { context: { api, repo }, input, ending }): Promise<string> {
      const link = (name: Json): string => `${api.login.url}/${repo.fullName}/src/branch/${name}`;
      if ("rows" in answer) {
        return tabbed((answer.rows as GhRow[]).map(({ name }) => [name, link(name)]));
      }
      const name = await partOf(answer, "name");
      if (input.checkout) {
        ending.notes.push(
          `The branch was not checked out. To do so: git fetch && git switch ${
            shellWord(String(name))
          }`,
        );
      }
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
    print: table(
      `number title ${HEAD_KEYS} state isDraft createdAt`,
      (
        pull,
      ) => [pull.number, squeezed(pull.title), headLabel(pull), shownState(pull), pull.createdAt],
    ),
    run: listPullsAsGh,
    differs:
      "`--head` with a bare name is this repository's own branch; a fork's is `owner:branch`",
  },
  "pr view": viewing(pullText),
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
  "pr create": {
    flags: { fillFirst: toggle(""), fillVerbose: toggle(""), noMaintainerEdit: toggle("") },
    run(input, { api }, next): Outcome | Promise<Outcome> {
      const fills = input.fillFirst || input.fillVerbose;
      if (fills) api.warn("--fill-first and --fill-verbose are taken as --fill");
      if (input.noMaintainerEdit) {
        api.warn("The repository's default decides on edits by maintainers");
      }
      return next({ ...input, fill: input.fill || fills });
    },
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
    inspect(answer, { input, ending, wantsJson }): void {
      if (!rowsOf(answer).length) {
        const message = `no ${input.required ? "required " : ""}checks reported on the PR's branch`;
        throw new AxiError("NOT_FOUND", message, answer.warnings?.map(note));
      }
      const { state } = tally(rowsOf(answer).map(({ entity }) => entity as Check));
      const onlyReads = wantsJson && !input.watch;
      ending.exit = onlyReads || state === "pass" ? 0 : state === "fail" ? 1 : 8;
    },
    print: table("name bucket startedAt completedAt link description", (check) => [
      check.name,
      check.bucket === "cancel" ? "fail" : check.bucket,
      elapsed(check.startedAt, check.completedAt)?.replace(/^0s$/, "0") ?? 0,
      check.link,
      check.description,
    ]),
    differs:
      "`--watch` prints only the last table. A required check that has not reported is pending",
  },
  "pr diff": {
    flags: { color: choice("", ["never", "auto"]), allowEscapeSequences: toggle("") },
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
    run: (input, _, next) => next({ ...input, ignoreChecks: input.ignoreChecks || input.admin }),
    inspect: noteLocalBranch,
    differs:
      `Refuses while any check has failed, unless \`--admin\` or \`--ignore-checks\`. ${LEAVES_BRANCH}`,
  },
  "pr close": { inspect: noteLocalBranch, differs: LEAVES_BRANCH },
} satisfies Habits;
