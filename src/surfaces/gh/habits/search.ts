import {
  choice,
  fold,
  invalid,
  type List,
  type Outcome,
  quoted,
  sameName,
  word,
} from "../../../core/mod.ts";
import type { ItemKind } from "../../../domain/items/query/query.ts";
import { queryArg, type SearchText, valuesOf } from "../../../domain/items/query/search_text.ts";
import type { Repository } from "../../../gitea/repo.ts";
import type { Habit } from "../adapt.ts";
import { within } from "../dates.ts";
import { type GhRow, narrowing, REPO_INFO, squeezed, table } from "../print.ts";
import type { Habits } from "./mod.ts";

const DATE_FLAGS = { created: "created", updated: "updated", closed: "closed", mergedAt: "merged" };

/** gh searches every repository unless one is named, and has flags for the dates' qualifiers. */
function searching(kind: ItemKind): Habit {
  return {
    flags: Object.fromEntries(
      Object.keys(DATE_FLAGS).filter((key) => kind === "pr" || key !== "mergedAt").map((
        key,
      ) => [key, word("")]),
    ),
    async run(input, context, next): Promise<Outcome> {
      const dates = Object.entries(DATE_FLAGS).flatMap(([flag, key]) =>
        input[flag] ? { typed: `${key}:${input[flag]}`, key, value: String(input[flag]) } : []
      );
      const dated = (side: SearchText): SearchText => (
        { ...side, qualifiers: [...side.qualifiers, ...dates], or: side.or?.map(dated) }
      );
      const query = dated(input.query as SearchText);
      const isNamed = context.namedRepo || input.owner || valuesOf(query, "owner").length;
      return await next({ ...input, query, all: !isNamed });
    },
    print: table("repository number state title labels updatedAt"),
    differs: "Takes one `--repo` or `--owner`. A filter that Gitea cannot apply is refused",
  };
}

type Test = (repo: Repository) => boolean;

function inRange(count: (repo: Repository) => number): (range: string) => Test {
  return (range) => {
    const [, sign = "", from, to] = /^([<>]=?)?(\d+|\*)(?:\.\.(\d+|\*))?$/.exec(range) ?? [];
    if (!from) throw invalid(`${quoted(range)} is no range, such as >=10 or 5..20`);
    const step = sign.length === 1 ? 1 : 0;
    const least = sign[0] === "<" || from === "*" ? 0 : +from + step;
    const most = sign[0] === ">" || to === "*" ? Infinity : +(to ?? from) - step;
    return (repo) => least <= count(repo) && count(repo) <= most;
  };
}

function dated(clock: "created" | "updated"): (range: string, now: number) => Test {
  return (range, now) => {
    const fits = within(range, now);
    return (repo) => fits(repo[`${clock}_at`]);
  };
}

/** GitHub's filters that Gitea lacks. Each is a flag and a qualifier. */
const REPO_TESTS: Readonly<Record<string, (value: string, now: number) => Test>> = {
  stars: inRange((repo) => repo.stars_count),
  forks: inRange((repo) => repo.forks_count),
  size: inRange((repo) => repo.size),
  ...{ created: dated("created"), updated: dated("updated"), pushed: dated("updated") },
  license: (name) => (repo) => repo.licenses?.some((one) => sameName(one, name)) ?? false,
  archived: (value) => (repo) => String(repo.archived) === fold(value),
};

const searchingRepos: Habit = {
  args: { query: queryArg(["owner", "language", "topic", ...Object.keys(REPO_TESTS)]) },
  flags: {
    ...Object.fromEntries(
      ["stars", "forks", "size", "created", "updated"].map((key) => [key, word("")]),
    ),
    license: word(""),
    order: choice("", ["asc", "desc"]),
  },
  run(input, context, next): Outcome | Promise<Outcome> {
    const tests = Object.entries(REPO_TESTS).flatMap(([key, test]) =>
      [input[key], ...valuesOf(input.query as SearchText, key)]
        .flatMap((value) => typeof value === "string" ? test(value, context.api.now()) : [])
    );
    const isReversed = input.order === "asc";
    const pick = (all: Repository[]): Repository[] =>
      (isReversed ? all.reverse() : all).filter((repo) => tests.every((test) => test(repo)));
    return tests.length || isReversed ? narrowing(pick)(input, context, next) : next(input);
  },
  print: table("fullName description info updatedAt", REPO_INFO),
};

export default {
  "search issues": searching("issue"),
  "search prs": searching("pr"),
  "search repos": searchingRepos,
  "search commits": {
    print: table("repo sha message author date", {
      repo: ["", (_, { context }) => context.repo.fullName],
      message: ["commit", ({ commit }) => squeezed((commit as GhRow).message)],
      date: ["commit", ({ commit }) => ((commit as GhRow).author as GhRow).date],
    }),
    inspect(answer, { ending }): void {
      if ((answer as List).total === undefined) {
        ending.notes.push("Only the newest commits were read: raise --depth");
      }
    },
    differs: "Searches one repository",
  },
} satisfies Habits;
