import { again, command, hint, limit, slot } from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { filterFlags, readQuery, searchFlag, stateFlag } from "../../domain/items/query/flags.ts";
import { listItems, reachOf } from "../../domain/items/query/listing.ts";
import { isFiltered } from "../../domain/items/query/query.ts";

const COLUMNS = ["number", "title", "state", "author", "created"] as const;

export default command({
  summary: "List issues",
  scope: "repo",
  action: "read",
  flags: {
    state: stateFlag("issue", "open"),
    ...filterFlags,
    search: searchFlag("issue"),
    limit: limit(),
  },
  fields: issueFields,
  examples: [
    "issue list --label bug --no-assignee",
    'issue list --state all --search "login fails"',
    "issue list --only number,title,last_comment,linked_prs",
  ],
  async run({ search, limit, ...flags }, context) {
    const { query, owner } = readQuery("issue", flags, search, {
      fallback: "open",
      now: context.host.now(),
    });
    const list = await listItems(context, reachOf(context, owner), query, limit, () => COLUMNS);
    // A filtered list goes without the `issue view` hint, to save tokens.
    const next = list.rows.length
      ? !isFiltered(query) && !query.sort && !owner &&
        hint(["issue", "view", slot("number")], "to view details")
      : query.state === "open" && !flags.state &&
        !search.qualifiers.some(({ key, value }) => /^(is|state):open$/i.test(`${key}:${value}`)) &&
        again(["--state", "closed"], "to see closed issues");
    return { ...list, hints: [next] };
  },
});
