import {
  asAxiError,
  AxiError,
  type Context,
  each,
  fold,
  hasStatus,
  hint,
  note,
  type Outcome,
  type Plan,
  plan,
  type Reference,
  type Repo,
  type RequestWrite,
  unlessForbidden,
  type Write,
} from "../../../core/mod.ts";
import { isBeyondOldTea } from "../../../gitea/compat/old_tea.ts";
import { counting } from "../../../gitea/items/comment.ts";
import { blockers } from "../../../gitea/items/dependency.ts";
import { dayOf } from "../../../gitea/items/due.ts";
import {
  addLabels,
  changeAssignees,
  clearsOnlyAsIssue,
  editItem,
  getItem,
  hasAssigneeRoutes,
  type ItemRef,
  type Metadata,
  removeLabel,
  setDue,
  wears,
} from "../../../gitea/items/item.ts";
import { homeName, isPull, type Item } from "../../../gitea/items/item_list.ts";
import { type Label, scopeOfLabel } from "../../../gitea/items/label.ts";
import { reference } from "../../../gitea/items/timeline.ts";
import { listReviews, namesOf, type Review } from "../../../gitea/pulls/review.ts";
import { commentBeside } from "../../comments/commenting.ts";
import {
  ASSIGNEES,
  type ListChange,
  PULL_LABELS,
  type Replacement,
  replacement,
  settle,
  unmet,
} from "../../compat/list_repair.ts";
import { withoutNamesakes } from "../../compat/namesakes.ts";
import { unmadeLabel, withNewLabels } from "../../labels/create.ts";
import { isBranchGone } from "../../pulls/head_branch.ts";
import type { ItemKind } from "../query/query.ts";
import { type ItemChange, resolveChange, type ResolvedChange } from "./change.ts";
import { askedParts } from "./flags.ts";
import { checkBase, pullWrites, whyNoBase } from "./pull_writes.ts";
import { rewriteBody, rewriteOf, rewriting } from "./rewrite.ts";
import { titleAfter } from "./title.ts";
import { partsOfChange, shortfall, verifyChange } from "./verify.ts";

/** How often a parent that waits for its sub-issues is tried again while no other item finishes. */
const IDLE_RETRIES = 5;

/** What became of one item. */
export interface Changed<T> {
  before: T;
  after: T;
  /** Whether it was as asked already, a comment aside. */
  already: boolean;
}

/** The items of one call to `changeItems`, and what is said of each. */
export interface Subject<K, T> {
  noun: ItemKind;
  /** With none, `resolve` gets undefined. */
  targets: readonly K[];
  resolve(target: K): Promise<T>;
  /** Whether an item must wait until another of the call has been changed. */
  follows?(item: T, other: T): boolean;
  /**
   * A write to send after the change, such as the deletion of a branch. `all` are the call's items,
   * and `planned` those whose change has not been refused so far.
   */
  alsoWrite?(before: T, all: readonly T[], planned: readonly T[]): Promise<Write | undefined>;
  answer(changed: Changed<T>, more: Write | undefined): Outcome | Promise<Outcome>;
}

/** One call's change of its items. */
interface ChangeJob<T> {
  context: Context;
  subject: Omit<Subject<unknown, T>, "resolve">;
  change: ResolvedChange;
  /** Whether a comment is all that was asked for. */
  isOnlyComment: boolean;
  /** All its items, as they were before it. */
  items: readonly T[];
  /** Those whose writes have been planned. */
  planned: T[];
  /** How many of them have had their writes. */
  finished: number;
  /** When its reads began. */
  started: number;
}

function changed<V>(wanted: V, now: V): V | undefined {
  return wanted === now ? undefined : wanted;
}

/** The writes that change an item's assignees, or else the list that its PATCH must replace. */
async function assigneeChanges(
  repo: Repo,
  ref: ItemRef,
  before: Item,
  { addAssignees: add, removeAssignees: remove }: ResolvedChange,
): Promise<{ assigning?: Write<Metadata>[]; list?: ListChange }> {
  const list = { list: ASSIGNEES, add: add.map(fold), remove: remove.map(fold) };
  const wrong = unmet(before, list);
  if (!wrong.length) return {};
  if (!await hasAssigneeRoutes(repo, before)) return { list };
  const assigning = (["add", "remove"] as const).flatMap((how) => {
    const logins = list[how].filter((login) => wrong.includes(login));
    return logins.length ? [changeAssignees(repo, ref, how, logins)] : [];
  });
  return { assigning };
}

