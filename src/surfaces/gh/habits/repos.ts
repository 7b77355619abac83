import {
  type Answer,
  AxiError,
  baseName,
  choice,
  type Context,
  fixWith,
  fold,
  globMatcher,
  invalid,
  type Outcome,
  type Reference,
  type Repo,
  repoTarget,
  resolvePath,
  setting,
  text,
  textOf,
  toggle,
  word,
} from "../../../core/mod.ts";
import { listCommits } from "../../../gitea/git/commit.ts";
import { bytesEndpoint, findReadme } from "../../../gitea/git/content.ts";
import { tagMessage } from "../../../gitea/git/tag.ts";
import type { Label } from "../../../gitea/items/label.ts";
import { getRelease, listReleases } from "../../../gitea/release.ts";
import type { Repository } from "../../../gitea/repo.ts";
import { getMe } from "../../../gitea/user.ts";
import { aboutRepo, type FaceCall, type Habit } from "../adapt.ts";
import {
  type GhRow,
  ghRows,
  headed,
  leftUndone,
  narrowing,
  partOf,
  REPO_INFO,
  rowsOf,
  squeezed,
  table,
  withWeb,
} from "../print.ts";
import type { Habits } from "./mod.ts";

async function releaseText(answer: Answer, call: FaceCall): Promise<string> {
  const keys = "name tagName isDraft isPrerelease author createdAt publishedAt url assets body";
  const [one] = await ghRows(answer, call, keys);
  const head = headed({
    ...{ title: one.name, tag: one.tagName, draft: one.isDraft, prerelease: one.isPrerelease },
    ...{ immutable: false, author: (one.author as GhRow).login, created: one.createdAt },
    ...{ published: one.publishedAt ?? undefined, url: one.url },
  });
  const assets = (one.assets as GhRow[]).map(({ name }) => headed({ asset: name }));
  return `${head}${assets.join("")}--\n${String(one.body).replace(/\n$/, "")}\n`;
}

async function repoText(answer: Answer, call: FaceCall): Promise<string> {
  const { full_name, description, empty } = rowsOf(answer)[0].entity as Repository;
  const { repo } = call.context;
  const ref = call.input.branch as string | undefined;
  const readme = empty ? undefined : await findReadme(repo, ref);
  const text = readme && textOf((await repo.raw(bytesEndpoint(readme, ref))).body);
  return `${headed({ name: full_name, description })}${text === undefined ? "" : `--\n${text}\n`}`;
}

