import {
  type Answer,
  AxiError,
  baseName,
  fixWith,
  fullNameOf,
  hint,
  invalid,
  type Json,
  type Outcome,
  parsePlace,
  type Reference,
  repoTarget,
  resolvePath,
  sameName,
  setting,
  text,
  textOf,
  toggle,
  unsupportedFlag,
  word,
} from "../../../core/mod.ts";
import { bytesEndpoint, findReadme } from "../../../gitea/git/content.ts";
import { getRepo, type Repository } from "../../../gitea/repo.ts";
import { getMe } from "../../../gitea/user.ts";
import { aboutRepo, type FaceCall, type Habit, type Middleware } from "../adapt.ts";
import {
  confirmed,
  headed,
  leftUndone,
  partOf,
  REPO_INFO,
  rowsOf,
  table,
  withWeb,
} from "../print.ts";
import type { Habits } from "./mod.ts";

async function repoText(answer: Answer, call: FaceCall): Promise<string> {
  const { full_name, description, empty } = rowsOf(answer)[0].entity as Repository;
  const { repo } = call.context;
  const ref = call.input.branch as string | undefined;
  const readme = empty ? undefined : await findReadme(repo, ref);
  const text = readme && textOf((await repo.raw(bytesEndpoint(readme, ref))).body);
  return `${headed({ name: full_name, description })}${text === undefined ? "" : `--\n${text}\n`}`;
}

/** In gh, a name without an owner is the caller's own repository. */
const ownRepoToo: Habit = {
  args: {
    target: {
      ...repoTarget(),
      read: (values, source) =>
        /^[\w.-]+$/.test(values[0] ?? "")
          ? { place: undefined, label: values[0] }
          : repoTarget().read(values, source),
    },
  },
  async run(input, context, next): Promise<Outcome> {
    const target = input.target as Reference | undefined;
    if (!target || target.place) return await next(input);
    const repo = context.api.repo((await getMe(context.api)).login, String(target.label));
    return await next(input, aboutRepo(context, repo));
  },
};

function isEmptyAtFirst({ addReadme, gitignore, license, template }: FaceCall["input"]): boolean {
  return ![addReadme, gitignore, license, template].flat().some(Boolean);
}

/** GitHub's settings that have one value here, each with the warning for the other. */
const FIXED: Readonly<Record<string, [value: boolean, why: string]>> = {
  enableAutoMerge: [true, "The server always allows auto-merge"],
  allowUpdateBranch: [true, "The server always allows a PR's branch to be updated"],
  allowForking: [true, "The server always allows forks"],
  enableDiscussions: [false, "The server has no discussions"],
  enableAdvancedSecurity: [false, "The server has no Advanced Security"],
  enableSecretScanning: [false, "The server has no secret scanning"],
  enableSecretScanningPushProtection: [false, "The server has no push protection"],
};

/** tea makes a fork's branch track the parent and fetches nothing of it. gh does the opposite. */
function noteUpstream(call: FaceCall, dir: Json, branch: Json, parent: string): void {
  const { noUpstream, upstreamRemoteName: given = "upstream" } = call.input;
  const [git, name] = [
    ["git", "-C", String(dir)],
    given === "@owner" ? parent.split("/")[0] : String(given),
  ];
  const rename = name === "upstream" ? [] : [["remote", "rename", "upstream", name]];
  const rest = noUpstream ? [["remote", "remove", "upstream"]] : [...rename, ["fetch", name]];
  const steps = [["branch", "-u", `origin/${branch}`], ...rest].map((words) => [...git, ...words]);
  leftUndone(call, `${branch} tracks ${parent}, not the fork. For gh's remotes`, ...steps);
}

/** Without a repository, gh's sync moves the local branch and leaves the server alone. */
const syncingAsGh: Middleware = async (input, { api, repo, namedRepo, checkout }, next) => {
  const { parent, full_name, default_branch } = await getRepo(repo);
  const given = input.source === undefined
    ? undefined
    : parsePlace(String(input.source), "--source");
  const source = given ? fullNameOf(given) : parent?.full_name ?? full_name;
  if (namedRepo) {
    if (!given || sameName(source, parent?.full_name ?? "")) return await next(input);
    throw new AxiError("NOT_SUPPORTED", "The server syncs a fork only from its own parent");
  }
  const [url, branch] = [`${api.login.url}/${source}.git`, String(input.branch ?? default_branch)];
  const isHere = checkout?.branch === branch;
  throw new AxiError(
    "NOT_SUPPORTED",
    "Without a repository this moves a local branch, which takes git",
    [
      fixWith(
        "git",
        isHere ? ["pull", "--ff-only", url, branch] : ["fetch", url, `${branch}:${branch}`],
      ),
      ...parent ? [hint(["repo", "sync", full_name], "for the fork on the server")] : [],
    ],
  );
};

