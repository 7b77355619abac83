import {
  bareRef,
  type Checkout,
  type Context,
  readText,
  type Remote,
  savedUrl,
  type TeaWrite,
} from "../../core/mod.ts";
import { parseGitConfig } from "../../git/config.ts";
import { FOLDER_VARIABLES } from "../../git/discovery.ts";
import { usesReftable } from "../../git/reftable.ts";
import { parseRemote } from "../../git/remote.ts";
import { listRefs } from "../../gitea/git/refs.ts";
import { isFromFork, type Pull } from "../../gitea/pulls/pull.ts";
import { hasHeadBranch } from "../../gitea/pulls/pull_head.ts";
import { clientOf, type Repository } from "../../gitea/repo.ts";
import type { FetchSource } from "../repos/cloning.ts";

/** What tea's `pulls checkout` is told of the repository, and what to tell it if that fails. */
type Scope = Pick<TeaWrite, "args" | "env" | "otherwise">;

/** Variables that add settings to Git's own for one run, after those that the caller has added. */
function gitSettings({ host }: Context, settings: readonly string[][]): Record<string, string> {
  const first = Number(host.env("GIT_CONFIG_COUNT") ?? 0);
  return Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(first + settings.length)],
    ...settings.flatMap(([key, value], at) => [
      [`GIT_CONFIG_KEY_${first + at}`, key],
      [`GIT_CONFIG_VALUE_${first + at}`, value],
    ]),
  ]);
}

/** What the Git below a current tea must see, for tea to find the repository and the PR's branch. */
function forGit(context: Context, checkout: Checkout, remote: Remote, pull: Pull): Scope["env"] {
  const { api: { login }, repo, host } = context;
  const key = `remote.${remote.name}`;
  // tea needs a URL of the remote that begins as its login does, and an ssh alias has none. It
  // reads only the last two parts of this one, and Git fetches only from the first.
  const url = [`${key}.url`, `${savedUrl(login)}/_/${repo.fullName}`];
  // tea fetches only what the remote's settings name, which in a single-branch clone is not the PR.
  const { label } = pull.head;
  const fetch = [`${key}.fetch`, `+refs/heads/${label}:refs/remotes/${remote.name}/${label}`];
  const lacksBranch = isSingleBranch(checkout, remote) && !isFromFork(pull) && hasHeadBranch(pull);
  // These may be relative, and tea runs in another folder.
  const moved = FOLDER_VARIABLES.some((name) => host.env(name)) &&
    { GIT_DIR: checkout.gitDir, GIT_WORK_TREE: checkout.root!, GIT_COMMON_DIR: checkout.commonDir };
  return { ...gitSettings(context, lacksBranch ? [url, fetch] : [url]), ...moved };
}

function isSingleBranch({ configAll }: Checkout, { name }: Remote): boolean {
  const refspecs = configAll(`remote.${name}.fetch`);
  return refspecs.length > 0 && !refspecs.some((refspec) => refspec.includes("*"));
}

/**
 * Names the repository to tea. tea 0.12 takes a slug, whatever the remote's URL is. A later one
 * skips the local repository if it is given a slug, and must find it by the remote.
 */
export function checkoutScope(
  context: Context,
  checkout: Checkout,
  remote: Remote,
  pull: Pull,
  runsGit: boolean,
  rest: readonly string[],
): Scope {
  const args = [`--remote=${remote.name}`, ...rest];
  const byRemote = { args, env: forGit(context, checkout, remote, pull) };
  if (runsGit) return byRemote;
  return {
    args: [`--repo=${pull.base.repo.full_name}`, ...args],
    otherwise: { when: /local repository required/i, ...byRemote },
  };
}

/** The settings that tea's own Git library writes back as others, or stops at, as `key=value`. */
const UNKEPT = [
  /^remote\..+\.pushurl=/,
  /^remote\..+\.fetch=(?!.*:)/,
  /^branch\..+\.rebase=(?!(true|false|interactive)$)/,
  /^branch\..+\.merge=(?!refs\/heads\/)/,
  /^branch\..+\.description=.*\n/,
  /^url\..+\.pushinsteadof=/,
];

