import {
  type Answer,
  type Api,
  AxiError,
  type Context,
  fixWith,
  type Hint,
  invalid,
  type Plan,
  plan,
  quoted,
  readText,
  resolvePath,
  type TeaWrite,
  updated,
  webUrl,
} from "../../core/mod.ts";
import { headBranch } from "../../git/refs.ts";
import type { Repository } from "../../gitea/repo.ts";

/** Throws unless a clone can go there without touching anything. */
export function checkVacant({ host: { files, cwd, checkPath } }: Context, folder: string): void {
  checkPath(folder);
  const path = resolvePath(cwd, folder);
  const kind = files.info(path)?.kind;
  if (kind === undefined || (kind === "folder" && !files.list(path).length)) return;
  throw new AxiError("CONFLICT", `${quoted(folder)} already exists, and is not an empty folder`);
}

/** Gitea's own message for a bad name is "AlphaDashDot". */
export function checkRepoName(name: string): void {
  if (/^[\w.-]{1,100}$/.test(name) && !/^\.+$/.test(name)) return;
  throw invalid(`${quoted(name)} is no repository name: use letters, digits, "-", "_" and "."`);
}

/** A URL that tea would fetch from: a remote's, or else the one that the server names. */
export interface FetchSource {
  url: string;
  remote?: string;
}

/** tea sends the login's token to any web address that it fetches from. */
export function checkTokenStays({ login }: Api, { url, remote }: FetchSource, byGit: Hint[]): void {
  const origin = webUrl(url)?.origin;
  if (!origin || origin === new URL(login.url).origin) return;
  const why = remote
    ? `The remote ${quoted(remote)} fetches from ${origin}`
    : `The server names ${origin} for cloning`;
  throw new AxiError("FORBIDDEN", `${why}, and tea would send the token there`, byGit);
}

/** The attributes for which Git writes a file otherwise than it stores it. */
const CONVERSIONS = /(?<=[ \t])(filter=\S+|eol=crlf|working-tree-encoding=\S+|ident)(?!\S)/g;

/** Warns of the conversions that a tea with its own Git library has left out in this work tree. */
export async function unconverted({ api, host }: Context, root: string): Promise<string[]> {
  const rules = readText(host.files, `${root}/.gitattributes`)?.replace(/^\s*#.*/gm, "");
  const asked = [...new Set(rules?.match(CONVERSIONS))];
  if (!asked.length || await api.tea.has("git")) return [];
  const lfs = asked.includes("filter=lfs") ? ": git lfs pull replaces the pointers" : "";
  return [
    `This tea ignores .gitattributes, so files with ${
      asked.join(", ")
    } are as Git stores them${lfs}`,
  ];
}

/** Has tea clone a repository, and hands `then` the branch that is checked out. */
export async function cloning(
  context: Context,
  { full_name, clone_url, empty }: Repository,
  { folder, depth }: { folder: string; depth?: number },
  then: (branch: string | undefined) => Answer,
): Promise<Plan> {
  const { api, host } = context;
  const byGit = fixWith("git", ["clone", "--", `${api.login.url}/${full_name}.git`, folder]);
  if (empty && !await api.tea.has("git")) {
    throw new AxiError("NOT_SUPPORTED", `This tea cannot clone ${full_name}: it has no commits`, [
      byGit,
    ]);
  }
  checkTokenStays(api, { url: clone_url }, [byGit]);
  const path = resolvePath(host.cwd, folder);
  const head = (): string | undefined => readText(host.files, `${path}/.git/HEAD`);
  const clone: TeaWrite = {
    command: ["clone"],
    args: [...depth ? [`--depth=${depth}`] : [], "--", full_name, path],
    what: `clone ${full_name}`,
    expects: updated(() => {
      if (head() !== undefined) return [];
      throw new AxiError("UNKNOWN", `tea left no clone in ${quoted(folder)}`);
    }),
    check: {
      kind: "command",
      program: "git",
      words: ["-C", folder, "status"],
      why: "to check, and delete a partial clone before another try",
    },
    // A tea with its own Git library fails at the first hash that the server names.
    refusal: (said) =>
      /^pkt-line \d+: no space after hash/.test(said)
        ? new AxiError("NOT_SUPPORTED", "this tea cannot read a SHA-256 repository", [byGit])
        : undefined,
    slow: true,
  };
  return plan([clone], async () => {
    const said = then(
      headBranch(host.files, { gitDir: `${path}/.git`, commonDir: `${path}/.git` }),
    );
    return { ...said, warnings: [...said.warnings ?? [], ...await unconverted(context, path)] };
  });
}

/** tea makes a fork's branch track the remote `upstream`, but does not fetch that. */
export function fetchUpstream(folder: string): Hint {
  const words = ["-C", folder, "fetch", "upstream"];
  return { kind: "command", program: "git", words, why: "for the parent's branches" };
}

/** What a dry run takes for a repository that it did not make, so that it can show the clone. */
export function cloneStandIn(
  { login }: Api,
  owner: string | undefined,
  name: string,
): Partial<Repository> {
  const full_name = `${owner ?? login.user ?? "OWNER"}/${name}`;
  return { full_name, clone_url: `${login.url}/${full_name}.git`, default_branch: "HEAD" };
}