export default {
  "repo archive": { ...ownRepoToo, ...confirmed() },
  "repo unarchive": { ...ownRepoToo, ...confirmed() },
  "repo rename": {
    ...confirmed("repo"),
    inspect(answer, call): void {
      const [{ remote }, renamed] = [call.context.origin, rowsOf(answer)[0].entity as Repository];
      if (!remote) return;
      const isHttp = /^https?:/.test(
        call.context.checkout?.config(`remote.${remote.name}.url`) ?? "",
      );
      const words = [
        "git",
        "remote",
        "set-url",
        remote.name,
        isHttp ? renamed.clone_url : renamed.ssh_url,
      ];
      leftUndone(call, "The remote still has the old name. To change it", words);
    },
    differs: "Leaves the remote as it is; stderr gives the git command",
  },
  "repo sync": {
    flags: { source: word("", { short: "s" }), force: toggle("") },
    blanks: "branch source",
    run: syncingAsGh,
    differs:
      "Only syncs a fork on the server, from its parent, and by a fast-forward unless `--merge`. `--force` resets nothing. Without a repository, it gives the git command",
  },
  "repo deploy-key list": {
    defaults: { limit: "100" },
    print: table("id title access key createdAt", {
      access: ["readOnly", ({ readOnly }) => readOnly ? "read-only" : "read-write"],
    }),
  },
  "repo edit": {
    flags: Object.fromEntries(Object.keys(FIXED).map((key) => [key, setting("")])),
    run(input, { api }, next): Outcome | Promise<Outcome> {
      if (input.visibility && !input.yes) {
        throw invalid(
          "use of --visibility flag requires --accept-visibility-change-consequences flag",
        );
      }
      const fixed = Object.entries(FIXED).filter(([key]) => input[key] !== undefined);
      for (const [key, [value, why]] of fixed) if (input[key] !== value) api.warn(why);
      return input.hasOwnFlag || !fixed.length ? next(input) : { data: {} };
    },
  },
  "repo list": {
    flags: { public: toggle(""), private: toggle("") },
    blanks: "language",
    run(input, _, next): Outcome | Promise<Outcome> {
      const visibility = ["public", "private"].find((key) => input[key]) ?? input.visibility;
      return next({ ...input, visibility, owner: input.owner ?? "@me" });
    },
    print: table("nameWithOwner description info pushedAt", REPO_INFO),
  },
  "repo view": withWeb({
    ...ownRepoToo,
    flags: { branch: word("", { short: "b" }) },
    blanks: "branch",
    print: repoText,
    differs: "`pushedAt` is the last change of any kind, and a licence's `name` is its SPDX id",
  }),
  "repo clone": {
    ...ownRepoToo,
    flags: { noUpstream: toggle(""), upstreamRemoteName: word("", { short: "u" }) },
    async inspect(answer, call): Promise<void> {
      const parts = ["dir", "branch", "upstream"].map((key) => partOf(answer, key));
      const [dir, branch, parent] = await Promise.all(parts);
      if (parent) noteUpstream(call, dir, branch, String(parent));
    },
    differs:
      "A fork's branch tracks the parent, after `repo fork --clone` too; stderr gives the git commands. Of Git's flags, only `--depth` has an effect",
  },
  "repo create": {
    args: { name: word("") },
    flags: {
      source: text("", { short: "s" }),
      push: toggle(""),
      remote: word("", { short: "r" }),
      ...{ confirm: toggle(""), enableIssues: setting(""), enableWiki: setting("") },
      internal: unsupportedFlag(
        toggle(""),
        "On this server a repository is internal when it is public and its organisation is not",
        "Give --private, or --public in such an organisation",
      ),
      team: word("", { short: "t" }),
    },
    blanks: "homepage license gitignore template team",
    warns: {
      includeAllBranches: "The server copies only a template's default branch",
      team: "No team was given access. Add it in the repository's settings",
    },
    async run(input, { host, api }, next): Promise<Outcome> {
      const folder = input.source && resolvePath(host.cwd, String(input.source).replace(/\/$/, ""));
      const name = input.name ?? (folder && baseName(String(folder)));
      if (!name) throw invalid("name argument required to create new remote repository");
      if (!folder && (input.push || input.remote)) {
        throw invalid("the `--push` and `--remote` options can only be used with `--source`");
      }
      if (folder && (input.clone || !isEmptyAtFirst(input))) {
        throw invalid(
          "the `--source` option is not supported with `--clone`, `--template`, `--license`, `--gitignore` or `--add-readme`",
        );
      }
      if (folder && ![".git", "HEAD"].some((one) => host.files.info(`${folder}/${one}`))) {
        throw invalid(
          `${folder} is not a git repository`,
          fixWith("git", ["-C", String(folder), "init"]),
        );
      }
      if (!input.addReadme && !input.template && !isEmptyAtFirst(input)) {
        api.warn("The server adds a README beside a licence or a .gitignore");
      }
      const isOwn = /^[\w.-]+$/.test(String(input.template ?? ""));
      return await next({
        ...input,
        name,
        template: isOwn ? `${(await getMe(api)).login}/${input.template}` : input.template,
        disableIssues: input.disableIssues || input.enableIssues === false,
        disableWiki: input.disableWiki || input.enableWiki === false,
        clone: input.clone && !isEmptyAtFirst(input),
      });
    },
    inspect(answer, call): void {
      const [{ input }, { clone_url: url }] = [call, rowsOf(answer)[0].entity as Repository];
      if (input.clone && isEmptyAtFirst(input)) {
        leftUndone(call, "tea cannot clone an empty repository. To do so", ["git", "clone", url]);
      }
      if (!input.source) return;
      const [git, remote] = [["git", "-C", String(input.source)], String(input.remote ?? "origin")];
      const push = input.push ? [[...git, "push", "-u", remote, "HEAD"]] : [];
      const what = `No remote was added${input.push ? ", and nothing was pushed" : ""}. To do so`;
      leftUndone(call, what, [...git, "remote", "add", remote, url], ...push);
    },
    differs:
      "`--source` and `--push` add no remote and push nothing, and `--clone` skips an empty repository; stderr gives the git commands",
  },
  "repo fork": {
    flags: { remote: toggle(""), remoteName: word("") },
    warns: { defaultBranchOnly: "The server forks every branch" },
    async print(answer, { ending }): Promise<string> {
      const { full_name, html_url } = rowsOf(answer)[0].entity as Repository;
      if (!await partOf(answer, "already")) return `${html_url}\n`;
      ending.notes.unshift(`${full_name} already exists`);
      return "";
    },
    async inspect(answer, call): Promise<void> {
      const [{ remote, remoteName }, dir] = [call.input, await partOf(answer, "dir")];
      const { clone_url, default_branch } = rowsOf(answer)[0].entity as Repository;
      if (dir) return noteUpstream(call, dir, default_branch, call.context.repo.fullName);
      const room = remoteName ? [] : [["git", "remote", "rename", "origin", "upstream"]];
      const add = ["git", "remote", "add", String(remoteName ?? "origin"), clone_url];
      if (remote || remoteName) leftUndone(call, "No remote was added. To do so", ...room, add);
    },
    differs: "`--remote` adds no remote; stderr gives the git command",
  },
  "repo default": {
    args: { repository: word("") },
    flags: { view: toggle("", { short: "v" }), unset: toggle("", { short: "u" }) },
    run(
      { view, unset, repository = "base" },
      { origin, repo, api },
      next,
    ): Outcome | Promise<Outcome> {
      if (view) return next({});
      if (sameName(String(repository), repo.fullName)) {
        api.warn(`Git's config was not written. This folder already resolves to ${repo.fullName}`);
        return next({});
      }
      const key = `remote.${unset && origin.remote?.name || "origin"}.gh-resolved`;
      throw new AxiError("NOT_SUPPORTED", "tea-axi does not write Git's config", [
        fixWith("git", ["config", ...unset ? ["--unset", key] : [key, String(repository)]]),
      ]);
    },
    print: (_, { context, input }) => input.view ? `${context.repo.fullName}\n` : "",
    differs:
      "As `repo set-default`, it writes no config. Where that would change the repository, it gives the git command",
  },
} satisfies Habits;