/** What of a repository's config that library would not keep. It writes the whole file anew. */
function unkeptIn(config: string): string | undefined {
  if (/[#;]/.test(config.replace(/"(?:[^"\\\n]|\\.)*"/g, ""))) return "the comments";
  // It gives such a key the empty value, which is false.
  const valueless = /^[ \t]*([\w-]+)\s*$/m.exec(config)?.[1];
  const settings = parseGitConfig(config);
  // It joins the sections of one name, which may take a setting to the other side of an include.
  const sections = settings.map(([key]) => key.replace(/\.[^.]*$/, ""))
    .filter((name, at, all) => name !== all[at - 1]);
  if (sections.some((name) => /^include/.test(name)) && new Set(sections).size < sections.length) {
    return "the order of the includes";
  }
  const isRepeated = (key: string): boolean =>
    /^(url\.|branch\..+\.merge$)/.test(key) && settings.filter(([one]) => one === key).length > 1;
  const key = valueless ??
    settings.find(([key, value]) =>
      isRepeated(key) || UNKEPT.some((pattern) => pattern.test(`${key}=${value}`))
    )?.[0];
  // The middle of a key may be a URL with a password.
  return key && `the setting ${key.replace(/\..*\./, ".*.")}`;
}

/** Why a tea with its own Git library must not run here. It leaves a shallow clone without parents. */
export function beyondGitLibrary(
  { host }: Context,
  checkout: Checkout,
  remote: Remote,
  pull: Pull,
): string | undefined {
  const { commonDir, gitDir, config } = checkout;
  const moved = FOLDER_VARIABLES.find((name) => host.env(name)) ??
    (config("core.worktree") && !gitDir.includes("/modules/") && "core.worktree");
  if (moved) return `does not follow ${moved}`;
  const kind = Object.entries({
    reftable: usesReftable(host.files, commonDir),
    shallow: host.files.info(`${commonDir}/shallow`),
    partial: config(`remote.${remote.name}.promisor`) ?? config("remote.origin.promisor"),
    "single-branch": isSingleBranch(checkout, remote) && !isFromFork(pull),
  }).find(([, is]) => is)?.[0];
  if (kind) return `cannot check out in a ${kind} clone`;
  const unkept = unkeptIn(readText(host.files, `${commonDir}/config`) ?? "");
  return unkept && `cannot keep ${unkept} in the clone's config`;
}

function fetchedRepo(pull: Pull): Repository {
  return hasHeadBranch(pull) && pull.head.repo || pull.base.repo;
}

/**
 * Where tea may fetch the PR from, whichever remote it is told of. It takes any remote that has
 * the repository among its URLs, and fetches from the first of those. Without one, it adds its own.
 */
export function fetchSources({ remotes, configAll }: Checkout, pull: Pull): FetchSource[] {
  const placeOf = (url: string): string => {
    const { hostname, port, path, owner, repo } = parseRemote(url) ?? {};
    return hostname ? `${hostname}:${port}${path}/${owner}/${repo}` : url;
  };
  const having = (wanted: string): FetchSource[] =>
    remotes.flatMap(({ name }) => {
      const urls = configAll(`remote.${name}.url`);
      return urls.map(placeOf).includes(placeOf(wanted)) ? [{ url: urls[0], remote: name }] : [];
    });
  const { clone_url, ssh_url } = fetchedRepo(pull);
  const known = having(clone_url);
  // tea looks for the ssh address where the login has a key.
  return [...known.length ? known : [{ url: clone_url }], ...having(ssh_url)];
}

/** A remote whose fetch would move local branches, as that of a mirror does. */
export function remoteOverBranches(checkout: Checkout, pull: Pull): string | undefined {
  return fetchSources(checkout, pull).find(({ remote }) =>
    remote && checkout.configAll(`remote.${remote}.fetch`)
      .some((refspec) => /:(refs\/(heads\/|\*)|(?!refs\/).)/.test(refspec))
  )?.remote;
}

/** A local tag that tea's own Git library would replace as it fetches. Git keeps such a tag. */
export async function tagAtRisk(
  { api }: Context,
  { commit }: Checkout,
  pull: Pull,
): Promise<string | undefined> {
  const tags = await listRefs(clientOf(api, fetchedRepo(pull)), "tags");
  const found = tags.find(({ ref, object }) => (commit(ref) ?? object.sha) !== object.sha);
  return found && bareRef(found.ref, "tags");
}
