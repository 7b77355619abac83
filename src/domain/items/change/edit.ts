import {
  AxiError,
  type Context,
  each,
  hasStatus,
  type Json,
  type Outcome,
  type Plan,
  plan,
  type Repo,
  type Write,
} from "../../../core/mod.ts";
import { counting } from "../../../gitea/comment.ts";
import { dayOf, setDue } from "../../../gitea/due.ts";
import { editIssue } from "../../../gitea/issue.ts";
import { clearsOnlyAsIssue, editItem, itemEndpoint, type ItemRef } from "../../../gitea/item.ts";
import { addLabels, isBeyondOldTea, removeLabel } from "../../../gitea/item_labels.ts";
import { createLabel, type Label, ownerOf } from "../../../gitea/label.ts";
import { commentBeside } from "../../comments/commenting.ts";
import { appending, appendTo } from "../../compat/append.ts";
import {
  ASSIGNEES,
  type Change,
  PULL_LABELS,
  type Replacement,
  replacement,
  settle,
  unmet,
} from "../../compat/list_repair.ts";
import { withNewLabels } from "../../labels/create.ts";
import { checkTriage, givenFlags, lookUpNames, type Named, type TriageInput } from "./flags.ts";
import { checkEdited, shortfall, type Triaged } from "./verify.ts";

const REFUSED_WHOLE = [401, 403, 404, 423, 429];

/** What one noun adds to the edit of one target. */
export interface Extra {
  /** More fields for the PATCH. */
  fields?: Readonly<Record<string, Json | undefined>>;
  /** More writes, sent after it. */
  writes?: readonly (Write | undefined)[];
}

export interface Edited<T> {
  before: T;
  /** As it is after all but the extra writes. */
  after: T;
  /** The replies to the extra writes. */
  replies: unknown[];
}

/** How one noun takes part in `triage`. */
export interface Subject<K, T> {
  noun: ItemRef["noun"];
  /** The block of the answer for several targets. */
  block: string;
  targets: readonly K[];
  /** Reads `issues/N` or `pulls/N`. */
  read(target: K): Promise<T>;
  /** Given only where the verb's own flags ask for a change. It may refuse by throwing. */
  extra?(before: T): Extra | Promise<Extra>;
  /** Judges the extra parts, and answers. */
  answer(edited: Edited<T>): Outcome | Promise<Outcome>;
}

function changed<V>(wanted: V, now: V): V | undefined {
  return wanted === now ? undefined : wanted;
}

/** The writes that change an item's labels, and the lists that its PATCH must replace. */
function listChanges(repo: Repo, thread: ItemRef, before: Triaged, named: Named): {
  removals: Write[];
  addition?: Write<Label[] | null>;
  lists: Change[];
} {
  const worn = before.labels ?? [];
  const leaving = worn.filter(({ name }) => named.removeLabels.includes(name));
  const coming = named.addLabels.filter(({ id }) => !worn.some((label) => label.id === id));
  const assignees = { list: ASSIGNEES, add: named.addAssignees, remove: named.removeAssignees };
  const lists = unmet(before, assignees).length ? [assignees] : [];
  // A PR's PATCH takes its whole list of labels, which tea 0.12 can send whatever they are.
  if (thread.noun === "pr" && coming.some(isBeyondOldTea)) {
    const [add, remove] = [coming, leaving].map((labels) => labels.map(({ id }) => String(id)));
    return { removals: [], lists: [...lists, { list: PULL_LABELS, add, remove }] };
  }
  return {
    removals: leaving.map((label) => removeLabel(repo, thread, label)),
    addition: coming.length ? addLabels(repo, thread, coming, before.html_url) : undefined,
    lists,
  };
}

