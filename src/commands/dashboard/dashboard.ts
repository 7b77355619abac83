import {
  AxiError,
  command,
  type Context,
  type Data,
  DESCRIPTION,
  type Entity,
  fromHome,
  hint,
  ifAny,
  isUnseen,
  type Page,
  type Repo,
  row,
  shown,
  slot,
  Unseen,
  type Value,
} from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { pullFields } from "../../domain/pulls/fields.ts";
import { repoFields } from "../../domain/repos/fields.ts";
import { currentBranch } from "../../domain/targets/branch.ts";
import { currentPull } from "../../domain/targets/pull.ts";
import { listIssues } from "../../gitea/items/item_list.ts";
import { listPulls, type Pull } from "../../gitea/pulls/pull.ts";
import { listRepos } from "../../gitea/repo_admin.ts";

const ROWS = 3;

/** A list, or else why it cannot be had. */
function orReason<T>(read: Promise<T>): Promise<T | AxiError> {
  return read.catch((thrown) => isUnseen(thrown) ? thrown : Promise.reject(thrown));
}

function section<T>(name: string, page: Page<T> | AxiError, toRow: (item: T) => Value): Data {
  if (page instanceof AxiError) {
    const why = page.code === "FORBIDDEN" ? `not seen: ${page.message}` : "turned off";
    return {
      [`open_${name}`]: new Unseen(page),
      [name]: new Unseen(page, why),
      [`${name}_unseen`]: shown(why, undefined),
    };
  }
  const rows = page.items.slice(0, ROWS).map(toRow);
  return {
    [`open_${name}`]: shown(page.total, rows.length ? page.total : undefined),
    [name]: rows.length ? rows : shown([], "0 open"),
  };
}

/** Finding the checkout's PR reads every open one, which the default branch is spared. */
async function branchPull(
  context: Context,
  { items: [any] }: Page<Pull>,
): Promise<Pull | undefined> {
  if (!any) return undefined;
  const isOnTrunk = (await currentBranch(context))?.pushedAs === any.base.repo.default_branch;
  return isOnTrunk ? undefined : await currentPull(context);
}

async function inRepo(context: Context, repo: Repo): Promise<Entity> {
  const newest = listPulls(repo, { state: "open" }, { limit: ROWS });
  const [issues, pulls, own] = await Promise.all([
    orReason(listIssues(repo, { state: "open", type: "issues" }, { limit: ROWS })),
    orReason(newest),
    orReason(newest.then((page) => branchPull(context, page))),
  ]);
  const more = (page: Page<unknown> | AxiError): boolean =>
    !(page instanceof AxiError) && (page.total ?? 0) > ROWS;
  return {
    data: {
      repo: repo.fullName,
      branch_pr: own && !(own instanceof AxiError)
        ? row(pullFields, own, ["number", "title", "review", "checks"], { repo })
        : undefined,
      ...section(
        "issues",
        issues,
        (issue) => row(issueFields, issue, ["number", "title", "state", "author"]),
      ),
      ...section(
        "prs",
        pulls,
        (pull) => row(pullFields, pull, ["number", "title", "author", "review"], { repo }),
      ),
    },
    lists: Object.entries({ issue: issues, pr: pulls }).flatMap(([noun, page]) =>
      page instanceof AxiError
        ? []
        : { block: `${noun}s`, rows: page.items, total: page.total, forMore: `use ${noun} list` }
    ),
    hints: [
      more(issues) && hint(["issue", "list"], "for full issue list"),
      more(pulls) && hint(["pr", "list"], "for full PR list"),
    ],
  };
}

async function outside({ api }: Context): Promise<Entity> {
  const { items, total } = await listRepos(api, undefined, 10);
  const rows = items.map((repo) => row(repoFields, repo, ["full_name", "open_issues", "open_prs"]));
  return {
    data: { repo_count: total, repos: ifAny(rows) },
    lists: [{ block: "repos", rows, total, forMore: "use repo list" }],
    hints: [rows.length > 0 && hint(["-r", slot("owner/name")], "for one repository")],
  };
}

export default command({
  summary: "Show this repository's open issues and PRs, or else the login's repositories",
  scope: "either",
  action: "read",
  examples: ["-r owner/name"],
  async run(_, context) {
    const repo = context.findRepo();
    const { data, lists, hints = [] } = await (repo ? inRepo(context, repo) : outside(context));
    const { host, api } = context;
    return {
      data: {
        bin: fromHome(host, host.bin),
        description: DESCRIPTION,
        login: api.login.name,
        ...data,
      },
      lists,
      hints: [...hints, hint(["--help"], "for all commands")],
    };
  },
});
