import {
  type Context,
  each,
  invalid,
  type ItemReference,
  type Json,
  type Outcome,
  prefetch,
  row,
  toggle,
  unsupportedFlag,
  word,
} from "../../../../core/mod.ts";
import { issueFields } from "../../../../domain/issues/fields.ts";
import { getOtherIssue, otherIssues } from "../../../../domain/issues/links.ts";
import { blocked } from "../../../../gitea/items/dependency.ts";
import { getIssue, getIssueOrPull, type Issue } from "../../../../gitea/items/issue.ts";
import type { Item } from "../../../../gitea/items/item_list.ts";
import { commentCount } from "../../../../gitea/pulls/pull.ts";
import type { FaceCall, Habit, Middleware } from "../../adapt.ts";
import { type GhRow, leftUndone, partOf, tabbed } from "../../print.ts";
import { inputOf, inTurn, planOf } from "../../rest/writing.ts";
import type { Habits } from "../mod.ts";
import { noWorktree } from "./checkout.ts";
import { filtering } from "./qualifiers.ts";
import { issueLines, issueStatus } from "./status.ts";
import { viewingItem } from "./view.ts";
import { commentingAsGh, confirming, creatingAsGh, editingAsGh, unlessAlready } from "./writes.ts";

function itemsNamed({ numbers, number }: FaceCall["input"], { repo }: Context): Promise<Issue[]> {
  const targets = [numbers ?? number].flat() as ItemReference[];
  return Promise.all(targets.map(({ number }) => getIssueOrPull(repo, number)));
}

/** gh's writes to an issue take a PR's number too. For that, our `pr` verb gets the same flags. */
function pullsToo(verb: string): Middleware {
  return async (input, context, next) => {
    // The verb reads the same items, and reports for each one what is missing.
    const asIssues = Promise.resolve().then(() => next(input));
    prefetch(asIssues);
    const items = await itemsNamed(input, context).catch((): Issue[] => []);
    if (!items.some((item) => item.pull_request)) return await asIssues;
    if (input.duplicateOf) throw invalid("`--duplicate-of` is only supported for issues");
    const numbers = input.numbers as ItemReference[] | undefined;
    const own = (at: number): FaceCall["input"] =>
      numbers ? { ...input, numbers: [numbers[at]] } : input;
    return each("issues", [...new Set(items.map(({ number }) => number))], (number) => {
      const at = items.findIndex((item) => item.number === number);
      const run: Middleware = (defaults, _, next) => next({ ...defaults, ...own(at) });
      return items[at].pull_request
        ? planOf(context, `pr ${verb}`, { number, numbers: number }, { run })
        : next(own(at));
    });
  };
}

function settingState(verb: string, state: Item["state"]): Middleware {
  return async (input, context, next) => {
    // "completed" is the reason that every closed issue has here.
    const isIdle = input.reason === "completed" && !input.duplicateOf;
    const all = isIdle ? { ...input, reason: undefined } : input;
    const items = input.comment ? await itemsNamed(input, context).catch(() => []) : [];
    const rest = items.length ? unlessAlready(all, context, items, state) : all;
    return await pullsToo(verb)(rest, context, next);
  };
}

/** gh's flags that link issues: the verb of `issue subissue`, and what the edited issue is to it. */
const LINKS: Readonly<Record<string, [verb: string, isParent: boolean, spelling: string]>> = {
  addBlockedBy: ["add", true, "add-sub-issue"],
  removeBlockedBy: ["remove", true, "remove-sub-issue"],
  addBlocking: ["add", false, "parent"],
  removeBlocking: ["remove", false, ""],
};

const editingItems: Middleware = (input, context, next) =>
  editingAsGh.run(input, context, (all) => pullsToo("edit")(all, context, next));

const editingIssue: Habit = {
  blanks: editingAsGh.blanks,
  flags: {
    ...editingAsGh.flags,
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
      return await editingItems(input, context, next);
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
    const edits = input.hasOwnFlag ? [editingItems(input, context, next)] : [];
    const plans = await Promise.all([...edits, ...links]);
    const steps = plans.map((one) => () => one);
    return await inTurn(context, steps, () => ({ data: { url: issue.html_url } }));
  },
  differs: "With `--parent`, the issue blocks that one, beside any that it blocked before",
};

export default {
  "issue list": { ...filtering("issue"), print: issueLines },
  "issue view": viewingItem(async (input, context, next) => {
    const [item] = await itemsNamed(input, context);
    if (!item?.pull_request) return await next(input);
    const { repo } = context;
    const pull = { ...item, comments: await commentCount(item, repo) };
    return { block: "issue", data: row(issueFields, pull, ["number"], { repo }) };
  }),
  "issue create": {
    spellings: { blocks: "blocking parent" },
    blanks: "label assignee milestone",
    run: creatingAsGh,
    differs: "With `--parent`, the new issue blocks the other",
  },
  "issue edit": editingIssue,
  "issue comment": { ...commentingAsGh, run: pullsToo("comment") },
  "issue close": {
    blanks: "comment",
    run: settingState("close", "closed"),
    inspect: confirming("Closed issue %n (%t)", "Issue %n (%t) is already closed"),
    differs: "Gitea keeps no reason, so `stateReason` is always `COMPLETED`",
  },
  "issue reopen": {
    blanks: "comment",
    run: settingState("reopen", "open"),
    inspect: confirming("Reopened issue %n (%t)", "Issue %n (%t) is already open"),
  },
  "issue pin": { inspect: confirming("Pinned issue %n (%t)", "Issue %n (%t) is already pinned") },
  "issue unpin": { inspect: confirming("Unpinned issue %n (%t)", "Issue %n (%t) is not pinned") },
  "issue develop": {
    flags: {
      checkout: toggle("", { short: "c" }),
      worktree: noWorktree,
      branchRepo: unsupportedFlag(
        word(""),
        "--branch-repo: The branch is made in the issue's repository",
        "Use tea-axi branch create for another",
      ),
    },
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
  "issue status": issueStatus,
} satisfies Habits;
