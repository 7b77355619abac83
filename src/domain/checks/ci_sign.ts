import { type Repo, unlessForbidden, unlessStatus } from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { readWorkflow, WORKFLOW_FOLDERS, yamlBelow } from "../../gitea/actions/workflow_files.ts";
import { triggersOf } from "../../gitea/actions/workflow_triggers.ts";
import { findCommit } from "../../gitea/git/commit.ts";
import { listFolder } from "../../gitea/git/content.ts";
import { listStatuses } from "../../gitea/git/status.ts";
import { listPulls, type Pull } from "../../gitea/pulls/pull.ts";
import { headSha, pullsEndingAt } from "../../gitea/pulls/pull_head.ts";
import { clientOf, type Repository } from "../../gitea/repo.ts";
import { checksOf } from "./check.ts";

// A commit without checks is green in a repository without CI, and unchecked in any other.

/** The files and folders that Woodpecker, Drone, Jenkins and others take their jobs from. */
const CI_FILE =
  /^(\.woodpecker(\.ya?ml)?|\.drone\.(ya?ml|star|jsonnet)|Jenkinsfile|\.buildkite|\.crow(\.ya?ml)?)$/;

/** The events whose runs report on a commit. One by hand or by the clock sets no status. */
const CHECKING = /^(push|pull_request|release)/;

/** How many earlier commits, and how many other PRs, are asked for their checks. */
const NEIGHBOURS = 2;

async function configIn(
  repo: Repo,
  sha: string,
  hasActions: boolean,
  isOfPull: boolean,
): Promise<string | undefined> {
  const root = (await listFolder(repo, "", sha)).map(({ path }) => path);
  const homes = hasActions ? WORKFLOW_FOLDERS.filter((home) => root.includes(home)) : [];
  const files = await Promise.all(homes.map((home) => yamlBelow(repo, `${home}/workflows`, sha)));
  for (const file of files.flatMap((some) => some ?? [])) {
    const { events, ofTags } = triggersOf((await readWorkflow(repo, file, sha)).text);
    const checks = (event: string): boolean =>
      CHECKING.test(event) && !(isOfPull && ofTags.includes(event));
    // A file that cannot be understood may have been meant to run.
    if (!events.length || events.some(checks)) return `it has ${file.path}`;
  }
  const path = root.find((file) => CI_FILE.test(file));
  return path && `it has ${path}`;
}

/** The commit before, the base's tip and the heads of recent PRs, since CI may run on PRs alone. */
async function neighboursOf(
  repo: Repo,
  sha: string,
  home: Repository,
  base?: string,
): Promise<string[]> {
  const [commit, pulls] = await Promise.all([
    findCommit(repo, sha),
    home.has_pull_requests && !home.mirror
      ? unlessForbidden(
        listPulls(repo, { state: "all", sort: "recentupdate" }, { limit: NEIGHBOURS + 1 }),
        undefined,
      )
      : undefined,
  ]);
  const all = [
    ...commit?.parents?.slice(0, NEIGHBOURS).map((parent) => parent.sha) ?? [],
    base ?? "",
    ...pulls?.items.map(({ head }) => head.sha) ?? [],
  ];
  return [...new Set(all)].filter((one) => one && one !== sha);
}

async function checkedNeighbour(repo: Repo, shas: readonly string[]): Promise<string | undefined> {
  const statuses = await Promise.all(shas.map((sha) => listStatuses(repo, sha)));
  const checked = shas.find((_, index) => statuses[index].length);
  return checked && `${shortSha(checked)} has checks`;
}

/** The checks of a PR from a fork are reported to the parent, and a new fork has Actions off. */
async function checkedInParent(
  { api }: Repo,
  sha: string,
  parent: Repository,
): Promise<string | undefined> {
  const repo = clientOf(api, parent);
  if ((await listStatuses(repo, sha)).length) return `it has checks in ${parent.full_name}`;
  const isToCome = (await pullsEndingAt(repo, sha)).length && await signOfCi(repo, sha, parent, "");
  return isToCome ? `it has a PR in ${parent.full_name}, which has CI` : undefined;
}

/**
 * What shows that checks should come for a commit, as a clause. Undefined where nothing does. `base`
 * is given for the head of a PR.
 */
export async function signOfCi(
  repo: Repo,
  sha: string,
  home: Repository,
  base?: string,
): Promise<string | undefined> {
  if (!sha) return undefined;
  const signs = await Promise.all([
    // The parent may lack the commit, or be hidden from the caller.
    base === undefined && home.parent
      ? unlessStatus(checkedInParent(repo, sha, home.parent), [403, 404], undefined)
      : undefined,
    configIn(repo, sha, home.has_actions, base !== undefined),
    neighboursOf(repo, sha, home, base).then((shas) => checkedNeighbour(repo, shas)),
  ]);
  return signs.find(Boolean);
}

/** `signOfCi` for the head of a PR. Undefined too where it has checks. */
export async function signOfPullCi(repo: Repo, pull: Pull): Promise<string | undefined> {
  if ((await checksOf(repo, pull)).length) return undefined;
  return await signOfCi(repo, await headSha(repo, pull), pull.base.repo, pull.base.sha);
}

/** The line that stands for the checks beside the warning of `describeUnchecked`. */
export const NONE_REPORTED = "0 passed, 0 failed";

export function describeUnchecked(sha: string, sign: string): string {
  return `No check has reported on ${shortSha(sha)}, although ${sign}`;
}
