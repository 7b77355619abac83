import {
  again,
  type Api,
  checkNoRepo,
  command,
  type Data,
  type Field,
  field,
  type Fields,
  limit,
  type Page,
  type Row,
  row,
  sameName,
  shown,
  word,
} from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { pullFields } from "../../domain/pulls/base_fields.ts";
import type { Issue } from "../../gitea/issue.ts";
import { listNotifications } from "../../gitea/notification.ts";
import { getPull, type Pull } from "../../gitea/pull.ts";
import { getRepo } from "../../gitea/repo.ts";
import { type Everywhere, listEverywhere } from "../../gitea/search.ts";

const ROWS = 10;

const { number, title, author, updated_at, url } = issueFields;

/** A search gives PRs as issues, which lack the head commit and the reviewers. */
function ofPull({ get }: Field<Pull>): Field<Issue> {
  return {
    fetched: true,
    get: async (issue, repo) => await get(await getPull(repo, issue.number), repo),
  };
}

const waitingFields = {
  repo: field((issue) => issue.repository.full_name),
  ...{ number, title, author, updated_at, url },
  review: ofPull(pullFields.review),
  checks: ofPull(pullFields.checks),
} satisfies Fields<Issue>;

/** Gitea keeps no reason with a notification, so these are the unread threads that mention the caller. */
async function unreadMentions(
  api: Api,
  filters: Everywhere,
  most: number,
  keep?: (issue: Issue) => boolean,
): Promise<Page<Issue>> {
  const [unread, mentions] = await Promise.all([
    listNotifications(api, { "status-types": ["unread"] }),
    listEverywhere(api, { ...filters, state: "all", mentioned: true }, { keep }),
  ]);
  const urls = new Set(unread.items.map(({ subject }) => subject.html_url));
  const items = mentions.items.filter(({ html_url }) => urls.has(html_url));
  return { items: items.slice(0, most), total: items.length };
}

export default command({
  summary: "What waits for me: assigned issues, my PRs, review requests, unread mentions",
  action: "read",
  flags: {
    owner: word("Only this user's or organisation's repositories", {
      short: "o",
      aliases: ["org"],
    }),
    limit: limit(ROWS),
  },
  examples: ["status", "status -r owner/name"],
  async run({ owner, limit }, context) {
    const { api } = context;
    if (owner) checkNoRepo(context, "--owner");
    const only = !owner && context.namedRepo ? await getRepo(context.namedRepo) : undefined;
    const scope = { owner: only?.owner.login ?? owner };
    const keep = only &&
      ((issue: Issue): boolean => sameName(issue.repository.full_name, only.full_name));
    const list = (filters: Everywhere): Promise<Page<Issue>> =>
      listEverywhere(api, { ...scope, ...filters }, { limit, keep });
    const [assigned, mine, asked, mentions] = await Promise.all([
      list({ type: "issues", assigned: true }),
      list({ type: "pulls", created: true }),
      list({ type: "pulls", review_requested: true }),
      unreadMentions(api, scope, limit, keep),
    ]);

    const pages = [assigned, mine, asked, mentions];
    const isWhole = pages.every(({ items, total }) => items.length === total);
    const repos = new Set(
      pages.flatMap(({ items }) => items.map(({ repository }) => repository.full_name)),
    );
    const sole = !only && isWhole && repos.size === 1 ? [...repos][0] : undefined;
    const where = only || sole ? [] : ["repo"] as const;

    function table(
      name: string,
      { items, total }: Page<Issue>,
      ...more: (keyof typeof waitingFields)[]
    ): Data {
      const rows = items.map((issue): Row =>
        row(waitingFields, issue, [...where, "number", "title", ...more], {
          repo: api.repo(issue.repository.owner, issue.repository.name),
        })
      );
      return {
        [name]: shown(rows, rows.length ? rows : undefined),
        [`${name}_total`]: shown(
          total ?? null,
          total === rows.length ? undefined : total ?? "more",
        ),
      };
    }

    return {
      data: {
        status: shown(
          undefined,
          pages.every(({ total }) => total === 0) ? "nothing waits for you" : undefined,
        ),
        repo: shown(undefined, sole),
        ...table("assigned", assigned),
        ...table("my_prs", mine, "review", "checks"),
        ...table("review_requests", asked, "author"),
        ...table("mentions", mentions),
      },
      hints: [limit === ROWS && !isWhole && again(["--full"], "for all")],
    };
  },
});
