import {
  AxiError,
  type Context,
  fold,
  ifVisible,
  type Json,
  type Outcome,
  plan,
  type Repo,
  textOf,
} from "../../core/mod.ts";
import {
  checkItem,
  clearsOnlyAsIssue,
  editItem,
  getItem,
  itemEndpoint,
  type ItemRef,
  loginsOf,
  type Metadata,
} from "../../gitea/items/item.ts";
import type { Item } from "../../gitea/items/item_list.ts";
import { timeline, type TimelineEvent } from "../../gitea/items/timeline.ts";
import { backOff, waitUntilStable } from "./contention.ts";

// Gitea 1.25's PATCH replaces a whole list, so it undoes any change made since the list was read.
// The timeline shows that afterwards, and the call that sees it puts the change back. Gitea 1.27
// has routes that add and remove one assignee, and tea 0.15 sends a PR's labels.

/** A member who was added longer ago than this is in the list of every writer now at work. */
const SETTLED_MS = 30_000;
const ATTEMPTS = 20;

/** The events of one PATCH lie no further apart than this. */
const ONE_WRITE_MS = 5000;

type Members = readonly string[];

/** A list that a PATCH replaces. */
export interface ReplacedList {
  /** What a member is called in a message. */
  kind: string;
  of(item: Metadata): Members;
  /** The change that an event makes to this list, if any. */
  changeIn(event: TimelineEvent): { member: string; removed: boolean } | undefined;
  fields(members: Members): Record<string, Json>;
}

/** Logins in lower case, since a token that may not look one up has it only as it was typed. */
export const ASSIGNEES: ReplacedList = {
  kind: "assignee",
  of: (item) => loginsOf(item).map(fold),
  changeIn: ({ type, assignee, removed_assignee }) =>
    type === "assignees" && assignee
      ? { member: fold(assignee.login), removed: removed_assignee }
      : undefined,
  // One name fits the flat field, which every tea can send. An empty one removes all.
  fields: (logins): Record<string, Json> =>
    logins.length > 1 ? { assignees: logins } : { assignee: logins[0] ?? "" },
};

/** A PR's labels, by id. */
export const PULL_LABELS: ReplacedList = {
  kind: "label",
  of: ({ labels }) => labels?.map(({ id }) => String(id)) ?? [],
  changeIn: ({ type, label, body }) =>
    type === "label" && label ? { member: String(label.id), removed: body !== "1" } : undefined,
  fields: (ids) => ({ labels: ids.map(Number) }),
};

export interface ListChange {
  list: ReplacedList;
  add: Members;
  remove: Members;
  /** Those of `remove` that cannot be in the list beside one of `add`. */
  displaced?: Members;
}

/** A change that is ready to send, with what is needed to see later what else it changed. */
export interface Replacement extends ListChange {
  read: Members;
  fields: Record<string, Json>;
  since: Date;
  /** When the read began, by our own clock. */
  started: number;
  isNew(event: TimelineEvent): boolean;
}

/** The members for which the item is not as the change wants it. */
export function unmet(item: Metadata, { list, add, remove }: ListChange): Members {
  const members = list.of(item);
  return [
    ...add.filter((one) => !members.includes(one)),
    ...remove.filter((one) => members.includes(one)),
  ];
}

const union = (a: Members, b: Members): Members => [...new Set([...a, ...b])];

/** A token may change a PR's lists without the scope that shows their history. */
function eventsSince(repo: Repo, ref: ItemRef, since: Date): Promise<TimelineEvent[] | undefined> {
  const part = "whether another call made a change at the same time";
  return ifVisible(repo.api, part, timeline(repo, ref.number, since));
}

export async function replacement(
  { repo, dryRun }: Context,
  ref: ItemRef,
  change: ListChange,
  started: number,
): Promise<Replacement> {
  // The reply may be a shared one from earlier in the call, so its own date counts.
  const reply = await repo.raw(itemEndpoint(ref));
  const item = JSON.parse(textOf(reply.body)) as Item;
  const updated = Date.parse(item.updated_at);
  const now = Date.parse(reply.headers.get("date") ?? "") || updated;
  const since = new Date(now - SETTLED_MS);
  // Times go in whole seconds, so after a recent change only ids tell old events from new.
  const old = now - updated <= 2000 ? await eventsSince(repo, ref, since) : undefined;
  const isNew = (event: TimelineEvent): boolean =>
    old ? !old.some(({ id }) => id === event.id) : Date.parse(event.created_at) > updated;
  const read = change.list.of(item);
  const all = union(read, change.add);
  // A removal beside an addition looks like an accident, so a member who may be new goes next.
  const addsFirst = !dryRun && all.length > new Set(read).size && now - updated < SETTLED_MS;
  const leaving = addsFirst ? change.displaced ?? [] : change.remove;
  const sent = all.filter((one) => !leaving.includes(one));
  return { ...change, read, fields: change.list.fields(sent), since, started, isNew };
}

