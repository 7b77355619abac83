import {
  type Answer,
  AxiError,
  branchFlag,
  byNumber,
  distinctNames,
  type Document,
  invalid,
  type Outcome,
  type Repo,
  sameName,
  wholeNumber,
  word,
} from "../../../core/mod.ts";
import {
  type ItemChange,
  resolveChange,
  type ResolvedChange,
} from "../../../domain/items/change/change.ts";
import { createIssue } from "../../../domain/items/change/create.ts";
import { changeItems } from "../../../domain/items/change/edit.ts";
import { editFlags } from "../../../domain/items/change/flags.ts";
import { titleFlag } from "../../../domain/items/change/title.ts";
import { changeMilestone } from "../../../domain/milestones/change.ts";
import { detailFlags } from "../../../domain/milestones/flags.ts";
import { getIssue, type Issue } from "../../../gitea/items/issue.ts";
import { getItem, labelNames, loginsOf } from "../../../gitea/items/item.ts";
import { type Item, kindOf, listIssues } from "../../../gitea/items/item_list.ts";
import { allLabels, checkScopes, findLabel, repoLabels } from "../../../gitea/items/label.ts";
import { allMilestones, type Milestone, pickMilestone } from "../../../gitea/items/milestone.ts";
import { getPull } from "../../../gitea/pulls/pull.ts";
import { AS_SUB_ISSUES } from "../json/items.ts";
import { partOf, rowsOf } from "../print.ts";
import {
  AS_IT_IS,
  asDocument,
  orNotFound,
  type RestCall,
  type Routes,
  type Wire,
} from "./route.ts";
import { inputOf, namesIn, replying, textValue, through } from "./writing.ts";

const readIssue = (repo: Repo, number: number): Promise<Issue> =>
  getItem(repo, { noun: "issue", number });

const alreadyExists = (kind: string): AxiError =>
  new AxiError("CONFLICT", `Validation Failed (HTTP 422): the ${kind} already_exists`);

const nothingMore = (): Answer => ({ data: {} });

/** GitHub names a milestone by its number, which here may also be another's title. */
export async function milestoneOf(repo: Repo, given: string): Promise<Milestone> {
  if (!/^\d+$/.test(given)) return await pickMilestone(repo, given);
  const found = (await allMilestones(repo)).find(({ id }) => id === Number(given));
  return orNotFound(found, `No milestone has the number ${given}`);
}

/** As on GitHub, a label that does not exist is made. */
async function labelsToGive(
  repo: Repo,
  names: readonly string[],
): Promise<Partial<ResolvedChange>> {
  const own = names.length ? await repoLabels(repo) : [];
  const known = names.every((name) => findLabel(name, own)) ? own : await allLabels(repo);
  const addLabels = [...new Set(names.flatMap((name) => findLabel(name, known) ?? []))];
  checkScopes(addLabels);
  return { addLabels, newLabels: distinctNames(names).filter((name) => !findLabel(name, known)) };
}

const EDITED = {
  title: titleFlag,
  body: editFlags.body,
  state: editFlags.state,
  base: branchFlag(""),
};

/** The change that a body asks for. Its lists replace those of `before`, if that is given. */
async function changeIn({ context, repo, body }: RestCall, before?: Item): Promise<ItemChange> {
  const [labels, assignees] = [namesIn(body, "labels"), namesIn(body, "assignees")];
  const milestone = textValue(body.milestone, "milestone");
  const leaving = (now: string[], wanted = now): string[] =>
    now.filter((name) => !wanted.some((one) => sameName(one, name)));
  if (!/^(completed|reopened|)$/.test(String(body.state_reason ?? ""))) {
    repo.api.warn("The server keeps no reason for closing");
  }
  return {
    ...await inputOf(EDITED, body, context),
    addAssignees: assignees,
    removeAssignees: before && leaving(loginsOf(before), assignees),
    resolved: {
      ...await labelsToGive(repo, labels ?? []),
      removeLabels: before ? leaving(labelNames(before), labels) : [],
      milestone: milestone
        ? await milestoneOf(repo, milestone)
        : milestone === ""
        ? null
        : undefined,
    },
  };
}

/** Changes the item of the path. GitHub's routes for issues act on PRs too. */
export async function editing(
  call: RestCall,
  change: (before: Issue) => ItemChange | Promise<ItemChange> = (before) => changeIn(call, before),
  reply: () => unknown = () => readIssue(call.repo, call.number),
): Promise<Outcome> {
  const { context, repo, number } = call;
  const before = await readIssue(repo, number);
  const noun = kindOf(before);
  const resolve = (): Promise<Item> => (noun === "pr" ? getPull : getIssue)(repo, number);
  const subject = { noun, targets: [byNumber(number)], resolve, answer: nothingMore };
  return await replying(call, changeItems(context, await change(before), subject), reply);
}

function labelling(call: RestCall, change: Parameters<typeof editing>[1]): Promise<Outcome> {
  return editing(call, change, async () => (await readIssue(call.repo, call.number)).labels ?? []);
}

function relabelling(call: RestCall): Promise<Outcome> {
  const body = { labels: [], ...call.body };
  return labelling(call, (before) => changeIn({ ...call, body }, before));
}

