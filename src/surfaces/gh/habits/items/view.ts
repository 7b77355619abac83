import {
  type Answer,
  type Context,
  fold,
  invalid,
  type Json,
  type Outcome,
  PROGRAM,
} from "../../../../core/mod.ts";
import { ASSESSED } from "../../../../domain/pulls/fields.ts";
import { type CommentWithFiles, listComments } from "../../../../gitea/items/comment.ts";
import { type Item, kindOf } from "../../../../gitea/items/item_list.ts";
import { type FaceCall, type Habit, type Middleware, overriding } from "../../adapt.ts";
import {
  cellsOf,
  type Derived,
  type GhRow,
  ghRows,
  headed,
  leftUndone,
  rowsOf,
  withWeb,
} from "../../print.ts";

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
  const given = (latestReviews as GhRow[]).map(
    (one) => {
      const state = spoken(one.state === "DISMISSED" ? "commented" : one.state);
      return `${loginOf(one)} (${state[0].toUpperCase()}${state.slice(1)})`;
    },
  );
  return [...given.sort(), ...asked.sort().map((name) => `${name} (Requested)`)].join(", ");
}

export const PULL_COLUMNS: Derived = {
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

const byName = (a: GhRow, b: GhRow): number => fold(String(a.name)) < fold(String(b.name)) ? -1 : 1;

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
      labels: ["labels", ({ labels }) => (labels as GhRow[]).toSorted(byName)],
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
  const download = [PROGRAM, kindOf(item), "download", item.number, "-r", repo.fullName];
  leftUndone(call, `#${item.number} has attachments. To save them`, download);
}

/** gh's text has none of these, which take most of a view's requests. */
const NOT_IN_TEXT = ["checks", "attachments", "linked_prs", "subissues", "parent", ...ASSESSED];

/** gh's `view` takes one item, and reads the comments only for printing. `view` gives its answer. */
export function viewingItem(view: Middleware): Habit {
  return withWeb({
    run(input, context, next): Outcome | Promise<Outcome> {
      checkOneTarget(input);
      const showing: Context["showing"] = (picks) =>
        context.showing(picks.filter((name) => !NOT_IN_TEXT.includes(name)));
      const narrowed = context.json ? context : overriding(context, { showing });
      return view({ ...input, comments: false }, context, (all) => next(all, narrowed));
    },
    inspect: noteAttachments,
    heeds: ["comments"],
    print: (answer, call) => (call.input.comments ? conversation : itemText)(answer, call),
  });
}

/** Refuses the spare arguments that a verb of ours would take for more targets. */
export function checkOneTarget({ numbers }: FaceCall["input"]): void {
  const { length } = numbers as unknown[];
  if (length > 1) throw invalid(`accepts at most 1 arg(s), received ${length}`);
}
