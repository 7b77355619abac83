import {
  at,
  AxiError,
  command,
  type Context,
  type Data,
  DESCRIPTION,
  type Entity,
  fromHome,
  hint,
  type Page,
  type Repo,
  row,
  shown,
  slot,
  type Value,
} from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { pullFields } from "../../domain/pulls/fields.ts";
import { repoFields } from "../../domain/repos/fields.ts";
import { currentBranch } from "../../domain/targets/branch.ts";
import { currentPulls } from "../../domain/targets/pull.ts";
import type { Issue } from "../../gitea/issue.ts";
import type { Pull } from "../../gitea/pull.ts";
import type { Repository } from "../../gitea/repo.ts";

const ROWS = 3;

/** A list, or undefined where that part of the repository is turned off. */
function unlessOff<T>(read: Promise<T>): Promise<T | undefined> {
  return read.catch((thrown) => {
    if (thrown instanceof AxiError && thrown.failure?.isOff) return undefined;
    throw thrown;
  });
}

function section<T>(name: string, page: Page<T> | undefined, toRow: (item: T) => Value): Data {
  if (!page) return { [name]: shown(null, "turned off") };
  const rows = page.items.slice(0, ROWS).map(toRow);
  return {
    [`open_${name}`]: shown(page.total, rows.length ? page.total : undefined),
    [name]: rows.length ? rows : shown([], "0 open"),
  };
}

/** Finding a branch's PR reads every open one, which the usual trunk is spared. */
function mayHavePull(context: Context): boolean {
  const current = currentBranch(context);
  return current !== undefined && !/^(main|master|trunk)$/.test(current.branch);
}

async function inRepo(context: Context, repo: Repo): Promise<Entity> {
  const onBranch = mayHavePull(context);
  const [issues, pulls, own] = await Promise.all([
    unlessOff(repo.list<Issue>(at`issues?state=open&type=issues`, { limit: ROWS })),
    // A whole page is the very request that the search for the branch's PR starts with.
    unlessOff(repo.list<Pull>(at`pulls?state=open`, { limit: onBranch ? 50 : ROWS })),
    onBranch ? unlessOff(currentPulls(context).then(([newest]) => newest)) : undefined,
  ]);
  const more = (page?: Page<unknown>): boolean => (page?.total ?? 0) > ROWS;
  return {
    data: {
      repo: repo.fullName,
      branch_pr: own && row(pullFields, own, ["number", "title", "review", "checks"], { repo }),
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
    hints: [
      more(issues) && hint(["issue", "list"], "for full issue list"),
      more(pulls) && hint(["pr", "list"], "for full PR list"),
    ],
  };
}

async function outside({ api }: Context): Promise<Entity> {
  const { items, total } = await api.list<Repository>(at`user/repos`, { limit: 10 });
  const rows = items.map((repo) => row(repoFields, repo, ["full_name", "open_issues", "open_prs"]));
  return {
    data: { repo_count: total, repos: shown(rows, rows.length ? rows : undefined) },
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
    const { data, hints = [] } = await (repo ? inRepo(context, repo) : outside(context));
    const { host, api } = context;
    return {
      data: {
        bin: fromHome(host, host.bin),
        description: DESCRIPTION,
        login: api.login.name,
        ...data,
      },
      hints: [...hints, hint(["--help"], "for all commands")],
    };
  },
});
