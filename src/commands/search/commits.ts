import { again, command, fold, integer, limit, LIMITS, note, shown, word } from "../../core/mod.ts";
import { oneName, queryArg, valuesOf } from "../../domain/items/query/search_text.ts";
import { hasPart } from "../../domain/items/query/words.ts";
import { commitFields, commitRow, historyFlags } from "../../domain/repos/commit_fields.ts";
import { type Commit, listCommits } from "../../gitea/git/commit.ts";
import { filterUser } from "../../gitea/user.ts";

const DEPTH = 1000;

function isBy({ author, commit }: Commit, name: string): boolean {
  return [author?.login ?? "", commit.author.name, commit.author.email].map(fold).includes(
    fold(name),
  );
}

export default command({
  summary: "Find commits of one repository by message",
  scope: "repo",
  action: "read",
  args: { query: queryArg(["repo", "author"]) },
  flags: {
    author: word("Login, name or email"),
    ...historyFlags,
    depth: integer(`Commits to read (${DEPTH})`, { max: LIMITS.scan }),
    limit: limit(),
  },
  fields: commitFields,
  examples: ['search commits "login timeout" --since 90d'],
  async run({ query, author: flag, depth, limit, ...history }, { repo, full }) {
    const given = oneName("author", flag, ...valuesOf(query, "author"));
    const [read, author] = await Promise.all([
      listCommits(repo, history, depth ?? (full ? LIMITS.scan : DEPTH)),
      filterUser(repo.api, given),
    ]);
    const has = ({ sha, commit }: Commit, term: string): boolean =>
      hasPart(commit.message, term) || (term.length >= 7 && sha.startsWith(fold(term)));
    const found = read.items.filter((one) =>
      query.terms.every((term) => has(one, term)) && (!author || isBy(one, author))
    );
    const { length } = read.items;
    const isAll = length === read.total;
    const deeper = Math.min(read.total ?? LIMITS.scan, LIMITS.scan);
    return {
      block: "commits",
      rows: found.slice(0, limit).map(commitRow),
      total: isAll ? found.length : undefined,
      isUncountable: !isAll,
      beside: {
        read: shown(length, isAll ? length : undefined),
        found: !isAll && found.length > limit ? found.length : undefined,
      },
      warnings: isAll
        ? []
        : [`Searched only the newest ${length} of ${read.total ?? "the"} commits`],
      hints: [
        !isAll &&
        (depth ? note("Raise --depth to read more") : again(["--depth", deeper], "to read more")),
      ],
    };
  },
});