async function creating(call: RestCall): Promise<Outcome> {
  const asked = await changeIn(call);
  if (!asked.title) throw invalid("title is required");
  const issue = { ...await resolveChange(call.repo, asked), title: asked.title };
  return await createIssue(call.repo, issue, asDocument);
}

/** GitHub names an issue by its id, by which Gitea has no route. */
async function issueOfId(repo: Repo, given: unknown): Promise<Item> {
  const id = wholeNumber(String(given), "The issue's id");
  const { items } = await listIssues(repo, { state: "all", type: "issues" }, {
    keep: (one) => one.id === id,
    limit: 1,
  });
  return orNotFound(items[0], `No issue of ${repo.fullName} has the id ${id}`);
}

async function linkingById(call: RestCall, verb: string): Promise<Outcome> {
  const { repo, number: parent, parts, body } = call;
  const { number: child } = await issueOfId(repo, parts[1] || (body.sub_issue_id ?? body.issue_id));
  if (body.sub_issue_id) repo.api.warn(AS_SUB_ISSUES);
  const given = { parent, child, children: child };
  return await through(call, `issue subissue ${verb}`, given, () => readIssue(repo, parent));
}

async function locking(call: RestCall, verb: string): Promise<Outcome> {
  const { repo, number, body } = call;
  const reason = textValue(body.lock_reason, "lock_reason")?.replace(/[- ]/, "_");
  const noun = kindOf(await readIssue(repo, number));
  return await through(call, `${noun} ${verb}`, { number, numbers: number, reason }, () => null);
}

async function editingMilestone(call: RestCall): Promise<Outcome> {
  const { context, repo, body } = call;
  const params = { title: word(""), ...detailFlags, state: editFlags.state };
  const { due, ...fields } = await inputOf(params, { ...body, due: body.due_on }, context);
  const wanted = { ...fields, due: body.due_on === null ? null : due };
  return await replying(call, changeMilestone(repo, await call.current(), wanted), call.current);
}

export const ITEM_WRITES: Routes = {
  "POST issues title body labels assignees milestone": creating,
  "PATCH|POST issues/{n} title body state state_reason labels assignees milestone": editing,
  "POST issues/{n}/labels labels": (call) => labelling(call, () => changeIn(call)),
  "PUT issues/{n}/labels labels": relabelling,
  "DELETE issues/{n}/labels": relabelling,
  "DELETE issues/{n}/labels/{path}": (call) =>
    labelling(call, (before) => {
      const worn = findLabel(call.parts[1], before.labels ?? []);
      return { resolved: { removeLabels: [orNotFound(worn, "The item has no such label").name] } };
    }),
  "POST issues/{n}/assignees assignees": (call) => editing(call, () => changeIn(call)),
  "DELETE issues/{n}/assignees assignees": (call) =>
    editing(call, () => ({ removeAssignees: namesIn(call.body, "assignees") })),
  "POST issues/{n}/(sub_issues|dependencies/blocked_by) sub_issue_id issue_id": (call) =>
    linkingById(call, "add"),
  "DELETE issues/{n}/(sub_issue|dependencies/blocked_by/{n}) sub_issue_id": (call) =>
    linkingById(call, "remove"),
  "PUT issues/{n}/lock lock_reason": (call) => locking(call, "lock"),
  "DELETE issues/{n}/lock": (call) => locking(call, "unlock"),
  "POST issues/{n}/comments body": AS_IT_IS,
  // Gitea's reply has no author where the text is what it was.
  "PATCH issues/comments/{n} body": (call) =>
    replying(call, call.send(), (answer) => {
      const { json } = answer as Document;
      return (json as Wire | undefined)?.user ? json : call.current();
    }),
  "DELETE issues/comments/{n}": AS_IT_IS,
  "POST issues/(comments/)?{n}/reactions content": AS_IT_IS,
  "POST pulls/comments/{n}/reactions content": ({ send, number }) =>
    send({ path: `issues/comments/${number}/reactions` }),
  "PATCH labels/{path} new_name color description": (call) => {
    const { parts: [label], body: { new_name: name, ...look }, repo } = call;
    const after = async (): Promise<unknown> =>
      findLabel(String(name ?? label), await allLabels(repo));
    return through(call, "label edit", { label, name, ...look }, after);
  },
  "DELETE labels/{path}": (call) =>
    through(call, "label delete", { label: call.parts[0] }, () => null),
  "PATCH milestones/{n} title description state due_on": editingMilestone,
  // Gitea would make one without a title, or a second of the same title.
  "POST milestones title description state due_on": async ({ repo, body, send }) => {
    if (!body.title) throw invalid("title is required");
    if (!(await allMilestones(repo)).some(({ title }) => title === body.title)) return await send();
    throw alreadyExists("milestone");
  },
  "DELETE milestones/{n}": AS_IT_IS,
  "POST labels name color description": (call) => {
    const { name, ...look } = call.body;
    return through(call, "label create", { label: name, ...look }, async (answer) => {
      if (!await partOf(answer, "create")) return rowsOf(answer)[0].entity;
      throw alreadyExists("label");
    });
  },
};
