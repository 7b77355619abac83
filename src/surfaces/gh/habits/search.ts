import { type List, type Outcome, word } from "../../../core/mod.ts";
import { qualifiersOf } from "../../../domain/items/query/flags.ts";
import type { ItemKind } from "../../../domain/items/query/query.ts";
import { queryArg, type SearchText, valuesOf } from "../../../domain/items/query/search_text.ts";
import type { Habit } from "../adapt.ts";
import { type GhRow, listed, repoInfo, squeezed, table } from "../print.ts";
import type { Habits } from "./mod.ts";

const DATE_FLAGS = { created: "created", updated: "updated", closed: "closed", mergedAt: "merged" };

/** gh searches every repository unless one is named, and has flags for the dates' qualifiers. */
function searching(kind: ItemKind): Habit {
  return {
    flags: Object.fromEntries(Object.keys(DATE_FLAGS).map((key) => [key, word("")])),
    async run(input, context, next): Promise<Outcome> {
      const dates = Object.entries(DATE_FLAGS).flatMap(([key, name]) =>
        input[key] ? `${name}:${input[key]}` : []
      );
      const { label } = input.query as SearchText;
      const source = {
        name: "<query>",
        now: context.host.now(),
        full: false,
        readText: context.readText,
      };
      const query = await queryArg(qualifiersOf(kind)).read(
        [String(label), ...dates].filter(Boolean),
        source,
      );
      const isNamed = context.namedRepo || input.owner || valuesOf(query, "owner").length;
      return await next({ ...input, query, all: !isNamed });
    },
    print: table("repository number state title labels updatedAt", (item) => [
      (item.repository as GhRow).nameWithOwner,
      item.number,
      item.state,
      squeezed(item.title),
      listed(item.labels, "name"),
      item.updatedAt,
    ]),
    differs: "Takes one `--repo` or `--owner`. A filter that Gitea cannot apply is refused",
  };
}

export default {
  "search issues": searching("issue"),
  "search prs": searching("pr"),
  "search repos": {
    print: table(
      "fullName description visibility isFork isArchived updatedAt",
      (repo) => [repo.fullName, squeezed(repo.description), repoInfo(repo), repo.updatedAt],
    ),
  },
  "search commits": {
    print: table("sha commit author", ({ sha, commit, author }, { context }) => [
      context.repo.fullName,
      sha,
      squeezed((commit as GhRow).message),
      (author as GhRow).login,
      ((commit as GhRow).author as GhRow).date,
    ]),
    inspect(answer, { ending }): void {
      if ((answer as List).total === undefined) {
        ending.notes.push("Only the newest commits were read: raise --depth");
      }
    },
    differs: "Searches one repository",
  },
} satisfies Habits;
