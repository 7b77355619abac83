import { type Api, fold, ifVisible, parseHead, sameName } from "../../../core/mod.ts";
import { labelNames, loginsOf } from "../../../gitea/items/item.ts";
import {
  asPull,
  homeOfItem,
  isDraft,
  isPull,
  type Item,
  unlessHidden,
} from "../../../gitea/items/item_list.ts";
import { splitLabels, visibleLabels } from "../../../gitea/items/label.ts";
import {
  isFromHead,
  mayAwaitTeam,
  type Pull,
  reviewsOf,
  stateOf,
} from "../../../gitea/pulls/pull.ts";
import { awaited, type Review } from "../../../gitea/pulls/review.ts";
import { isInTeam, isMe } from "../../../gitea/user.ts";
import type { ResolvedQuery } from "./names.ts";
import { type Reach, timeOf, type TimeRange } from "./query.ts";
import { hasPart } from "./words.ts";

// What each filter means. The server's parameters only narrow what is read.

export type Test = (item: Item) => boolean | Promise<boolean>;

const EMPTY = {
  label: ({ labels }: Item): boolean => !labels?.length,
  assignee: ({ assignees }: Item): boolean => !assignees?.length,
  milestone: ({ milestone }: Item): boolean => !milestone,
};

function wearsAny(item: Item, names: readonly string[]): boolean {
  return labelNames(item).some((own) => names.some((name) => sameName(own, name)));
}

function isWithin(item: Item, { clock, from = -Infinity, to = Infinity }: TimeRange): boolean {
  const time = timeOf(item, clock);
  return time >= Math.floor(from / 1000) * 1000 && time <= to;
}

async function asks(api: Api, { user, team }: Review, login: string): Promise<boolean> {
  if (!team) return sameName(user?.login ?? "", login);
  const part = `the members of the team ${team.name}`;
  return await ifVisible(api, part, isInTeam(api, team.id, login)) ?? false;
}

/** Makes a request only for a PR that has, or had, the reviewer or a team among its own. */
async function awaitsReview(api: Api, pull: Pull, reviewer: string): Promise<boolean> {
  // Nobody can review their own PR, although their team may have been asked.
  if (sameName(pull.user.login, reviewer)) return false;
  const repo = homeOfItem(api, pull);
  const isNamed = pull.requested_reviewers?.some((user) => user && sameName(user.login, reviewer));
  if (!isNamed && !await mayAwaitTeam(repo, pull)) return false;
  const open = awaited(await reviewsOf(repo, pull));
  return (await Promise.all(open.map((review) => asks(api, review, reviewer)))).includes(true);
}

/** Reads a repository's labels only for an item that wears some part of the values. */
async function fitsUndivided(
  api: Api,
  item: Item,
  { wanted, unwanted }: NonNullable<ResolvedQuery["undivided"]>,
): Promise<boolean> {
  const isPart = (name: string): boolean =>
    fold([...wanted, ...unwanted].join()).includes(fold(name));
  const read = labelNames(item).some(isPart)
    ? await unlessHidden(api, item, "every label", visibleLabels(homeOfItem(api, item)))
    : undefined;
  const known = [...read?.labels ?? [], ...item.labels ?? []];
  const [needed, barred] = [wanted, unwanted].map((values) => splitLabels(values, known));
  return needed.every((name) => wearsAny(item, [name])) && !wearsAny(item, barred);
}

/** Of many repositories, one whose PRs cannot be read is passed over with a warning. */
function ofPull({ api, repo }: Reach, test: (pull: Pull) => ReturnType<Test>): Test {
  return (item) => {
    if (isPull(item)) return test(item);
    const read = asPull(api, item);
    return (repo ? read : unlessHidden(api, item, "every PR", read)).then((pull) =>
      !!pull && test(pull)
    );
  };
}

/** The filters that a list of the server can apply in full. */
export type FilterName =
  | "state"
  | "labels"
  | "author"
  | "assignees"
  | "milestone"
  | "times"
  | "base";

/** A test for each filter that was given. Only the server knows who is mentioned. */
type Tests = Record<string, Test | undefined>;

function given(is: unknown, test: Test): Test | undefined {
  return is ? test : undefined;
}

/** The tests that any listed item can answer. */
export function predicates(query: ResolvedQuery): Tests {
  const { state, labelGroups: groups, isInMilestone, author, draft } = query;
  const assignees = query.assignees?.filter((name) => !isMe(name)) ?? [];
  const every = <T>(
    all: readonly T[] = [],
    test: (item: Item, one: T) => boolean,
  ): Test | undefined => given(all.length, (item) => all.every((one) => test(item, one)));
  return {
    state: (item) => ["all", item.state, stateOf(item)].includes(state),
    labels: every(groups, wearsAny),
    excluded: every(query.excludedLabels, (item, name) => !wearsAny(item, [name])),
    without: every(query.without, (item, name) => EMPTY[name](item)),
    author: given(author && !isMe(author), (item) => sameName(item.user.login, author!)),
    assignees: every(assignees, (item, name) => loginsOf(item).some((one) => sameName(one, name))),
    milestone: isInMilestone && (({ milestone }) => milestone !== null && isInMilestone(milestone)),
    title: every(query.inTitle, ({ title }, text) => hasPart(title, text)),
    draft: given(draft !== undefined, (item) => isDraft(item) === draft),
    unmerged: given(query.unmerged, (item) => stateOf(item) !== "merged"),
    times: every(query.times, isWithin),
  };
}

/** The tests that may cost requests for each item, and so come last. */
export function costlyPredicates(reach: Reach, query: ResolvedQuery): Tests {
  const { api } = reach;
  const { undivided, base, head, headStart, reviewRequested: reviewer } = query;
  return {
    undivided: undivided && ((item) => fitsUndivided(api, item, undivided)),
    base: given(base, ofPull(reach, (pull) => pull.base.label === base)),
    head: given(head, ofPull(reach, (pull) => isFromHead(pull, parseHead(head!)))),
    headStart: given(headStart, ofPull(reach, (pull) => pull.head.label.startsWith(headStart!))),
    review: given(
      reviewer && !isMe(reviewer),
      ofPull(reach, (pull) => awaitsReview(api, pull, reviewer!)),
    ),
    other: query.test,
  };
}

/** One test for all. It gives a promise only where it gets as far as one that makes a request. */
export function allOf([first, ...rest]: readonly (Test | undefined)[]): Test {
  const others = rest.length ? allOf(rest) : (): boolean => true;
  if (!first) return others;
  return (item) => {
    const passes = first(item);
    return passes instanceof Promise
      ? passes.then((is) => is && others(item))
      : passes && others(item);
  };
}

/** The items that pass a test. */
export async function passingItems(items: readonly Item[], test: Test): Promise<Item[]> {
  const verdicts = await Promise.all(items.map(test));
  return items.filter((_, at) => verdicts[at]);
}