/** gh takes `file#label`. Gitea shows an asset by its name. */
function withoutLabels(input: FaceCall["input"], { api }: Context): FaceCall["input"] {
  const files = input.files as string[];
  if (files.some((file) => file.includes("#"))) {
    api.warn("The server has no asset labels, so they were dropped");
  }
  return { ...input, files: files.map((file) => file.split("#")[0]) };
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

const LABEL_ORDERS: Readonly<Record<string, (a: Label, b: Label) => number>> = {
  created: (a, b) => a.id - b.id,
  name: (a, b) => fold(a.name) < fold(b.name) ? -1 : 1,
};

async function checkNewCommits(repo: Repo): Promise<void> {
  const [last] = (await listReleases(repo, { drafts: false, prereleases: false }, 1)).items;
  const since = last && await listCommits(repo, { not: `refs/tags/${last.tag_name}` }, 1);
  if (since?.items.length === 0) {
    throw new AxiError("CONFLICT", "no new commits since the last release");
  }
}

/** GitHub's settings that have one value here, each with the warning for the other. */
const FIXED: Readonly<Record<string, [value: boolean, why: string]>> = {
  enableAutoMerge: [true, "The server always allows auto-merge"],
  allowUpdateBranch: [true, "The server always allows a PR's branch to be updated"],
  enableDiscussions: [false, "The server has no discussions"],
};

/** gh would ask first. `--confirm` is its older spelling. */
function confirmed(or = ""): Habit {
  return { flags: { confirm: toggle("") }, needs: [`yes confirm ${or}`, "--yes required"] };
}

export default {
  "release list": {
    flags: { order: choice("", ["asc", "desc"], { short: "O" }) },
    run: narrowing((all, { order }) => order === "asc" ? all.reverse() : all, "order"),
    print: table("title kind tagName date", {
      title: ["name", ({ name, tagName }) => squeezed(name) || tagName],
      kind: [
        "isLatest isDraft isPrerelease",
        (one) =>
          one.isLatest ? "Latest" : one.isDraft ? "Draft" : one.isPrerelease ? "Pre-release" : "",
      ],
      date: [
        "isDraft publishedAt createdAt",
        (one) => one.isDraft ? one.createdAt : one.publishedAt,
      ],
    }),
  },
  "release view": withWeb({ print: releaseText }),
  "release create": {
    flags: { notesFromTag: toggle(""), discussionCategory: word(""), failOnNoCommits: toggle("") },
    warns: { discussionCategory: "The server has no discussions, so none was started" },
    async run(given, context, next): Promise<Outcome> {
      const [input, { repo }] = [withoutLabels(given, context), context];
      if (input.failOnNoCommits) await checkNewCommits(repo);
      if (!input.notesFromTag) return await next(input);
      const notes = [input.notes, await tagMessage(repo, String(input.tag))];
      return await next({ ...input, notes: notes.filter(Boolean).join("\n") });
    },
    differs:
      "Gitea's latest release is its newest, so `--latest` is only checked. `--notes-from-tag` reads the tag on the server",
  },
  "release upload": {
    run: (input, context, next) => next(withoutLabels(input, context)),
    differs: "An asset's `#label` is dropped with a warning, in `release create` too",
  },
  "release download": {
    // gh wants only that some pattern matches.
    async run(input, { repo }, next): Promise<Outcome> {
      const all = input.pattern as string[];
      if (all.length < 2) return await next(input);
      const { assets } = await getRelease(repo, (input.tag as { tag: string } | undefined)?.tag);
      const fitting = all.filter((one) => assets.some(({ name }) => globMatcher(one)(name)));
      return await next({ ...input, pattern: fitting.length ? fitting : all });
    },
    differs: "`--dir` must exist",
  },
  "repo archive": { ...ownRepoToo, ...confirmed() },
  "repo unarchive": { ...ownRepoToo, ...confirmed() },
  "repo rename": confirmed("repo"),
  "label delete": confirmed(),
  "repo edit": {
    flags: Object.fromEntries(Object.keys(FIXED).map((key) => [key, setting("")])),
    run(input, { api }, next): Outcome | Promise<Outcome> {
      const fixed = Object.entries(FIXED).filter(([key]) => input[key] !== undefined);
      for (const [key, [value, why]] of fixed) if (input[key] !== value) api.warn(why);
      return input.hasOwnFlag || !fixed.length ? next(input) : { data: {} };
    },
  },
  "repo list": { print: table("nameWithOwner description info pushedAt", REPO_INFO) },
  "repo view": withWeb({
    ...ownRepoToo,
    flags: { branch: word("", { short: "b" }) },
    print: repoText,
  }),
  "repo clone": ownRepoToo,
  "repo create": {
    args: { name: word("") },
    flags: {
      source: text("", { short: "s" }),
      push: toggle(""),
      remote: word("", { short: "r" }),
    },
    run(input, { host }, next): Outcome | Promise<Outcome> {
      const folder = input.source && resolvePath(host.cwd, String(input.source).replace(/\/$/, ""));
      const name = input.name ?? (folder && baseName(String(folder)));
      if (!name) throw invalid("name argument required to create new remote repository");
      if (!folder && (input.push || input.remote)) {
        throw invalid("the `--push` and `--remote` options can only be used with `--source`");
      }
      return next({ ...input, name, clone: input.clone && !isEmptyAtFirst(input) });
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
    inspect(answer, call): void {
      const { remote, remoteName } = call.input;
      const { clone_url } = rowsOf(answer)[0].entity as Repository;
      const room = remoteName ? [] : [["git", "remote", "rename", "origin", "upstream"]];
      const add = ["git", "remote", "add", String(remoteName ?? "origin"), clone_url];
      if (remote || remoteName) leftUndone(call, "No remote was added. To do so", ...room, add);
    },
    differs: "`--remote` adds no remote; stderr gives the git command",
  },
  "repo default": {
    args: { repository: word("") },
    flags: { view: toggle("", { short: "v" }) },
    run({ view, repository = "base" }, _, next): Outcome | Promise<Outcome> {
      if (view) return next({});
      throw new AxiError("NOT_SUPPORTED", "tea-axi does not write Git's config", [
        fixWith("git", ["config", "remote.origin.gh-resolved", String(repository)]),
      ]);
    },
    print: (_, { context }) => `${context.repo.fullName}\n`,
    differs: "As `repo set-default`, it only does `--view`, and gives the git command for the rest",
  },
  "label list": {
    flags: { sort: choice("", ["created", "name"]), order: choice("", ["asc", "desc"]) },
    defaults: { limit: "30" },
    run: narrowing<Label>((all, { sort = "created", order }) => {
      all.sort(LABEL_ORDERS[String(sort)]);
      return order === "desc" ? all.reverse() : all;
    }),
    print: table("name description color", { color: ["color", ({ color }) => `#${color}`] }),
  },
  "label create": {
    async inspect(answer, { input }): Promise<void> {
      if (input.force || await partOf(answer, "create") !== "already_exists") return;
      const message =
        `label with name "${input.label}" already exists; use \`--force\` to update its color and description`;
      throw new AxiError("CONFLICT", message);
    },
  },
  "auth status": {
    flags: { active: toggle("", { short: "a" }) },
    spellings: { showToken: "t" },
    async print(answer, { context: { api, configPath } }): Promise<string> {
      const { host } = new URL(api.login.url);
      const account = `account ${await partOf(answer, "user")} (${configPath})`;
      return `${host}\n  ✓ Logged in to ${host} ${account}\n  - Active account: true\n`;
    },
    differs: "Checks the one login that the call would use, and tells no token or scopes",
  },
} satisfies Habits;