/** The writes that change an item's labels, or else the list that its PATCH must replace. */
function labelChanges(repo: Repo, ref: ItemRef, before: Item, change: ResolvedChange): {
  removals: Write[];
  addition?: RequestWrite<Label[] | null>;
  list?: ListChange;
} {
  const worn = before.labels ?? [];
  const leaving = worn.filter(({ name }) => change.removeLabels.includes(name));
  const coming = change.addLabels.filter((label) => !wears(before, label));
  // A PR's PATCH takes its whole list of labels, which tea 0.12 can send whatever they are.
  if (ref.noun === "pr" && coming.some(isBeyondOldTea)) {
    // Of two labels of one exclusive scope Gitea would keep the last by name, not the new one.
    const scopes = coming.flatMap((label) => scopeOfLabel(label) ?? []);
    const rivals = worn.filter((label) => scopes.some((scope) => scope === scopeOfLabel(label)));
    const [add, remove, displaced] = [coming, [...leaving, ...rivals], rivals]
      .map((labels) => labels.map(({ id }) => String(id)));
    return { removals: [], list: { list: PULL_LABELS, add, remove, displaced } };
  }
  return {
    removals: leaving.map((label) => removeLabel(repo, ref, label)),
    addition: coming.length ? addLabels(repo, ref, coming, before) : undefined,
  };
}

/** A PATCH goes by the name of the verb whose whole work it is. */
function describePatch(
  { state, draft }: ResolvedChange,
  keys: readonly string[],
  number: number,
): string {
  if (keys.join() === "state") return `${state === "open" ? "reopen" : "close"} #${number}`;
  return draft === undefined
    ? `edit #${number}`
    : `mark #${number} as ${draft ? "a draft" : "ready"}`;
}

/**
 * Waits for blockers that this very call closes, and otherwise names them. `tries` has how many
 * items were finished at each earlier try.
 */
async function whenUnblocked<T extends Item>(
  job: ChangeJob<T>,
  item: T,
  tries: readonly number[],
): Promise<Outcome> {
  const ref = { noun: job.subject.noun, number: item.number };
  const { repo, pause } = job.context;
  const { outside, error } = await blocking(job, item);
  const { finished } = job;
  const idle = tries.filter((count) => count === finished).length;
  if (idle >= IDLE_RETRIES || (outside ?? job.items.length === 1)) throw error;
  await pause(100 * (idle + 1));
  return await changeOne(job, await getItem<T>(repo, ref), [...tries, finished]);
}

/** Whether an open blocker is not among the items of this call, if that can be seen, and the error. */
async function blocking<T extends Item>(
  { context, subject: { noun }, items }: ChangeJob<T>,
  item: T,
): Promise<{ outside: boolean | undefined; error: AxiError }> {
  const open = (await unlessForbidden(blockers(context.repo, item.number), undefined))
    ?.filter(({ state }) => state !== "closed").map((issue) => reference(issue, homeName(item)!));
  const list = hint(["issue", "subissue", "list", item.number], "to see them");
  const names = open?.join(", ") ?? "an issue or a PR, which the token may not look up";
  const message = `#${item.number} cannot close while it is blocked by ${names}`;
  return {
    outside: open?.some((one) => !items.some(({ number }) => one === `#${number}`)),
    error: new AxiError("CONFLICT", message, noun === "issue" ? [list] : []),
  };
}

