import type { List, Outcome } from "../../../core/mod.ts";
import { type SearchText, valuesOf } from "../../../domain/items/query/search_text.ts";
import type { Habit } from "../adapt.ts";
import { type GhRow, REPO_INFO, squeezed, table } from "../print.ts";
import type { Habits } from "./mod.ts";

/** gh searches every repository unless one is named. */
function searching(): Habit {
  return {
    run(input, context, next): Outcome | Promise<Outcome> {
      const owners = valuesOf(input.query as SearchText, "owner");
      return next({ ...input, all: !(context.namedRepo || input.owner || owners.length) });
    },
    print: table("repository number state title labels updatedAt"),
    differs: "Takes one `--repo` or `--owner`. A filter that Gitea cannot apply is refused",
  };
}

export default {
  "search issues": searching(),
  "search prs": searching(),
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
