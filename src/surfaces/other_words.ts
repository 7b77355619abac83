// What tea, gh and Git call things. None of these runs: each is answered with the right command.
import { fold, nearest, own, slips } from "../core/mod.ts";

type Table<T> = Readonly<Record<string, T>>;

/** A noun, by its other names. `…` stands for the rest of the line; an empty name is dropped. */
export const OTHER_NOUNS: Table<string> = {
  i: "issue",
  pulls: "pr",
  pull: "pr",
  prs: "pr",
  mr: "pr",
  "pull-request": "pr",
  "merge-request": "pr",
  ms: "milestone",
  r: "release",
  n: "notification",
  repository: "repo",
  repositories: "repo",
  organization: "org",
  organizations: "org",
  organisation: "org",
  var: "variable",
  vars: "variable",
  ci: "run",
  actions: "run",
  action: "run",
  b: "branch",
  branches: "branch",
  clone: "repo clone",
  fork: "repo fork",
  checkout: "pr checkout",
  co: "pr checkout",
  merge: "pr merge",
  c: "issue comment",
  comment: "issue comment",
  me: "whoami",
  user: "whoami",
  hooks: "setup hooks",
  skill: "setup skill",
  version: "--version",
  dashboard: "",
};

/** A verb that is another noun's, or a flag. */
export const OTHER_PHRASES: Table<string> = {
  "issue search": "search issues",
  "issue comments": "issue view … --comments",
  "issue closed": "issue list --state closed",
  "pr closed": "pr list --state closed",
  "pr merged": "pr list --state merged",
  "pr watch": "pr checks … --watch",
  "run wait": "run watch",
  "pr mergeable": "pr view",
  "workflow runs": "run list",
  "pr search": "search prs",
  "pr comments": "pr view … --comments",
  "pr reviews": "pr view … --reviews",
  "pr commits": "pr view … --commits",
  "pr files": "pr diff … --name-only",
  "pr a": "pr review … --approve",
  "pr approve": "pr review … --approve",
  "pr lgtm": "pr review … --approve",
  "pr reject": "pr review … --request-changes",
  "pr draft": "pr ready … --undo",
  "repo tags": "tag list",
  "repo compare": "commit compare",
  "commit diff": "commit view … --diff",
  "repo s": "search repos",
  "repo search": "search repos",
  "milestone i": "issue list --milestone",
  "milestone issues": "issue list --milestone",
  "run log": "run view … --log",
  "run logs": "run view … --log",
  "run jobs": "run view",
  "run run": "run",
  "run runs": "run",
  "run secret": "secret",
  "run secrets": "secret",
  "run var": "variable",
  "run vars": "variable",
  "run variable": "variable",
  "run variables": "variable",
  "run workflow": "workflow",
  "run workflows": "workflow",
  "release assets": "release view",
};

/** A verb, by its other names. The first that the noun has is meant. */
const OTHER_VERBS: Table<readonly string[]> = {
  c: ["create"],
  new: ["create"],
  add: ["create", "set"],
  create: ["set"],
  open: ["reopen"],
  get: ["view"],
  view: ["get"],
  info: ["view"],
  e: ["edit"],
  update: ["edit", "set"],
  rename: ["edit"],
  rm: ["delete", "remove"],
  del: ["delete"],
  remove: ["delete"],
  delete: ["remove"],
  co: ["checkout"],
  m: ["merge"],
  f: ["fork"],
  r: ["read"],
  ci: ["checks"],
  status: ["checks", "view"],
  retry: ["rerun"],
  dispatch: ["run"],
  cat: ["file"],
  log: ["commits", "list"],
};

/** What only tea itself does, with its command. */
export const TEA_ONLY: Table<string> = {
  "auth login": "logins add",
  "auth refresh": "logins add",
  "auth logout": "logout",
  "auth switch": "logins default",
  "login add": "logins add",
  "login edit": "logins edit",
  "login delete": "logins delete",
  "login rm": "logins delete",
  "login default": "logins default",
  "repo migrate": "repos migrate --help",
  logout: "logout",
  admin: "admin --help",
  open: "open",
  browse: "open",
};

/** A flag, by its other names. The first that the verb has is meant. */
const OTHER_FLAGS: Table<readonly string[]> = {
  keyword: ["search"],
  query: ["search"],
  k: ["search"],
  deadline: ["due"],
  "due-date": ["due"],
  lm: ["limit"],
  max: ["limit"],
  "per-page": ["limit"],
  from: ["since"],
  style: ["method"],
  "merge-method": ["method"],
  message: ["body", "comment", "notes"],
  body: ["notes", "comment", "description"],
  description: ["notes"],
  note: ["notes", "body"],
  "note-file": ["notes-file"],
  file: ["body-file", "notes-file"],
  label: ["add-label"],
  labels: ["label", "add-label"],
  assignee: ["add-assignee"],
  assignees: ["assignee", "add-assignee"],
  reviewer: ["add-reviewer"],
  creator: ["author"],
  status: ["state"],
  state: ["status"],
  branch: ["ref", "head"],
  "target-branch": ["base"],
  "source-branch": ["head"],
  sha: ["match-head-commit", "commit"],
  title: ["subject", "name"],
  owner: ["org"],
  org: ["owner"],
  host: ["hostname"],
};

/** The verb that was meant. `forks` and `unmerge` are words of their own, not slips for a write. */
export function meantVerb(given: string, verbs: readonly string[]): string | undefined {
  const isOwnWord = (verb: string): boolean =>
    given.includes(verb) && (given.length > verb.length + 1 || /[sd]$/.test(given));
  // Two slips make any short word of another: `wait` is no `edit`.
  const isFar = (verb: string): boolean =>
    given.length < 6 && slips(given, verb) > 1 && !verb.includes(given);
  return own(OTHER_VERBS, given)?.find((verb) => verbs.includes(verb)) ??
    nearest(given, verbs.filter((verb) => !isOwnWord(verb) && !isFar(verb)), 1)[0];
}

/**
 * The flag that was meant, without dashes. It is the same word, mistyped or cut short, and never
 * another setting, the opposite sense, or the path of a file in place of its text.
 */
export function meantFlag(given: string, flags: readonly string[]): string | undefined {
  const negates = (flag: string): boolean =>
    /^(un|(no|not|remove|exclude|disable|without)-)/.test(flag);
  const typed = fold(given).slice(0, 100);
  const bare = typed.replace(/^(new|release)-|-(branch|id|name|number|text|commitish)$/, "");
  const isSameWord = (flag: string): boolean =>
    flag.includes(typed) ||
    slips(typed.replace(/s$/, ""), flag.replace(/s$/, "")) <= (typed.length > 6 ? 2 : 1);
  const alike = flags.filter((flag) =>
    flag.length > 1 && flag !== `${typed}-file` && negates(flag) === negates(given) &&
    isSameWord(flag)
  );
  return [...own(OTHER_FLAGS, given) ?? [], bare].find((flag) => flag[1] && flags.includes(flag)) ??
    (given.length > 1 ? nearest(given, alike, 1)[0] : undefined);
}
