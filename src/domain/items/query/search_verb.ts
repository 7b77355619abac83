import {
  checkNoRepo,
  choice,
  type Command,
  command,
  hint,
  limit,
  setting,
  slot,
  toggle,
} from "../../../core/mod.ts";
import { stateOf } from "../../../gitea/pulls/pull.ts";
import { issueFields } from "../../issues/fields.ts";
import { pullFields } from "../../pulls/fields.ts";
import { filterFlags, pullFilterFlags, qualifiersOf, readQuery, stateFlag } from "./flags.ts";
import { listItems } from "./listing.ts";
import { alternatives, type ItemKind } from "./query.ts";
import { queryArg } from "./search_text.ts";

const pullFlags = {
  ...pullFilterFlags,
  merged: setting("Same as --state merged; =false for the others", { hidden: true }),
};

/** Declares `search issues` or `search prs`, which differ from the lists only in their defaults. */
export function itemSearch(kind: ItemKind, examples: readonly string[]): Command {
  return command({
    summary: `Find ${kind === "pr" ? "PRs" : "issues"} by title, body or comments`,
    scope: "either",
    action: "read",
    args: { query: queryArg(qualifiersOf(kind)) },
    flags: {
      all: toggle("In every repository"),
      state: stateFlag(kind, "all"),
      ...filterFlags,
      ...(kind === "pr" ? pullFlags : {}) as typeof pullFlags,
      match: choice("Look only there", ["title", "body"]),
      limit: limit(),
    },
    fields: kind === "pr" ? pullFields : issueFields,
    examples,
    async run({ query: search, all, limit, ...flags }, context) {
      const defaults = { fallback: "all", now: context.host.now() } as const;
      const { query, owner } = readQuery(kind, flags, search, defaults);
      if (all || owner) checkNoRepo(context, "--owner or --all");
      const repo = all || owner ? undefined : context.findRepo();
      const list = await listItems(
        context,
        { api: context.api, repo, owner },
        query,
        limit,
        (items) => [
          ...["number", "title"],
          ...items.every((item) => stateOf(item) === query.state) ? [] : ["state"],
          ...query.author && alternatives(query).every(({ author }) => author === query.author)
            ? []
            : ["author"],
        ],
      );
      const next = hint([kind, "view", slot("number"), "-r", slot("repo")], "to read one");
      return { ...list, hints: [!repo && list.rows.length > 0 && next] };
    },
  });
}
