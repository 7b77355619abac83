import {
  type Answer,
  AxiError,
  choice,
  type Context,
  type Entity,
  type Json,
  note,
  type Outcome,
  type PullTarget,
  type Repo,
  textOf,
  toggle,
  unsupportedFlag,
  word,
} from "../../../../core/mod.ts";
import { type Check, hasFailed, MISSING, tally } from "../../../../domain/checks/check.ts";
import { fittingTitle } from "../../../../domain/items/change/title.ts";
import { type SearchText, valuesOf } from "../../../../domain/items/query/search_text.ts";
import { closedBy } from "../../../../domain/pulls/closing.ts";
import { headOf } from "../../../../domain/pulls/create_head.ts";
import { messagesOf } from "../../../../domain/pulls/create_text.ts";
import { pullNumber, resolvePull } from "../../../../domain/targets/pull.ts";
import { findCommit } from "../../../../gitea/git/commit.ts";
import { asPull } from "../../../../gitea/items/item_list.ts";
import { isFromFork, mustBeOpen, type Pull } from "../../../../gitea/pulls/pull.ts";
import { readPullAs } from "../../../../gitea/pulls/pull_diff.ts";
import { defaultBase, getRepo } from "../../../../gitea/repo.ts";
import { getMe } from "../../../../gitea/user.ts";
import { type FaceCall, type Middleware, overriding } from "../../adapt.ts";
import { isCancelledJob } from "../../json/checks.ts";
import { pullsOfCommit } from "../../json/pulls.ts";
import { elapsed, type GhRow, partOf, rowsOf, tabbed, table } from "../../print.ts";
import type { Habits } from "../mod.ts";
import { noteBranchName, noteLocalBranch, noWorktree } from "./checkout.ts";
import { alsoPassing, filtering, qualified, withTests } from "./qualifiers.ts";
import { pullStatus } from "./status.ts";
import { checkOneTarget, PULL_COLUMNS, viewingItem } from "./view.ts";
import { commentingAsGh, confirming, creatingAsGh, editingAsGh, unlessAlready } from "./writes.ts";

/** The PRs whose head or merge a word of the search is. Undefined where there are none. */
async function pullsBySha(
  { repo, api }: Context,
  { terms }: SearchText,
): Promise<{ sha: string; pulls: Pull[] } | undefined> {
  const sha = terms.find((term) => /^[\da-f]{7,64}$/.test(term));
  const commit = sha && await findCommit(repo, sha);
  const pulls = commit ? await pullsOfCommit(repo, commit.sha) : [];
  if (commit && !pulls.length) api.warn(`No PR has ${sha} as its head or its merge`);
  return pulls.length ? { sha: sha!, pulls } : undefined;
}

const listPullsAsGh: Middleware = async (input, context, next) => {
  let [search, head] = [input.search as SearchText, input.head as string | undefined];
  const found = await pullsBySha(context, search);
  if (found) {
    search = alsoPassing(
      { ...search, terms: search.terms.filter((one) => one !== found.sha) },
      ({ number }) => found.pulls.some((one) => one.number === number),
    );
  }
  // A bare name is that branch of any repository, where for us it is this one's own.
  if (head && !head.includes(":")) {
    const branch = head;
    search = alsoPassing(
      qualified(search, { head }),
      async (item) => (await asPull(context.api, item)).head.label === branch,
    );
    head = undefined;
  }
  // Our merged PRs would come in the order of their merges.
  const sort = input.sort ?? (valuesOf(search, "sort").length ? undefined : "created");
  // gh's rows have the head branch, which only the list of PRs tells for all of them at once.
  const isOwn = context.json || input.fields || input.only;
  const inner = isOwn ? context : overriding(context, { showing: () => new Set(["head"]) });
  return await next({ ...input, search: withTests("pr", search, context), head, sort }, inner);
};

/** The title and the body that gh makes of several commits. Of one, ours are the same. */
async function filledAsGh(input: FaceCall["input"], context: Context): Promise<object> {
  const { repo } = context;
  const [head, settings] = await Promise.all([
    headOf(context, input.head as string | undefined),
    getRepo(repo),
  ]);
  const messages = await messagesOf(repo, String(input.base ?? defaultBase(settings)), head) ?? [];
  if (messages.length < 2) return {};
  const [first] = messages;
  if (input.fillFirst) {
    const title = input.title ?? fittingTitle(first.subject, Boolean(input.draft));
    return { title, body: input.body ?? first.body };
  }
  const entries = messages.map(({ subject, body }) =>
    `- **${subject}**\n${input.fillVerbose ? `${body && `${body}\n`}`.replace(/^/gm, "  ") : ""}`
  );
  return { body: input.body ?? entries.join(input.fillVerbose ? "\n\n" : "") };
}

function pullsNamed({ numbers, number }: FaceCall["input"], context: Context): Promise<Pull[]> {
  const [first, ...rest] = [numbers ?? number].flat() as PullTarget[];
  return Promise.all([first, ...rest].map((target) => resolvePull(context, target)));
}

