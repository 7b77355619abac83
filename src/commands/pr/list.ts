import {
  at,
  command,
  hasStatus,
  hint,
  limit,
  type Repo,
  row,
  slot,
  withQuery,
} from "../../core/mod.ts";
import { listFields } from "../../domain/pulls/fields.ts";
import { allLabels, pickLabels } from "../../gitea/label.ts";
import { milestonesNamed } from "../../gitea/milestone.ts";
import { EXACT_FORMS, type Found, searchIssues } from "../../gitea/search.ts";
import { filterUser, findUser } from "../../gitea/user.ts";
import { filterFlags, filtersOf } from "./filters.ts";
import { type Filter, listPulls } from "./listing.ts";

const PICKS = ["number", "title", "state", "author", "draft", "review"] as const;

function search(repo: Repo, terms: string[], state: Filter["state"]): Promise<Found> {
  const filters = { type: "pulls", state: state === "merged" ? "closed" : state };
  return searchIssues(repo, withQuery(at`issues`, filters), terms);
}

export default command({
  summary: "List PRs",
  action: "read",
  flags: { ...filterFlags, limit: limit() },
  fields: listFields,
  examples: [
    "pr list --fields checks,mergeable",
    "pr list --review-requested @me",
    "pr list --state merged --since 7d",
  ],
  async run(flags, context) {
    const input = filtersOf(flags, context.host.now());
    const { repo, api } = context;
    const { state = "open", terms, base, head, draft, since } = input;
    const [picked, known, milestones, author, assignee, reviewer, found] = await Promise.all([
      pickLabels(repo, input.label, () => []),
      input.label.length ? allLabels(repo) : [],
      input.milestone === undefined ? undefined : milestonesNamed(repo, input.milestone),
      filterUser(api, input.author),
      filterUser(api, input.assignee),
      filterUser(api, input.reviewRequested),
      terms.length ? search(repo, terms, state) : undefined,
    ]);
    const among = found && new Set(found.items.map(({ number }) => number));
    const labels = picked.map(({ name }) => known.filter((label) => label.name === name));
    const named = { milestones, author, assignee, reviewer, among, base, head, draft, since };
    const checkUsers = (): Promise<unknown> =>
      Promise.all([author, assignee, reviewer].map((name) => name && findUser(repo, "user", name)));
    const order = input.sort ?? (state === "merged" ? "merged" : "created");
    const { items, total } = await listPulls(repo, { state, labels, ...named }, order, flags.limit)
      .catch(async (thrown) => {
        if (hasStatus(thrown, 400)) await checkUsers();
        throw thrown;
      });
    if (total === 0) await checkUsers();

    const isFiltered = state !== "open" || labels.length > 0 ||
      Object.values(named).some((one) => one !== undefined);
    const hints = items.length ? [hint(["pr", "view", slot("number")], "to view details")] : [
      hint(
        ["pr", "create", "--title", slot("text"), "--body-file", slot("path")],
        "to create a PR",
      ),
      hint(["pr", "list", "--state", "closed"], "to see closed PRs"),
    ];
    const rows = items.map((pull) => row(listFields, pull, PICKS, { repo }));
    return {
      block: "pull_requests",
      rows,
      total,
      hints: isFiltered ? [found?.leanedOnIndex && EXACT_FORMS] : hints,
    };
  },
});