interface Findings {
  /** Whether the list has changed at all since it was read. */
  moved: boolean;
  /** Whom the write may have removed, or put back, and so undone another call's change. */
  lost: Members;
  revived: Members;
  /** Who was added lately. Another call may take their removal for an accident, and restore them. */
  unsettled: Members;
}

interface MemberChange {
  member: string;
  removed: boolean;
  /** Whether it came after the list was read. */
  isNew: boolean;
  by: number | undefined;
  time: number;
}

/**
 * Whether a removal was meant. A call that drops a member by accident adds its own in the same
 * write, so it was meant if no such addition follows, and nothing has needed repair.
 */
function wasMeant(
  { read, add }: Replacement,
  changes: readonly MemberChange[],
  who: string,
): boolean {
  const hadRepair = changes.some(({ member, removed, isNew }, at) =>
    !removed && !isNew && changes.slice(0, at).some((one) => one.removed && one.member === member)
  );
  // Gitea records a PATCH as its removals, and then its additions.
  const at = changes.findIndex(({ member, removed, isNew }) => member === who && removed && isNew);
  const order = changes.slice(at).filter(({ by, time }) =>
    by === changes[at].by && time - changes[at].time <= ONE_WRITE_MS
  ).map(({ member, removed }) =>
    removed ? "-" : read.includes(member) || add.includes(member) ? "+" : "?"
  );
  return !hadRepair && /^-*\+*$/.test(order.join(""));
}

function findings(job: Replacement, events: readonly TimelineEvent[], isAdding: boolean): Findings {
  const changes = events.flatMap((event) => {
    const change = job.list.changeIn(event);
    const [by, time] = [event.user?.id, Date.parse(event.created_at)];
    return change ? [{ ...change, isNew: job.isNew(event), by, time }] : [];
  });
  const first = (one: string): MemberChange => changes.find(({ member }) => member === one)!;
  const removed = changes.flatMap(({ member, removed, isNew }) => removed && isNew ? member : [])
    .filter((one) => !job.add.includes(one) && !job.remove.includes(one));
  // Every writer knew of a settled member, so its removal was meant.
  const wasSettled = (one: string): boolean => first(one).removed && first(one).isNew;

  // Calls that only remove would otherwise keep restoring each other's members.
  const mayBeLost = (one: string): boolean => isAdding || first(one).isNew;
  return {
    moved: changes.some(({ isNew }) => isNew),
    lost: removed.filter((one) => !job.read.includes(one) && !wasSettled(one) && mayBeLost(one)),
    revived: removed.filter((one) =>
      job.read.includes(one) && (wasSettled(one) || wasMeant(job, changes, one))
    ),
    unsettled: changes.filter((change) => !change.removed).map(({ member }) => member),
  };
}

/** After the write whose reply is `after`: mends what it undid, and goes on with the item as it then is. */
export function settle<T extends Metadata>(
  context: Context,
  ref: ItemRef,
  asked: Replacement,
  after: T,
  then: (item: T) => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  const { repo, host } = context;
  const { list } = asked;

  async function check(job: Replacement, written: T, attempt: number): Promise<Outcome> {
    const span = host.now() - job.started;
    const events = await eventsSince(repo, ref, job.since);
    const { moved, lost, revived, unsettled } = findings(job, events ?? [], asked.add.length > 0);
    // Without write access Gitea drops the change, which leaves no event.
    const isUnchanged = events ? !moved : list.of(written).join() === job.read.join();
    if (isUnchanged) return await then(written);
    let change: ListChange = {
      ...asked,
      add: union(job.add, lost),
      remove: union(job.remove, revived),
    };
    const recent = asked.remove.filter((one) => unsettled.includes(one));
    const part = (item: T): string => list.of(item).toSorted().join();
    const holds = (item: T): boolean => !recent.some((one) => list.of(item).includes(one));

    for (let item = written, started = 0;;) {
      if (!unmet(item, change).length) {
        if (recent.length) item = await waitUntilStable(context, ref, span, item, { part, holds });
        if (holds(item)) return await then(item);
        change = { list, add: [], remove: asked.remove };
      } else if (started) return await mend(change, item, started, attempt + 1);
      await backOff(context, span, attempt);
      started = host.now();
      item = await getItem<T>(repo, ref);
    }
  }

  async function mend(
    change: ListChange,
    seen: T,
    started: number,
    attempt: number,
  ): Promise<Outcome> {
    if (attempt > ATTEMPTS) {
      const wrong = `${list.kind} ${unmet(seen, change).join(", ")}`;
      const message = `#${ref.number} was edited, but other writers keep changing ${wrong}`;
      throw new AxiError("CONFLICT", message, [checkItem(ref)]);
    }
    const job = await replacement(context, ref, change, started);
    const asIssue = Object.entries(job.fields).some((entry) => clearsOnlyAsIssue(ref, entry));
    const what = `restore the ${list.kind}s of #${ref.number}`;
    const write = editItem<T>(repo, asIssue ? { ...ref, noun: "issue" } : ref, job.fields, what);
    return plan(
      [write],
      async ([now]) => check(job, asIssue ? await getItem(repo, ref) : now, attempt),
    );
  }

  return check(asked, after, 1);
}