async function editOne<K, T extends Triaged>(
  context: Context,
  input: TriageInput,
  subject: Subject<K, T>,
  named: Named,
  before: T,
  started: number,
): Promise<Plan> {
  const { repo, dryRun, host } = context;
  const thread = { noun: subject.noun, number: before.number };
  const reread = (): Promise<T> => repo.get(itemEndpoint(thread));
  const { removals, addition, lists } = listChanges(repo, thread, before, named);
  const [extra, replacements] = await Promise.all([
    subject.extra?.(before),
    Promise.all(lists.map((change) => replacement(context, thread, change, started))),
  ]);
  const asked = Object.entries({
    title: changed(input.title, before.title),
    body: changed(input.body, before.body),
    milestone: changed(input.removeMilestone ? 0 : named.milestone?.id, before.milestone?.id ?? 0),
    state: changed(input.state, before.state),
    ...Object.fromEntries(replacements.flatMap((job) => Object.entries(job.fields))),
    ...extra?.fields,
  }).filter(([, value]) => value !== undefined);
  const cleared = asked.filter((entry) => clearsOnlyAsIssue(thread, entry));
  const fields = asked.filter((entry) => !cleared.includes(entry));
  const clearing = cleared.length
    ? editIssue(
      repo,
      before.number,
      Object.fromEntries(cleared),
      `remove the ${cleared.map(([key]) => key).join(" and ")} of #${before.number}`,
    )
    : undefined;
  const patch = fields.length
    ? editItem<T>(repo, thread, Object.fromEntries(fields), `edit #${before.number}`)
    : undefined;
  const day = changed(input.removeDue ? null : input.due, dayOf(before.due_date) ?? null);
  const due = day === undefined ? undefined : setDue(repo, thread, day);
  const more = extra?.writes ?? [];
  // The PATCH follows the rest, so that its reply shows it all.
  const edits = [...removals, addition, due, clearing, patch, ...more];
  const isChange = edits.some(Boolean) || Boolean(input.appendBody);
  const isOnlyComment = !extra && givenFlags(input).length === 1;
  const remark = await commentBeside(repo, thread, input.comment, isChange || isOnlyComment);
  const writes = [
    ...edits,
    remark,
    dryRun && input.appendBody ? appendTo(repo, thread, before.body, input.appendBody) : undefined,
  ];

  async function judge(all: unknown[]): Promise<Outcome> {
    const reply = <R>(write: Write<R> | undefined): R | undefined =>
      write && all[writes.indexOf(write)] as R;
    const kept = (before.labels ?? []).filter(({ name }) => !named.removeLabels.includes(name));
    const labels = addition ? reply(addition) : kept;
    const { due_date } = reply(due) ?? before;
    const known = reply(patch) ?? (labels && !clearing && { ...before, labels, due_date });
    const after = known ? counting(known, reply(remark)) : await reread();

    function finish(item: T, [job, ...rest]: readonly Replacement[]): Outcome | Promise<Outcome> {
      if (job) return settle(context, thread, job, item, (now) => finish(now, rest));
      checkEdited(item, input, named);
      const answer = (now: T): Outcome | Promise<Outcome> =>
        subject.answer({ before, after: now, replies: more.map(reply) });
      const since = writes.some(Boolean) ? host.now() : started;
      return input.appendBody
        ? appending(context, thread, input.appendBody, since, answer)
        : answer(item);
    }
    return await finish(after, replacements);
  }

  return plan(writes, judge, async (error, write) => {
    // Gitea applies a PATCH field by field, and keeps those before the one that it refuses.
    const { code, message, help, failure } = error;
    const isSplit = write === patch && fields.length > 1 &&
      !hasStatus(error, ...REFUSED_WHOLE);
    const lacks = isSplit &&
      await reread().then((item) => shortfall(item, input, named), () => undefined);
    throw lacks ? new AxiError(code, `${message}. Not applied: ${lacks}`, help, failure) : error;
  });
}

/** The whole of `edit`, for issues and PRs alike. Names are looked up beside the targets' reads. */
export async function triage<K extends string | number, T extends Triaged>(
  context: Context,
  input: TriageInput,
  subject: Subject<K, T>,
): Promise<Outcome> {
  checkTriage(input, subject.extra !== undefined);
  const { repo, host, dryRun } = context;
  const started = host.now();
  const found = Promise.allSettled(subject.targets.map((target) => subject.read(target)))
    .then((results) =>
      results.flatMap((result) => result.status === "fulfilled" ? [result.value] : [])
    );
  const named = await lookUpNames(repo, input, found);
  const newLabels = (await found).length ? named.newLabels : [];
  const editAll = (made: readonly Label[], first: Write[] = []): Outcome =>
    each(subject.block, subject.targets, async (target) => {
      const all = { ...named, addLabels: [...named.addLabels, ...made] };
      const edit = await editOne(context, input, subject, all, await subject.read(target), started);
      return { ...edit, writes: [...first.splice(0), ...edit.writes] };
    });
  if (!dryRun) return withNewLabels(repo, newLabels, editAll);
  // A dry run shows only a job's first plan, and a label that is yet to be made has no id.
  return editAll(
    newLabels.map((name) => ({ id: 0, name, url: "" }) as Label),
    newLabels.map((name) => createLabel(ownerOf(repo), { name })),
  );
}