async function changeOne<T extends Item>(
  job: ChangeJob<T>,
  before: T,
  tries: readonly number[] = [],
): Promise<Plan> {
  const { context, subject, started } = job;
  const { repo, host } = context;
  const change = { ...job.change, title: titleAfter(job.change, before) };
  const ref = { noun: subject.noun, number: before.number };
  const rewrite = await rewriteOf(change, before.body);
  const { removals, addition, list: ofLabels } = labelChanges(repo, ref, before, change);
  const { assigning = [], list: ofAssignees } = await assigneeChanges(repo, ref, before, change);
  const lists = [ofAssignees, ofLabels].filter((list) => list !== undefined);
  const [requests, more, replacements] = await Promise.all([
    isPull(before) ? pullWrites(repo, before, change, job.items.filter((one) => isPull(one))) : [],
    subject.alsoWrite?.(before, job.items, job.planned),
    Promise.all(lists.map((one) => replacement(context, ref, one, started))),
  ]);
  const milestone = change.milestone === null ? 0 : change.milestone?.id;
  const asked = Object.entries({
    title: changed(change.title, before.title),
    body: changed(change.body, before.body),
    milestone: changed(milestone, before.milestone?.id ?? 0),
    state: changed(change.state, before.state),
    base: isPull(before) ? changed(change.base, before.base.label) : undefined,
    ...Object.fromEntries(replacements.flatMap(({ fields }) => Object.entries(fields))),
  }).filter(([, value]) => value !== undefined);
  const cleared = Object.fromEntries(asked.filter((entry) => clearsOnlyAsIssue(ref, entry)));
  const fields = Object.fromEntries(asked.filter(([key]) => !(key in cleared)));
  const [clearedKeys, keys] = [cleared, fields].map(Object.keys);
  const what = `remove the ${clearedKeys.join(" and ")} of #${ref.number}`;
  const clearing = clearedKeys.length
    ? editItem(repo, { ...ref, noun: "issue" }, cleared, what)
    : undefined;
  const patch = keys.length
    ? editItem<T>(repo, ref, fields, describePatch(change, keys, ref.number))
    : undefined;
  const day = changed(change.due, dayOf(before.due_date) ?? null);
  const due = day === undefined ? undefined : setDue(repo, ref, day);
  // The PATCH follows the rest, so that its reply shows it all. Reviewers are asked while it is open.
  const rest = change.state === "closed" ? [...requests, patch] : [patch, ...requests];
  const writes = [...removals, addition, ...assigning, due, clearing, ...rest];
  const already = !writes.some(Boolean) && !rewrite && !tries.length;
  const remark = await commentBeside(repo, ref, change.comment, !already || job.isOnlyComment);
  const last = [remark, more].filter((write) => write !== undefined);
  job.planned.push(before);
  const reviewers = [change.addReviewers, change.removeReviewers].flatMap(namesOf);
  const readReviews = (): Promise<Review[]> | undefined =>
    reviewers.length ? listReviews(repo, ref.number) : undefined;

  /** The comment speaks of the change, so it waits until that is known to be made. */
  function conclude(item: T): Outcome {
    // Only JSON and `-q` show the time of the last change, which no other reply has.
    const isStale = context.uncut &&
      (last.length || !rewrite && writes.findLast(Boolean) !== patch);
    const answer = async (after: T): Promise<Outcome> =>
      subject.answer({ before, after: isStale ? await getItem(repo, ref) : after, already }, more);
    return plan(
      [remark, more],
      ([posted]) => answer(counting(item, posted)),
      async (error, write) => {
        if (write !== more || !await isBranchGone(repo, ref.number, error)) throw error;
        return await answer(item);
      },
    );
  }

  async function judge(all: unknown[]): Promise<Outcome> {
    job.finished++;
    const reply = <R>(write: Write<R> | undefined): R | undefined =>
      write && all[writes.indexOf(write)] as R;
    const kept = (before.labels ?? []).filter(({ name }) => !change.removeLabels.includes(name));
    const labels = addition ? reply(addition) : kept;
    const { due_date } = reply(due) ?? before;
    const { assignees } = reply(assigning.at(-1)) ?? before;
    const known = reply(patch) ??
      (labels && !clearing && { ...before, labels, assignees, due_date });
    const [after, reviews] = await Promise.all([known || getItem<T>(repo, ref), readReviews()]);

    function finish(item: T, [next, ...rest]: readonly Replacement[]): Outcome | Promise<Outcome> {
      if (next) return settle(context, ref, next, item, (now) => finish(now, rest));
      verifyChange(item, { ...change, reviews }, before);
      const since = writes.some(Boolean) ? host.now() : started;
      return rewrite ? rewriting(context, ref, rewrite, since, conclude) : conclude(item);
    }
    const added = change.addLabels.filter((label) => !wears(before, label));
    return await withoutNamesakes(repo, ref, after, added, (now) => finish(now, replacements));
  }

  async function refused(error: AxiError, write: Write): Promise<Outcome> {
    // Gitea refuses what has just been done: a state by another call, and a base by its own retarget
    // of a PR that reopens.
    const mayBeDone = fields.base ? hasStatus(error, 409) : fields.state && hasStatus(error, 500);
    const now = write === patch && mayBeDone && await getItem<T>(repo, ref).catch(() => undefined);
    if (
      now &&
      (isPull(now) && fields.base ? now.base.label === fields.base : now.state === fields.state)
    ) {
      return await changeOne(job, now, [...tries, job.finished]);
    }
    // Gitea applies the parts of these one by one, and keeps those before the one that it refuses.
    const isSplit = [patch, ...requests].includes(write) && !hasStatus(error, 401, 429) &&
      partsOfChange(before, change).length > 1;
    const cause = write === patch && hasStatus(error, 412) && fields.state
      ? await whenUnblocked(job, before, tries).catch((thrown: AxiError) => thrown)
      : write === patch && fields.base && isPull(before)
      ? await whyNoBase(repo, before, change.base!, error)
      : error;
    if (!(cause instanceof AxiError)) return cause;
    const lacks = isSplit && await Promise.all([getItem<T>(repo, ref), readReviews()])
      .then(([item, reviews]) => shortfall(item, { ...change, reviews }), () => undefined);
    const message = lacks ? `${cause.message}. Not applied: ${lacks}` : cause.message;
    // A token that may not read who can be assigned learns it only from this bare 500.
    const why = write === patch && hasStatus(error, 500) && ofAssignees?.add.length
      ? [note("An assignee must have access to the repository")]
      : [];
    throw new AxiError(cause.code, message, [...cause.help, ...why], cause.failure);
  }

  async function foresee(): Promise<AxiError | undefined> {
    const found = fields.state === "closed" ? await blocking(job, before) : undefined;
    return found?.outside ? found.error : undefined;
  }

  const later = rewrite && [rewriteBody(repo, ref, before, rewrite)];
  return { writes, judge, refused, foresee, later, last };
}

