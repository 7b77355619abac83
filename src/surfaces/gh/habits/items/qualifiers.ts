import {
  fold,
  invalid,
  isList,
  own,
  quoted,
  type Repo,
  sameName,
  splitNames,
  type VerbContext,
} from "../../../../core/mod.ts";
import { checksOf, type Tally, tally } from "../../../../domain/checks/check.ts";
import { qualifiersOf, searchFlag } from "../../../../domain/items/query/flags.ts";
import { allOf, type Test } from "../../../../domain/items/query/predicates.ts";
import type { ItemKind } from "../../../../domain/items/query/query.ts";
import {
  cannotApply,
  type Qualifier,
  searchParam,
  type SearchText,
  valuesOf,
} from "../../../../domain/items/query/search_text.ts";
import { listComments } from "../../../../gitea/items/comment.ts";
import { blocked, blockers } from "../../../../gitea/items/dependency.ts";
import { loginsOf } from "../../../../gitea/items/item.ts";
import { asPull, homeOfItem, type Item, kindOf } from "../../../../gitea/items/item_list.ts";
import { commentCount } from "../../../../gitea/pulls/pull.ts";
import {
  isSubmitted,
  listReviews,
  type Review,
  reviewerOf,
} from "../../../../gitea/pulls/review.ts";
import { listReactions } from "../../../../gitea/reaction.ts";
import { getRepo, visibilityOf } from "../../../../gitea/repo.ts";
import { isMe, myName, withoutAt } from "../../../../gitea/user.ts";
import type { Habit } from "../../adapt.ts";
import { issueShape } from "../../json/items.ts";
import { pullShape } from "../../json/pulls.ts";
import type { Shape } from "../../json/shape.ts";

// GitHub's search qualifiers that our lists lack. Each is tried on the items that pass the rest.

type Reader<T> = (item: Item, repo: Repo, context: VerbContext) => T | Promise<T>;

/** Whether a key of gh's JSON has this value, or without one, whether its list has anything. */
function keyHas(key: string, wanted?: string): Reader<boolean> {
  return async (item, _, context) => {
    const shape = (kindOf(item) === "pr" ? pullShape : issueShape) as Shape<Item>;
    const value = await shape[key](item, { context });
    return isList(value) ? value.length > 0 : value === wanted;
  };
}

function checksAre(state: Tally["state"]): Reader<boolean> {
  return async (item, repo) =>
    tally(await checksOf(repo, await asPull(repo.api, item))).state === state;
}

async function reviewsGiven(item: Item, repo: Repo): Promise<Review[]> {
  const all = kindOf(item) === "pr" ? await listReviews(repo, item.number) : [];
  return all.filter(isSubmitted);
}

/** Each comment and review, with its author. */
async function remarksOn(item: Item, repo: Repo): Promise<{ login: string; body: string }[]> {
  const [comments, reviews] = await Promise.all([
    item.comments ? listComments(repo, item.number) : [],
    reviewsGiven(item, repo),
  ]);
  return [...comments, ...reviews].map(({ user, body }) => ({ login: user?.login ?? "", body }));
}

function linkedBy(read: typeof blockers): Reader<string[]> {
  return async (item, repo) =>
    (await read(repo, item.number)).flatMap(({ number, repository: { full_name } }) => [
      `${full_name}#${number}`,
      ...sameName(full_name, repo.fullName) ? [`#${number}`, `${number}`] : [],
    ]);
}

type Table<T> = Readonly<Record<string, Reader<T>>>;

/** Qualifiers with a fixed value. */
const FACTS: Readonly<Record<ItemKind | "both", Table<boolean>>> = {
  both: {
    "is:locked": (item) => item.is_locked,
    "is:unlocked": (item) => !item.is_locked,
    "is:public": async (_, repo) => visibilityOf(await getRepo(repo)) === "public",
    "is:private": async (_, repo) => visibilityOf(await getRepo(repo)) === "private",
    "archived:true": async (_, repo) => (await getRepo(repo)).archived,
    "archived:false": async (_, repo) => !(await getRepo(repo)).archived,
    "has:label": ({ labels }) => Boolean(labels?.length),
    "has:assignee": ({ assignees }) => Boolean(assignees?.length),
    "has:milestone": ({ milestone }) => Boolean(milestone),
  },
  issue: {
    "linked:pr": keyHas("closedByPullRequestsReferences"),
    "is:blocked": async ({ number }, repo) =>
      (await blockers(repo, number)).some(({ state }) => state === "open"),
  },
  pr: {
    "linked:issue": keyHas("closingIssuesReferences"),

    "review:none": async (item, repo) => !(await reviewsGiven(item, repo)).length,
    "review:required": keyHas("reviewDecision", "REVIEW_REQUIRED"),
    "review:approved": keyHas("reviewDecision", "APPROVED"),
    "review:changes_requested": keyHas("reviewDecision", "CHANGES_REQUESTED"),
    "status:success": checksAre("pass"),
    "status:failure": checksAre("fail"),
    "status:pending": checksAre("pending"),
  },
};

