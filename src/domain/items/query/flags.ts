import {
  branchFlag,
  choice,
  date,
  fold,
  invalid,
  names,
  note,
  type Param,
  parseDate,
  quoted,
  setting,
  splitNames,
  text,
  toggle,
  UnknownQualifier,
  type Values,
  word,
} from "../../../core/mod.ts";
import { isMe, withoutAt } from "../../../gitea/user.ts";
import {
  type Clock,
  CLOCKS,
  type ItemKind,
  type ItemQuery,
  SORTS,
  type Term,
  type TimeRange,
} from "./query.ts";
import { listsOf, oneName, oneOf, searchParam, type SearchText, valuesOf } from "./search_text.ts";
import { partsOfQuery } from "./words.ts";

/** Everyday words for a sort together with its order. */
const SORT_WORDS: Record<string, string> = { oldest: "created-asc", newest: "created-desc" };

/** The filters that every list and search of items takes. */
export const filterFlags = {
  label: names("With all these labels"),
  excludeLabel: names("With none of these"),
  noLabel: toggle("Without any label"),
  assignee: names("Assigned to, or @me", { short: "a", label: "login" }),
  noAssignee: toggle("Assigned to nobody"),
  author: word("Opened by, or @me", { short: "A", label: "login" }),
  mention: word("Mentioning", { label: "login", aliases: ["mentions"] }),
  milestone: word("In this milestone", { short: "m", label: "title" }),
  noMilestone: toggle("In no milestone"),
  since: date("Updated, or if merged then merged, since", "past"),
  until: date("The same until, that day included", "until"),
  title: text("Words in the title"),
  owner: word("In all of this owner's repositories"),
  sort: choice("Sort by", [...SORTS, "oldest", "newest"]),
  order: choice("desc by default", ["asc", "desc"]),
};

/** The filters that only PRs have. */
export const pullFilterFlags = {
  reviewRequested: word("Awaiting review by, or @me", { label: "login" }),
  base: branchFlag("Into this branch", { short: "B" }),
  head: branchFlag("From this branch; owner:branch for a fork", { short: "H" }),
  draft: setting("Only drafts; =false for the others", { short: "d" }),
};

type State = ItemQuery["state"];

function statesOf(kind: ItemKind): State[] {
  return kind === "pr" ? ["open", "closed", "merged", "all"] : ["open", "closed", "all"];
}

export function stateFlag(kind: ItemKind, fallback: State): Param<State | undefined> {
  return choice(`By default ${fallback}`, statesOf(kind), { short: "s" });
}

/** The qualifiers that a kind of item has. */
export function qualifiersOf(kind: ItemKind): string[] {
  const common =
    "is type state label -label author assignee mentions milestone no in sort repo owner created updated closed OR";
  return `${common}${kind === "pr" ? " merged -is draft base head review-requested" : ""}`.split(
    " ",
  );
}

/** A list's `--search`. */
export function searchFlag(kind: ItemKind): Param<SearchText> {
  return searchParam(text("Words in title, body or comments", { short: "S" }), qualifiersOf(kind));
}

export type FilterInput = Partial<Values<typeof filterFlags & typeof pullFilterFlags>> & {
  state?: State;
  merged?: boolean;
  match?: Term["within"];
};

/** Reads GitHub's `>=a`, `>a`, `<=a`, `<a`, `a..b`, or one day. */
export function rangeOf(clock: Clock, value: string, now: number): TimeRange {
  const first = (text: string): number => parseDate(text, `${clock}:`, now, "past").getTime();
  const last = (text: string): number => parseDate(text, `${clock}:`, now, "until").getTime();
  const [, sign, text] = /^([<>]=?)?(.*)$/s.exec(value)!;
  if (sign?.[0] === ">") return { clock, from: sign[1] ? first(text) : last(text) + 1000 };
  if (sign) return { clock, to: sign[1] ? last(text) : first(text) - 1000 };
  const [from, to = from] = text.split(/\.\.(.*)/s);
  if (from === text && !/\*|:\d\d:/.test(text) && first(text) === last(text)) {
    throw invalid(
      `${clock}:${text} is a single second`,
      note(`For all since, use ${clock}:>=${text}`),
    );
  }
  const [start, end] = [from === "*" ? undefined : first(from), to === "*" ? undefined : last(to)];
  if (start && end && start > end) throw invalid(`${clock}:${text} ends before it starts`);
  return { clock, from: start, to: end };
}

function oneUser(role: string, ...logins: (string | undefined)[]): string | undefined {
  return oneName(role, ...logins.map((one) => one && (isMe(one) ? one : withoutAt(one))));
}