/** Whether nothing that is known beforehand refuses this item's change. */
async function mayChange<T extends Item>(job: ChangeJob<T>, item: T): Promise<boolean> {
  try {
    const { writes, later = [], last = [] } = await changeOne(job, item);
    const requests = [...writes, ...later, ...last].filter((write) =>
      write !== undefined && "method" in write
    );
    return (await Promise.all(requests.map(job.context.api.canSend))).every(Boolean);
  } catch (thrown) {
    return !["VALIDATION_ERROR", "CONFLICT"].includes(asAxiError(thrown).code);
  }
}

/** By each item's number, the length of the longest chain of others that it follows. */
function stagesOf<T extends Item>(
  items: readonly T[],
  follows: Subject<unknown, T>["follows"],
): Map<unknown, number> {
  const stages = new Map<unknown, number>();
  function stage(item: T): number {
    if (!stages.has(item.number)) {
      // This first value ends a circle.
      stages.set(item.number, 0);
      const before = items.filter((other) => follows?.(item, other));
      stages.set(item.number, Math.max(-1, ...before.map(stage)) + 1);
    }
    return stages.get(item.number)!;
  }
  items.forEach(stage);
  return stages;
}

/**
 * Brings issues or PRs to the state that a change describes. `edit`, `close`, `reopen` and `ready`
 * all go through here. Names are looked up beside the reads of the targets.
 */
export async function changeItems<K extends Reference, T extends Item>(
  context: Context,
  asked: ItemChange,
  subject: Subject<K, T>,
): Promise<Outcome> {
  const { repo, host } = context;
  const started = host.now();
  const targets = subject.targets.length ? subject.targets : [undefined as unknown as K];
  const resolving = Promise.allSettled(targets.map(subject.resolve));
  const found = resolving.then((all) => all.flatMap((one) => "value" in one ? [one.value] : []));
  const [resolved] = await Promise.all([
    resolveChange(repo, asked, found),
    checkBase(repo, asked.base),
  ]);
  const items = await found;
  // Two spellings of one branch name one PR, which must not get its comment twice.
  const named = (await resolving).map((one) => one.status === "fulfilled" ? one.value.number : one);
  const distinct = subject.targets.filter((_, at) => named.indexOf(named[at]) === at);
  const isOnlyComment = askedParts(asked).join() === "comment";
  const jobWith = (made: readonly Label[]): ChangeJob<T> => {
    const change = { ...resolved, addLabels: [...resolved.addLabels, ...made] };
    return { context, subject, change, isOnlyComment, items, planned: [], finished: 0, started };
  };
  // A label is made only if some item can take the change.
  const trial = jobWith(resolved.newLabels.map(unmadeLabel));
  const takers = resolved.newLabels.length ? items : [];
  const isTaken = (await Promise.all(takers.map((item) => mayChange(trial, item)))).some(Boolean);
  return withNewLabels(repo, isTaken ? resolved.newLabels : [], (made) => {
    const job = jobWith(made);
    const run = async (target: K): Promise<Plan> => changeOne(job, await subject.resolve(target));
    const block = subject.noun === "pr" ? "pull_requests" : "issues";
    if (!distinct.length) return run(targets[0]);
    const stages = stagesOf(items, subject.follows);
    const byLabel = new Map(targets.map(({ label }, at) => [label, stages.get(named[at])]));
    const batch = each(block, distinct, run);
    return { ...batch, stages: batch.jobs.map(({ target }) => byLabel.get(target) ?? 0) };
  });
}