/** gh deletes no branch of a fork. */
function sparingForks(
  input: FaceCall["input"],
  { api }: Context,
  pulls: readonly Pull[],
): FaceCall["input"] {
  if (!input.deleteBranch || !pulls.some(isFromFork)) return input;
  api.warn("Skipped deleting the remote branch of a pull request from fork");
  return { ...input, deleteBranch: false };
}

/** GitHub closes a PR's issues only by a merge into the default branch, and Gitea by any. */
async function warnOfClosing(pull: Pull, repo: Repo): Promise<void> {
  const { label, repo: home } = pull.base;
  if (pull.merged || label === home.default_branch) return;
  for (const { html_url } of await closedBy(pull, repo).catch(() => [])) {
    repo.api.warn(`The merge closes ${html_url}. On GitHub, one into ${label} would not`);
  }
}

/** It also plans the merges of REST and GraphQL. */
const mergingAsGh: Middleware = async (input, context, next) => {
  checkOneTarget(input);
  const pulls = await pullsNamed(input, context);
  if (!input.disableAuto) await warnOfClosing(pulls[0], context.repo);
  // GitHub passes over a message for a rebase, and gh a method beside --disable-auto.
  const isIdle = (input.rebase || input.method === "rebase") && (input.subject || input.body);
  if (isIdle) context.api.warn("A rebase makes no commit of its own, so the message is not used");
  return await next({
    ...sparingForks(input, context, pulls),
    ignoreChecks: input.ignoreChecks || input.admin,
    ...isIdle ? { subject: undefined, body: undefined } : {},
    ...input.disableAuto ? { merge: false, squash: false, rebase: false } : {},
  });
};

/** Gitea credits the PR's author in a squash that another user commits, whatever the message. */
export async function warnOfTrailers(pull: Pull, repo: Repo): Promise<void> {
  // The write may have happened, so a read that fails now fails nothing.
  const adds = await (pull.merge_commit_sha
    ? findCommit(repo, pull.merge_commit_sha)
      .then((made) => /^Co-committed-by: /m.test(made?.commit.message ?? ""))
    : getMe(repo.api).then(({ id }) => id !== pull.user.id)).catch(() => false);
  if (adds) repo.api.warn("The server adds Co-authored-by and Co-committed-by to the message");
}

/** On GitHub a title says nothing of a draft, so scripts put `[WIP]` there and take it out again. */
function noteDraftMark(answer: Answer, { input, ending }: FaceCall): void {
  if (input.draft) return;
  for (const { number, draft } of rowsOf(answer).map(({ entity }) => entity as Pull)) {
    if (!draft) continue;
    ending.notes.push(
      `warning: The mark in the title of #${number} makes it a draft here. Only gh pr ready takes it away`,
    );
  }
}

const closed = confirming("Closed pull request %n (%t)", "Pull request %n (%t) is already closed");

const LEAVES_BRANCH = "`--delete-branch` leaves the local branch; stderr gives the git command";

/** gh lists the failed checks first, and those of one kind by name. */
function failedFirst(a: GhRow, b: GhRow): number {
  const [first, second] = [a, b].map(({ bucket, name, link }) =>
    [bucket !== "fail", bucket, name, link].join("\0")
  );
  return first < second ? -1 : Number(first > second);
}

