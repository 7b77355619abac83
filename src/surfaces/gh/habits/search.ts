import { type List, type Outcome, word } from "../../../core/mod.ts";
import type { ItemKind } from "../../../domain/items/query/query.ts";
import { type SearchText, valuesOf } from "../../../domain/items/query/search_text.ts";
import type { Habit } from "../adapt.ts";
import { type GhRow, REPO_INFO, squeezed, table } from "../print.ts";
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

export default {
  "search issues": searching("issue"),
  "search prs": searching("pr"),
  "search repos": { print: table("fullName description info updatedAt", REPO_INFO) },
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