/** Qualifiers whose value must be one of an item's names. Some our lists lack only with a minus. */
const NAMES: Readonly<Record<ItemKind | "both", Table<readonly string[]>>> = {
  both: {
    author: ({ user }) => [user.login],
    assignee: loginsOf,
    milestone: ({ milestone }) => milestone ? [milestone.title] : [],
    language: async (_, repo) => [(await getRepo(repo)).language],
    commenter: async (item, repo) => (await remarksOn(item, repo)).map(({ login }) => login),
    async involves(item, repo): Promise<string[]> {
      const all = [{ login: item.user.login, body: item.body }, ...await remarksOn(item, repo)];
      const mentions = (text: string): string[] => text.match(/(?<=(?<!\w)@)[\w.-]*\w/g) ?? [];
      return [...loginsOf(item), ...all.flatMap(({ login, body }) => [login, ...mentions(body)])];
    },
  },
  issue: {
    "blocked-by": linkedBy(blockers),
    "blocking": linkedBy(blocked),
    "parent-issue": linkedBy(blocked),
  },
  pr: {
    "base": async (item, { api }) => [(await asPull(api, item)).base.label],
    "reviewed-by": async (item, repo) => (await reviewsGiven(item, repo)).map(reviewerOf),
  },
};

/** Qualifiers whose value is a range. */
const COUNTS: Table<number> = {
  comments: (item, repo) => kindOf(item) === "pr" ? commentCount(item, repo) : item.comments,
  reactions: async ({ number }, repo) => (await listReactions(repo, number)).length,
};

/** A test of a number, by GitHub's `>=a`, `<a`, `a..b` and the like. */
export function countWithin(range: string): (count: number) => boolean {
  const [, sign = "", from, to] = /^([<>]=?)?(\d+|\*)(?:\.\.(\d+|\*))?$/.exec(range) ?? [];
  if (!from) throw invalid(`${quoted(range)} is no range, such as >=10 or 5..20`);
  const step = sign.length === 1 ? 1 : 0;
  const least = sign[0] === "<" || from === "*" ? 0 : +from + step;
  const most = sign[0] === ">" || to === "*" ? Infinity : +(to ?? from) - step;
  return (count) => least <= count && count <= most;
}

/** Our qualifiers and these. */
export function ghQualifiers(kind: ItemKind): string[] {
  const keys = Object.keys({
    ...FACTS.both,
    ...FACTS[kind],
    ...NAMES.both,
    ...NAMES[kind],
    ...COUNTS,
  })
    .map((key) => key.split(":")[0]);
  return [...new Set([...qualifiersOf(kind), ...keys.flatMap((key) => [key, `-${key}`])])];
}

/** What a qualifier means, its minus aside. Undefined for one that our lists take. */
function meaningOf(kind: ItemKind, { typed, key, value }: Qualifier): Reader<boolean> | undefined {
  const name = key.replace(/^-/, "");
  const facts = { ...FACTS.both, ...FACTS[kind] };
  const fact = own(facts, `${name}:${fold(value)}`);
  if (fact || qualifiersOf(kind).includes(key)) return fact;
  const [count, names] = [own(COUNTS, name), own({ ...NAMES.both, ...NAMES[kind] }, name)];
  if (count) {
    const fits = countWithin(value);
    return async (...args) => fits(await count(...args));
  }
  if (!names) throw cannotApply(typed, Object.keys(facts).filter((one) => one.startsWith(name)));
  return async (item, repo, context) => {
    const wanted = isMe(value) ? await myName(repo.api) : withoutAt(value);
    return (await names(item, repo, context)).some((one) => sameName(one, wanted));
  };
}

function onEachSide(search: SearchText, change: (side: SearchText) => SearchText): SearchText {
  return { ...change(search), or: search.or?.map(change) };
}

/** A search with more qualifiers. One without a value is left out. */
export function qualified(
  search: SearchText,
  values: Readonly<Record<string, unknown>>,
): SearchText {
  const more = Object.entries(values).flatMap(([key, all]) =>
    [all ?? []].flat().map((value) => ({ typed: `${key}:${value}`, key, value: String(value) }))
  );
  return onEachSide(search, (side) => ({ ...side, qualifiers: [...side.qualifiers, ...more] }));
}

export function alsoPassing(search: SearchText, test: Test): SearchText {
  return onEachSide(search, (side) => ({ ...side, test: allOf([side.test, test]) }));
}

/** A search with tests in place of the qualifiers that our lists lack. */
export function withTests(kind: ItemKind, search: SearchText, context: VerbContext): SearchText {
  // To look in all three places is the default.
  const places = splitNames(valuesOf(search, "in")).map(fold);
  const isEverywhere = ["title", "body", "comments"].every((one) => places.includes(one));
  return onEachSide(search, (side) => {
    const meant = side.qualifiers.filter(({ key }) => key !== "in" || !isEverywhere)
      .map((one) => ({ one, holds: meaningOf(kind, one) }));
    const tests = meant.flatMap(({ one, holds }): Test[] =>
      holds
        ? [
          async (item) =>
            await holds(item, homeOfItem(context.api, item), context) !== one.key.startsWith("-"),
        ]
        : []
    );
    const qualifiers = meant.flatMap(({ one, holds }) => holds ? [] : one);
    return { ...side, qualifiers, test: tests.length ? allOf([side.test, ...tests]) : side.test };
  });
}

/** What `issue list` and `pr list` have alike. An empty `--head` or `--author` stays an error. */
export function filtering(kind: ItemKind): Habit {
  return {
    flags: { search: searchParam(searchFlag(kind), ghQualifiers(kind)) },
    blanks: "search label assignee milestone base",
    run: (input, context, next) =>
      next({ ...input, search: withTests(kind, input.search as SearchText, context) }),
  };
}