export default {
  "pr list": {
    ...filtering("pr"),
    print: table("number title head state createdAt", PULL_COLUMNS),
    run: listPullsAsGh,
  },
  "pr view": viewingItem((input, _, next) => next(input)),
  "pr status": pullStatus,
  "pr checkout": {
    flags: {
      branch: word("", { short: "b" }),
      force: toggle("", { short: "f" }),
      recurseSubmodules: toggle(""),
      worktree: noWorktree,
    },
    inspect: noteBranchName,
    differs:
      "tea calls the branch `pulls/N`, resets none and updates no submodule; stderr gives the git commands",
  },
  "pr create": {
    flags: { fillFirst: toggle(""), fillVerbose: toggle("") },
    blanks: "label assignee reviewer milestone base",
    async run(input, context, next): Promise<Outcome> {
      const fill = input.fill || input.fillFirst || input.fillVerbose;
      // What keeps the commits from being read is the verb's to explain.
      const texts = fill && !input.template
        ? await filledAsGh(input, context).catch(() => ({}))
        : {};
      return await creatingAsGh({ ...input, fill, ...texts }, context, next);
    },
    async inspect(answer, call): Promise<void> {
      if (!await partOf(answer, "already")) return noteDraftMark(answer, call);
      const { head, base, html_url } = rowsOf(answer)[0].entity as Pull;
      const message =
        `a pull request for branch "${head.label}" into branch "${base.label}" already exists:`;
      throw new AxiError("CONFLICT", message, [note(html_url)]);
    },
    differs:
      "Never pushes. A draft is a title with `WIP:` or `[WIP]`, and a warning says where only the title made it one. `--dry-run` prints the requests. Maintainers may push to a fork's branch only where that is the repository's default",
  },
  "pr edit": {
    ...editingAsGh,
    inspect(answer, call): void {
      if (call.input.title) noteDraftMark(answer, call);
    },
  },
  "pr comment": commentingAsGh,
  "pr review": {
    needs: [
      "approve requestChanges comment inline inlineFile",
      "--approve, --request-changes, or --comment required",
    ],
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
      if (state === "fail" && !wantsJson && checks.filter(hasFailed).every(isCancelledJob)) {
        ending.notes.push("warning: A cancelled check counts as failed. gh would let it pass");
      }
      const onlyReads = wantsJson && !input.watch;
      ending.exit = onlyReads || state === "pass" ? 0 : state === "fail" ? 1 : 8;
    },
    print: table("name bucket took link description", {
      bucket: ["bucket", ({ bucket }) => bucket === "cancel" ? "fail" : bucket],
      took: [
        "startedAt completedAt",
        (one) => elapsed(one.startedAt, one.completedAt)?.replace(/^0s$/, "0") ?? 0,
      ],
    }, failedFirst),
    differs:
      "`--watch` prints only the last table. A required check that has not reported is pending, and a cancelled one has failed",
  },
  "pr diff": {
    flags: {
      color: choice("", ["never", "auto", "always"]),
      allowEscapeSequences: toggle(""),
      // Scripts try Git's flag, and go on to another way when gh fails.
      stat: unsupportedFlag(
        toggle(""),
        "unknown flag: --stat",
        "Use gh pr view --json files, or tea-axi pr diff --stat",
      ),
    },
    heeds: ["file", "exclude", "nameOnly", "patch"],
    async run(input, context, next): Promise<Outcome> {
      if (input.color === "always") context.api.warn("The diff is printed without colors");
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
    flags: {
      authorEmail: unsupportedFlag(
        word("", { short: "A" }),
        "--author-email: The server's API takes no author for a merge",
        "Leave the flag out",
      ),
    },
    blanks: "subject",
    run: mergingAsGh,
    async inspect(answer, call): Promise<void> {
      const [[row], { repo }, { notes }] = [rowsOf(answer), call.context, call.ending];
      const pull = row?.entity as Pull;
      if ((answer as Entity).block === "pull_request") {
        notes.push(`! Pull request ${repo.fullName}#${pull.number} was already merged`);
        if (row.also.branch_deleted) notes.push(`✓ Deleted remote branch ${pull.head.label}`);
      } else if (row && call.input.squash) await warnOfTrailers(pull, repo);
      noteLocalBranch(answer, call);
    },
    differs:
      `Refuses while any check has failed, unless \`--admin\` or \`--ignore-checks\`. \`--auto\` is refused while a check that is not required is pending. The server writes a commit's default message, and may add \`Co-authored-by\` and \`Co-committed-by\` to any message of a squash, which stderr then says. A merge into any branch closes the issues that the PR fixes, with a warning where GitHub would not. ${LEAVES_BRANCH}`,
  },
  "pr close": {
    blanks: "comment",
    async run(input, context, next): Promise<Outcome> {
      const pulls = await pullsNamed(input, context);
      const merged = pulls.find(({ merged }) => merged);
      if (merged) {
        const message =
          `Pull request #${merged.number} can't be closed because it was already merged`;
        throw new AxiError("CONFLICT", message);
      }
      return await next(
        sparingForks(unlessAlready(input, context, pulls, "closed"), context, pulls),
      );
    },
    inspect(answer, call): void {
      closed(answer, call);
      noteLocalBranch(answer, call);
    },
    differs: LEAVES_BRANCH,
  },
  "pr reopen": {
    blanks: "comment",
    async run(input, context, next): Promise<Outcome> {
      const isNamed = input.comment && (input.numbers as unknown[]).length;
      const pulls = isNamed ? await pullsNamed(input, context) : undefined;
      return await next(pulls ? unlessAlready(input, context, pulls, "open") : input);
    },
    inspect: confirming("Reopened pull request %n (%t)", "Pull request %n (%t) is already open"),
  },
  "pr ready": {
    async run(input, context, next): Promise<Outcome> {
      (await pullsNamed(input, context)).forEach(mustBeOpen);
      return await next(input);
    },
    inspect(answer, call): void | Promise<void> {
      const [done, already] = call.input.undo
        ? ['converted to "draft"', '"in draft"']
        : ['marked as "ready for review"', '"ready for review"'];
      const confirm = confirming(
        `Pull request %n is ${done}`,
        `Pull request %n is already ${already}`,
      );
      return confirm(answer, call);
    },
  },
  "pr update-branch": {
    defaults: { rebase: "false" },
    print: async (answer) =>
      `✓ PR branch ${await partOf(answer, "already") ? "already up-to-date" : "updated"}\n`,
  },
} satisfies Habits;
