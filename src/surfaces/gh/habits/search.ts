import {
  choice,
  fold,
  invalid,
  type List,
  names,
  type Outcome,
  type Param,
  type Params,
  sameName,
  setting,
  splitNames,
  toggle,
  unsupportedFlag,
  word,
} from "../../../core/mod.ts";
import type { ItemKind } from "../../../domain/items/query/query.ts";
import { queryArg, type SearchText, valuesOf } from "../../../domain/items/query/search_text.ts";
import { hasPart } from "../../../domain/items/query/words.ts";
import type { Commit } from "../../../gitea/git/commit.ts";
import type { Repository } from "../../../gitea/repo.ts";
import type { Habit } from "../adapt.ts";
import { within } from "../dates.ts";
import { type GhRow, narrowing, REPO_INFO, squeezed, table } from "../print.ts";
import { countWithin, ghQualifiers, qualified, withTests } from "./items/qualifiers.ts";
import type { Habits } from "./mod.ts";

/** gh sends an argument of several words as one phrase, unless it has a qualifier. */
function phrased(query: Param<SearchText>): Param<SearchText> {
  const isPlain = (text: string): boolean =>
    /\S\s+\S/.test(text) && !/[:"]|\b(OR|NOT)\b/.test(text);
  return {
    ...query,
    read: (values, source) =>
      query.read(values.map((one) => isPlain(one) ? `"${one}"` : one), source),
  };
}

function wordFlags(keys: readonly string[]): Params {
  return Object.fromEntries(keys.map((key) => [key, word("")]));
}

/** gh's flags that stand for a qualifier, with its name. */
const QUALIFYING: Readonly<Record<ItemKind, string>> = {
  issue: "created updated closed comments reactions commenter involves language",
  pr: "mergedAt=merged review reviewedBy=reviewed-by checks=status",
};

function noSuch(flag: string, why: string, base: Param<unknown> = word("")): Param<undefined> {
  return unsupportedFlag(base, `--${flag}: ${why}`, "Leave the flag out");
}

/** gh searches every repository unless one is named. */
function searching(kind: ItemKind): Habit {
  const pairs = `${QUALIFYING.issue}${kind === "pr" ? ` ${QUALIFYING.pr}` : ""}`.split(" ")
    .map((pair) => pair.split("="));
  return {
    args: { query: phrased(queryArg(ghQualifiers(kind))) },
    flags: {
      ...wordFlags(pairs.map(([flag]) => flag)),
      ...{ archived: setting(""), locked: setting(""), visibility: word(""), match: names("") },
      ...kind === "pr" && { merged: setting("") },
      includePrs: noSuch("include-prs", "PRs have a search of their own, search prs", toggle("")),
      teamMentions: noSuch("team-mentions", "The server cannot search by a team's mentions"),
    },
    blanks: "label assignee milestone",
    run(input, context, next): Outcome | Promise<Outcome> {
      const { locked, merged, visibility, archived, match, head } = input;
      const query = qualified(input.query as SearchText, {
        ...Object.fromEntries(pairs.map(([flag, key = flag]) => [key, input[flag]])),
        is: [
          locked !== undefined && (locked ? "locked" : "unlocked"),
          merged !== undefined && (merged ? "merged" : "unmerged"),
          visibility,
        ].filter(Boolean),
        ...{ archived, head, in: match },
      });
      const isNamed = context.namedRepo || input.owner || valuesOf(query, "owner").length;
      const moved = { merged: undefined, match: undefined, head: undefined };
      return next({ ...input, ...moved, query: withTests(kind, query, context), all: !isNamed });
    },
    print: table("repository number state title labels updatedAt"),
    differs: "Takes one `--repo` or `--owner`. The newest come first, not the best matches",
  };
}

type RepoTest = (repo: Repository) => boolean;

function inRange(count: (repo: Repository) => number): (range: string) => RepoTest {
  return (range) => {
    const fits = countWithin(range);
    return (repo) => fits(count(repo));
  };
}

function dated(clock: "created" | "updated"): (range: string, now: number) => RepoTest {
  return (range, now) => {
    const fits = within(range, now);
    return (repo) => fits(repo[`${clock}_at`]);
  };
}

/** GitHub's filters that Gitea lacks. Each is a flag and a qualifier. */
const REPO_TESTS: Readonly<Record<string, (value: string, now: number) => RepoTest>> = {
  stars: inRange((repo) => repo.stars_count),
  forks: inRange((repo) => repo.forks_count),
  size: inRange((repo) => repo.size),
  numberTopics: inRange((repo) => repo.topics?.length ?? 0),
  ...{ created: dated("created"), updated: dated("updated"), pushed: dated("updated") },
  license: (name) => (repo) => repo.licenses?.some((one) => sameName(one, name)) ?? false,
  archived: (value) => (repo) => String(repo.archived) === fold(value),
};

function hasWordsIn(places: readonly string[], { terms }: SearchText): RepoTest {
  const stray = places.find((one) => !["name", "description", "topics"].includes(one));
  if (stray) throw invalid(`The server cannot search in a repository's ${stray}`);
  return (repo) =>
    terms.every((term) => places.some((one) => hasPart(String(repo[one as "name"] ?? ""), term)));
}

const searchingRepos: Habit = {
  args: {
    query: phrased(
      queryArg(["owner", "language", "topic", "fork", "in", ...Object.keys(REPO_TESTS)]),
    ),
  },
  flags: {
    ...wordFlags(["stars", "forks", "size", "created", "updated", "license", "numberTopics"]),
    includeForks: choice("", ["false", "true", "only"]),
    match: names(""),
    order: choice("", ["asc", "desc"]),
  },
  run(typed, context, next): Outcome | Promise<Outcome> {
    const query = typed.query as SearchText;
    // GitHub leaves out forks unless they are asked for.
    const forks = typed.includeForks ?? valuesOf(query, "fork")[0] ??
      (typed.fork ? "only" : "false");
    const input: typeof typed = {
      ...typed,
      fork: forks === "only",
      source: typed.source || forks === "false",
    };
    const tests = Object.entries(REPO_TESTS).flatMap(([key, test]) =>
      [input[key], ...valuesOf(query, key)]
        .flatMap((value) => typeof value === "string" ? test(value, context.api.now()) : [])
    );
    const places = splitNames([...input.match as string[], ...valuesOf(query, "in")]);
    if (places.length) tests.push(hasWordsIn(places, query));
    const isReversed = input.order === "asc";
    const pick = (all: Repository[]): Repository[] =>
      (isReversed ? all.reverse() : all).filter((repo) => tests.every((test) => test(repo)));
    return tests.length || isReversed ? narrowing(pick)(input, context, next) : next(input);
  },
  print: table("fullName description info updatedAt", REPO_INFO),
};

/** gh's filters of commits. */
const COMMIT_TESTS: Readonly<
  Record<string, (value: string, now: number) => (commit: Commit) => boolean>
> = {
  ...Object.fromEntries((["author", "committer"] as const).flatMap((who) => [
    [`${who}Name`, (name: string) => ({ commit }: Commit) => hasPart(commit[who].name, name)],
    [`${who}Email`, (email: string) => ({ commit }: Commit) => sameName(commit[who].email, email)],
    [`${who}Date`, (range: string, now: number) => {
      const fits = within(range, now);
      return ({ commit }: Commit) => fits(commit[who].date);
    }],
  ])),
  committer: (login) => ({ committer }) => sameName(committer?.login ?? "", login),
  hash: (start) => ({ sha }) => sha.startsWith(fold(start)),
  parent: (start) => ({ parents }) =>
    parents?.some(({ sha }) => sha.startsWith(fold(start))) ?? false,
  merge: (is) => ({ parents }) => String((parents?.length ?? 0) > 1) === is,
};

const searchingCommits: Habit = {
  args: { query: phrased(queryArg(["repo", "author"])) },
  flags: {
    ...wordFlags(Object.keys(COMMIT_TESTS)),
    merge: setting(""),
    sort: choice("", ["author-date", "committer-date"]),
    order: choice("", ["asc", "desc"]),
  },
  run(input, context, next): Outcome | Promise<Outcome> {
    const tests = Object.entries(COMMIT_TESTS).flatMap(([key, test]) =>
      input[key] === undefined ? [] : test(String(input[key]), context.api.now())
    );
    const timeOf = ({ commit }: Commit): number =>
      Date.parse(commit[input.sort === "author-date" ? "author" : "committer"].date);
    const pick = (all: Commit[]): Commit[] => {
      const kept = all.filter((commit) => tests.every((test) => test(commit)));
      if (input.sort) kept.sort((a, b) => timeOf(b) - timeOf(a));
      return input.sort && input.order === "asc" ? kept.reverse() : kept;
    };
    return narrowing(pick)(input, context, next);
  },
  print: table("repo sha message author date", {
    repo: ["", (_, { context }) => context.repo.fullName],
    message: ["commit", ({ commit }) => squeezed((commit as GhRow).message)],
    date: ["commit", ({ commit }) => ((commit as GhRow).author as GhRow).date],
  }),
  inspect(answer, { ending }): void {
    // It is a number where every commit was read.
    if (typeof (answer as List).beside?.read === "string") {
      ending.notes.push("Only the newest commits were read: raise --depth");
    }
  },
  differs: "Searches one repository",
};

export default {
  "search issues": searching("issue"),
  "search prs": searching("pr"),
  "search repos": searchingRepos,
  "search commits": searchingCommits,
} satisfies Habits;
