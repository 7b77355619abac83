import {
  type Answer,
  AxiError,
  baseName,
  choice,
  type Context,
  fixWith,
  fold,
  invalid,
  LIMITS,
  type List,
  type Outcome,
  type Reference,
  repoTarget,
  resolvePath,
  shellWord,
  text,
  textOf,
  toggle,
  word,
} from "../../../core/mod.ts";
import { bytesEndpoint, findReadme } from "../../../gitea/git/content.ts";
import type { Label } from "../../../gitea/items/label.ts";
import type { Repository } from "../../../gitea/repo.ts";
import { tagMessage } from "../../../gitea/git/tag.ts";
import { getMe } from "../../../gitea/user.ts";
import type { FaceCall, Habit } from "../adapt.ts";
import { runVerb } from "../inner_call.ts";
import { type GhRow, ghRows, headed, partOf, repoInfo, rowsOf, squeezed, table } from "../print.ts";
import type { Habits } from "./mod.ts";

async function releaseText(answer: Answer, call: FaceCall): Promise<string> {
  const keys = "name tagName isDraft isPrerelease author createdAt publishedAt url assets body";
  const [release] = await ghRows(answer, call, keys);
  const head = headed({
    title: release.name,
    tag: release.tagName,
    draft: release.isDraft,
    prerelease: release.isPrerelease,
    author: (release.author as GhRow).login,
    created: release.createdAt,
    published: release.publishedAt ?? undefined,
    url: release.url,
  });
  const assets = (release.assets as GhRow[]).map(({ name }) => headed({ asset: name }));
  return `${head}${assets.join("")}--\n${String(release.body).replace(/\n$/, "")}\n`;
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
    api.warn("Gitea has no asset labels, so they were dropped");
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
    return await next(input, Object.create(context, { repo: { value: repo } }));
  },
};

/** The settings that gh's `repo create` takes, as the flags of our `repo edit`. */
function laterSettings({ homepage, disableIssues, disableWiki }: FaceCall["input"]): string[] {
  return [
    homepage && `--homepage=${homepage}`,
    disableIssues && "--enable-issues=false",
    disableWiki && "--enable-wiki=false",
  ].filter((flag) => typeof flag === "string");
}

function isEmptyAtFirst({ addReadme, gitignore, license, template }: FaceCall["input"]): boolean {
  return ![addReadme, gitignore, license, template].flat().some(Boolean);
}

const LABEL_ORDERS: Readonly<Record<string, (a: Label, b: Label) => number>> = {
  created: (a, b) => a.id - b.id,
  name: (a, b) => fold(a.name) < fold(b.name) ? -1 : 1,
};

export default {
  "release list": {
    print: table("name tagName isLatest isDraft isPrerelease publishedAt createdAt", (release) => [
      squeezed(release.name) || release.tagName,
      release.isLatest
        ? "Latest"
        : release.isDraft
        ? "Draft"
        : release.isPrerelease
        ? "Pre-release"
        : "",
      release.tagName,
      release.publishedAt ?? release.createdAt,
    ]),
  },
  "release view": { print: releaseText },
  "release create": {
    flags: { notesFromTag: toggle(""), discussionCategory: word("") },
    async run(given, context, next): Promise<Outcome> {
      const [input, { repo }] = [withoutLabels(given, context), context];
      if (input.discussionCategory) repo.api.warn("Gitea has no discussions, so none was started");
      if (!input.notesFromTag) return await next(input);
      const notes = [input.notes, await tagMessage(repo, String(input.tag))].filter(Boolean).join(
        "\n",
      );
      return await next({ ...input, notes });
    },
    differs:
      "Gitea's latest release is its newest, so `--latest` is only checked. `--notes-from-tag` reads the tag on the server",
  },
  "release upload": {
    run: (input, context, next) => next(withoutLabels(input, context)),
    differs: "An asset's `#label` is dropped with a warning, in `release create` too",
  },
  "release download": { differs: "`--dir` must exist" },
  "repo list": {
    print: table(
      "nameWithOwner description visibility isFork isArchived pushedAt",
      (repo) => [repo.nameWithOwner, squeezed(repo.description), repoInfo(repo), repo.pushedAt],
    ),
  },
  "repo view": { ...ownRepoToo, flags: { branch: word("", { short: "b" }) }, print: repoText },
  "repo clone": ownRepoToo,
  "repo create": {
    args: { name: word("") },
    flags: {
      source: text("", { short: "s" }),
      push: toggle(""),
      remote: word("", { short: "r" }),
      homepage: word(""),
      disableIssues: toggle(""),
      disableWiki: toggle(""),
    },
    run(input, context, next): Outcome | Promise<Outcome> {
      const { host, dryRun } = context;
      const later = laterSettings(input).join(" ");
      if (dryRun && later) context.api.warn(`A second request would then set ${later}`);
      const folder = input.source && resolvePath(host.cwd, String(input.source).replace(/\/$/, ""));
      const name = input.name ?? (folder && baseName(String(folder)));
      if (!name) throw invalid("name argument required to create new remote repository");
      return next({ ...input, name, clone: input.clone && !isEmptyAtFirst(input) });
    },
    async inspect(answer, { context, input, ending }): Promise<void> {
      const { full_name, clone_url } = rowsOf(answer)[0].entity as Repository;
      const settings = laterSettings(input);
      if (settings.length) await runVerb(context, ["repo", "edit", full_name, ...settings]);
      if (input.clone && isEmptyAtFirst(input)) {
        ending.notes.push(
          `tea cannot clone an empty repository. To do so: git clone ${shellWord(clone_url)}`,
        );
      }
      if (!input.source) return;
      const [git, remote] = [
        `git -C ${shellWord(String(input.source))}`,
        shellWord(String(input.remote ?? "origin")),
      ];
      const push = input.push ? ` && ${git} push -u ${remote} HEAD` : "";
      ending.notes.push(
        `No remote was added${
          push && ", and nothing was pushed"
        }. To do so: ${git} remote add ${remote} ${shellWord(clone_url)}${push}`,
      );
    },
    differs:
      "`--source` and `--push` add no remote and push nothing, and `--clone` skips an empty repository; stderr gives the git commands",
  },
  "repo fork": {
    flags: { remote: toggle(""), remoteName: word("") },
    inspect(answer, { input, ending }): void {
      if (!input.remote) return;
      const { clone_url } = rowsOf(answer)[0].entity as Repository;
      const room = input.remoteName ? "" : "git remote rename origin upstream && ";
      ending.notes.push(
        `No remote was added. To do so: ${room}git remote add ${
          shellWord(String(input.remoteName ?? "origin"))
        } ${shellWord(clone_url)}`,
      );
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
    async run(input, _, next): Promise<Outcome> {
      const list = await next({ ...input, limit: LIMITS.rows }) as List;
      const compare = LABEL_ORDERS[String(input.sort ?? "created")];
      const rows = rowsOf(list).sort((a, b) => compare(a.entity as Label, b.entity as Label));
      return {
        ...list,
        rows: (input.order === "desc" ? rows.reverse() : rows).slice(0, input.limit as number),
      };
    },
    print: table(
      "name description color",
      ({ name, description, color }) => [name, description, `#${color}`],
    ),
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
    async print(answer, { context: { api, configPath } }): Promise<string> {
      const { host } = new URL(api.login.url);
      const account = `account ${await partOf(answer, "user")} (${configPath})`;
      return `${host}\n  ✓ Logged in to ${host} ${account}\n  - Active account: true\n`;
    },
    differs: "Checks the one login that the call would use, and tells no token or scopes",
  },
} satisfies Habits;
