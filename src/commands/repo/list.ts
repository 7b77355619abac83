import {
  type Api,
  command,
  fix,
  hasStatus,
  invalid,
  limit,
  type Page,
  PAGE_SIZE,
  quoted,
  type Reading,
  row,
  word,
} from "../../core/mod.ts";
import { repoFields } from "../../domain/repos/fields.ts";
import { passing, REPO_COLUMNS, repoFilterFlags, repoTests } from "../../domain/repos/filters.ts";
import { type Repository, searchRepos } from "../../gitea/repo.ts";
import { listRepos } from "../../gitea/repo_admin.ts";
import { getMe, userName } from "../../gitea/user.ts";

/** Gitea sorts only in its search, which needs an account's id. A whole list is sorted here. */
async function unsorted(
  api: Api,
  owner: string | undefined,
  limit: number,
): Promise<Page<Repository>> {
  if (owner === undefined) return await listRepos(api, undefined, limit);
  if (owner.includes("/")) {
    throw invalid(`${quoted(owner)} is a repository, not an owner`, fix(["repo", "view", owner]));
  }
  return await listRepos(api, await userName(api, owner), limit)
    .catch((thrown) => {
      throw hasStatus(thrown, 404) ? invalid(`Unknown owner ${quoted(owner)}`) : thrown;
    });
}

export default command({
  summary: "List repositories, last updated first",
  scope: "server",
  action: "read",
  args: { owner: word("By default all that you work in", { label: "owner" }) },
  flags: { ...repoFilterFlags, limit: limit() },
  fields: repoFields,
  examples: ["repo list", "repo list acme --source --limit 100"],
  async run({ owner, limit, ...filters }, { api }): Promise<Reading> {
    const keep = passing(repoTests(filters));
    let page = await unsorted(api, owner, PAGE_SIZE);
    if (page.total && page.total <= limit) page = await unsorted(api, owner, Infinity);
    if (page.items.length === page.total) {
      const items = page.items.filter(keep ?? (() => true))
        .sort((a, b) => Date.parse(b.updated_at) - Date.parse(a.updated_at) || b.id - a.id);
      page = { items, total: items.length };
    } else if (limit > 0 || keep) {
      const uid = (owner ? page.items[0].owner : await getMe(api)).id;
      page = await searchRepos(api, { uid, exclusive: owner !== undefined }, { limit, keep });
    }
    const rows = page.items.slice(0, limit).map((repo) => row(repoFields, repo, REPO_COLUMNS));
    return { block: "repos", rows, total: page.total, order: "last updated first" };
  },
});