/** Joins a verb's flags and the qualifiers of its text. Filters that contradict are refused. */
export function readQuery(
  kind: ItemKind,
  flags: FilterInput,
  search: SearchText,
  { fallback, now }: { fallback: State; now: number },
): { query: ItemQuery; owner: string | undefined } {
  const of = (key: string): string[] => valuesOf(search, key);
  const among = <V extends string>(key: string, valid: readonly V[], values = of(key)): V[] =>
    values.map((value) => {
      if (valid.includes(fold(value) as V)) return fold(value) as V;
      throw new UnknownQualifier(
        quoted(`${key}:${value}`),
        note(`Valid: ${valid.join(", ")}`),
      );
    });
  const states = statesOf(kind);
  const is = among<string>("is", [kind, ...states, ...kind === "pr" ? ["unmerged", "draft"] : []]);
  const isNot = among("-is", ["merged", "draft"]);
  among("type", [kind]);
  const asked = [
    flags.state,
    flags.merged ? "merged" as const : undefined,
    ...among("state", states),
    ...states.filter((one) => is.includes(one)),
  ];
  // A merged PR is also closed, and any other state narrows "all".
  const narrowest = asked.filter((one) =>
    one !== "all" && !(one === "closed" && asked.includes("merged"))
  );
  const implied = of("merged").length ? "merged" : of("closed").length ? "closed" : fallback;
  const state = oneOf("state", ...narrowest) ?? (asked.includes("all") ? "all" : implied);
  const sorts = [
    ...among("sort", SORTS.flatMap((one) => [one, `${one}-asc`, `${one}-desc`])),
    ...flags.sort ? [flags.sort] : [],
  ].map((one) => (SORT_WORDS[one] ?? one).split("-"));
  const places = new Set(among("in", ["title", "body"] as const, splitNames(of("in"))));
  const [place] = places.size > 1 ? ["title and body" as const] : places;
  const within = oneOf("place to look in", flags.match, place);
  const inTitle = partsOfQuery(flags.title ?? "");
  if (flags.title && !inTitle.length) throw invalid("--title must not be empty");
  const heads = (head: string | undefined): Pick<ItemQuery, "head" | "headStart"> =>
    flags.head || head?.includes(":") ? { head } : { headStart: head };
  const { label = [], assignee = [], since, until, noLabel, noAssignee, noMilestone } = flags;
  const query: ItemQuery = {
    kind,
    state,
    labels: label,
    excludedLabels: flags.excludeLabel,
    anyLabels: listsOf(search, "label"),
    negatedLabels: listsOf(search, "-label").flat(),
    without: [
      ...among("no", ["label", "assignee", "milestone"] as const),
      ...([noLabel && "label", noAssignee && "assignee", noMilestone && "milestone"] as const)
        .flatMap((one) => one || []),
    ],
    author: oneUser("author", flags.author, ...of("author")),
    assignees: splitNames([...assignee, ...of("assignee")]),
    mention: oneUser("mention", flags.mention, ...of("mentions")),
    reviewRequested: oneUser("reviewer", flags.reviewRequested, ...of("review-requested")),
    milestone: oneName("milestone", flags.milestone, ...of("milestone")),
    base: oneOf("base", flags.base, ...of("base")),
    ...heads(oneOf("head", flags.head, ...of("head"))),
    draft: oneOf(
      "draft state",
      flags.draft,
      is.includes("draft") || undefined,
      isNot.includes("draft") ? false : undefined,
      ...among("draft", ["true", "false"]).map((value) => value === "true"),
    ),
    unmerged: flags.merged === false || is.includes("unmerged") || isNot.includes("merged") ||
      undefined,
    times: [
      ...since || until
        ? [
          {
            clock: state === "merged" ? state : "updated",
            from: since?.getTime(),
            to: until?.getTime(),
          } as const,
        ]
        : [],
      ...CLOCKS.flatMap((clock) => of(clock).map((value) => rangeOf(clock, value, now))),
    ],
    terms: search.terms.map((text) => ({ text, within })),
    inTitle,
    looseKey: search.looseKey,
    test: search.test,
    or: search.or?.map((side) => readQuery(kind, flags, side, { fallback, now }).query),
    sort: oneOf("sort", ...sorts.map(([sort]) => sort as ItemQuery["sort"])),
    order: oneOf("order", flags.order, ...sorts.map(([, order]) => order as ItemQuery["order"])),
  };
  const given = {
    label: label.length + of("label").length,
    assignee: query.assignees?.length,
    milestone: query.milestone,
  };
  const clash = query.without?.find((name) => given[name]);
  if (clash) throw invalid(`Give --${clash} or --no-${clash}, not both`);
  return { query, owner: oneName("owner", flags.owner, ...of("owner")) };
}
