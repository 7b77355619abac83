import { choice, command, limit, listing, sameName, word } from "../../core/mod.ts";
import { oneName, queryArg, valuesOf } from "../../domain/items/query/search_text.ts";
import { hasPart } from "../../domain/items/query/words.ts";
import { repoFields } from "../../domain/repos/fields.ts";
import { passing, REPO_COLUMNS, repoFilterFlags, repoTests } from "../../domain/repos/filters.ts";
import { type Repository, searchRepos } from "../../gitea/repo.ts";
import { getAccount } from "../../gitea/user.ts";

/**
 * Gitea looks for one run of text, in which a comma means "or", and `_` and `%` anything. On SQLite
 * it knows the capitals only of ASCII. What is before a `/` it takes for a part of the owner.
 */
const UNTRUSTED = /[\s,_%'‘’]|(?![A-Za-z])\p{Cased}/u;

const longest = (texts: readonly string[]): string | undefined =>
  texts.toSorted((a, b) => b.length - a.length)[0];

/** The same places as Gitea looks in, so that it does not matter which word the server is given. */
function has(term: string): (repo: Repository) => boolean {
  return ({ name, full_name, description, topics }) =>
    [term.includes("/") ? full_name : name, description, ...topics ?? []].some((text) =>
      hasPart(text, term)
    );
}

export default command({
  summary: "Find repositories by name, description or topic",
  scope: "server",
  action: "read",
  args: { query: queryArg(["owner", "language", "topic"]) },
  flags: {
    owner: word("User or organisation"),
    ...repoFilterFlags,
    sort: choice("Highest first; by default updated", ["updated", "created", "stars", "forks"]),
    limit: limit(),
  },
  fields: repoFields,
  examples: ["search repos billing --owner acme"],
  async run({ query, sort = "updated", limit, ...flags }, { api }) {
    const owner = oneName("owner", flags.owner, ...valuesOf(query, "owner"));
    const language = oneName("language", flags.language, ...valuesOf(query, "language"));
    const topic = [...flags.topic, ...valuesOf(query, "topic")];
    const q = longest(
      query.terms.flatMap((term) => term.normalize().replace(/^.*\//s, "").split(UNTRUSTED)),
    );
    const keep = passing([
      ...repoTests({ ...flags, language, topic }),
      ...query.terms.filter((term) => term !== q).map(has),
    ]);
    const uid = owner && (await getAccount(api, owner)).id;
    // Ids have no ties, which times in whole seconds do.
    const order = sort === "created" ? "id" : sort;
    const filters = { q, includeDesc: true, sort: order, uid, exclusive: owner ? true : undefined };
    const { items, total } = await searchRepos(api, filters, { limit, keep });
    const isNamed = ({ name }: Repository): number =>
      Number(sameName(name, longest(query.terms) ?? ""));
    const ranked = sort === "updated" ? items.toSorted((a, b) => isNamed(b) - isNamed(a)) : items;
    const picks = [...REPO_COLUMNS, ...sort === "updated" ? [] : [sort]];
    const lead = items.some(isNamed) ? "exact name, then " : "";
    return {
      ...listing("repos", repoFields, { items: ranked, total }, picks),
      order: sort === "updated" ? `${lead}last updated first` : undefined,
    };
  },
});
