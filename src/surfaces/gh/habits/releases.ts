import {
  type Answer,
  AxiError,
  choice,
  type Context,
  globMatcher,
  invalid,
  type Outcome,
  type Repo,
  resolvePath,
  toggle,
  word,
} from "../../../core/mod.ts";
import { pickAssets } from "../../../domain/downloads/assets.ts";
import { safeName, toFolder } from "../../../domain/downloads/destination.ts";
import { commitSha, listCommits } from "../../../gitea/git/commit.ts";
import { taggedSha, tagMessage } from "../../../gitea/git/tag.ts";
import { getRelease, listReleases } from "../../../gitea/release.ts";
import type { FaceCall, Middleware } from "../adapt.ts";
import {
  type GhRow,
  ghRows,
  headed,
  leftUndone,
  narrowing,
  partOf,
  squeezed,
  table,
  withWeb,
} from "../print.ts";
import type { Habits } from "./mod.ts";

type ReleaseInput = FaceCall["input"];

const tagOf = ({ tag }: ReleaseInput): string | undefined =>
  (tag as { tag: string } | undefined)?.tag;

/** The target, unless the tag exists elsewhere. GitHub then passes over it. */
async function usableTarget(repo: Repo, tag: unknown, { target }: ReleaseInput): Promise<unknown> {
  const tagged = target && await taggedSha(repo, String(tag));
  if (!tagged || tagged === await commitSha(repo, String(target))) return target;
  repo.api.warn(`The tag ${tag} exists elsewhere than at --target, and stays there`);
}

const downloadingAssets: Middleware = async (input, { repo, host }, next) => {
  const { archive, dir, output, skipExisting } = input as Record<string, string | undefined>;
  const all = input.pattern as string[];
  if (!input.tag && !all.length && !archive) {
    throw invalid("`--pattern` or `--archive` is required when downloading the latest release");
  }
  if (skipExisting && input.clobber) {
    throw invalid("specify only one of `--clobber` or `--skip-existing`");
  }
  const { assets, tag_name } = await getRelease(repo, tagOf(input));
  const pathOf = (name: string): string => output ?? `${dir ?? "."}/${safeName(name, host.os)}`;
  const isSkipped = (name: string): boolean =>
    Boolean(skipExisting && host.files.info(resolvePath(host.cwd, pathOf(name))));
  if (archive) {
    // GitHub's name for it has no v before the version.
    const name = `${repo.name}-${tag_name.replace(/^v(?=\d)/, "").replaceAll("/", "-")}.${archive}`;
    repo.api.warn("The folder inside the archive has the repository's name alone, without the tag");
    if (isSkipped(name)) return { data: {} };
    if (output) return await next(input);
    const [{ shown }] = toFolder(host, dir, [name], Boolean(input.clobber));
    return await next({ ...input, dir: undefined, output: shown });
  }
  // gh wants only that some pattern matches.
  const pattern = all.filter((one) => assets.some(({ name }) => globMatcher(one)(name)));
  if (!pattern.length && all.length) return await next(input);
  const fitting = pickAssets(tag_name, assets, pattern).map(({ name }) => name);
  if (!fitting.some(isSkipped)) return await next({ ...input, pattern });
  const rest = fitting.filter((name) => !isSkipped(name)).map((name) =>
    name.replace(/[*[\\]/g, "?")
  );
  return rest.length ? await next({ ...input, pattern: rest }) : { data: {} };
};

const NO_DISCUSSION = { discussionCategory: "The server has no discussions, so none was started" };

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

/** gh takes `file#label`. Gitea shows an asset by its name. */
function withoutLabels(input: FaceCall["input"], { api }: Context): FaceCall["input"] {
  const files = input.files as string[];
  if (files.some((file) => file.includes("#"))) {
    api.warn("The server has no asset labels, so they were dropped");
  }
  return { ...input, files: files.map((file) => file.split("#")[0]) };
}

async function checkNewCommits(repo: Repo): Promise<void> {
  const [last] = (await listReleases(repo, { drafts: false, prereleases: false }, 1)).items;
  const since = last && await listCommits(repo, { not: `refs/tags/${last.tag_name}` }, 1);
  if (since?.items.length === 0) {
    throw new AxiError("CONFLICT", "no new commits since the last release");
  }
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
  "release view": withWeb({
    print: releaseText,
    differs:
      "An asset has no `contentType` and no `digest`. A release without a title has its tag's",
  }),
  "release create": {
    flags: { notesFromTag: toggle(""), discussionCategory: word(""), failOnNoCommits: toggle("") },
    blanks: "title target notesStartTag discussionCategory",
    warns: NO_DISCUSSION,
    async run(given, context, next): Promise<Outcome> {
      const { repo } = context;
      const { tag, notesStartTag, generateNotes, latest, prerelease } = given;
      if (notesStartTag && !generateNotes) {
        repo.api.warn("--notes-start-tag needs --generate-notes");
      }
      const input: ReleaseInput = {
        ...withoutLabels(given, context),
        target: await usableTarget(repo, tag, given),
        notesStartTag: generateNotes ? notesStartTag : undefined,
        // GitHub makes it the latest. Here that of an old tag is not, which then gets a warning.
        latest: latest ?? (!prerelease || undefined),
      };
      if (input.failOnNoCommits) await checkNewCommits(repo);
      if (!input.notesFromTag) return await next(input);
      const notes = [input.notes, await tagMessage(repo, String(input.tag))];
      return await next({ ...input, notes: notes.filter(Boolean).join("\n") });
    },
    differs:
      "Gitea's latest release is its newest, so `--latest` is only checked, and a release of an existing tag has that tag's time. It is published before its files are uploaded. `--notes-from-tag` reads the tag on the server",
  },
  "release edit": {
    flags: { discussionCategory: word(""), verifyTag: toggle("") },
    blanks: "tag target",
    warns: NO_DISCUSSION,
    async run(input, { repo }, next): Promise<Outcome> {
      const { tag, verifyTag } = input;
      if (!verifyTag || !tag || await taggedSha(repo, String(tag))) {
        const name = tag ?? (input.release as { tag: string }).tag;
        return await next({ ...input, target: await usableTarget(repo, name, input) });
      }
      const message =
        `tag ${tag} doesn't exist in the repo ${repo.fullName}, aborting due to --verify-tag flag`;
      throw new AxiError("NOT_FOUND", message);
    },
  },
  "release delete": {
    async inspect(answer, call): Promise<void> {
      const [tag, { checkout, origin }] = [await partOf(answer, "tag"), call.context];
      if (!call.input.cleanupTag || !origin.remote || !checkout?.commit(`refs/tags/${tag}`)) return;
      leftUndone(call, "The local tag was not deleted. To do so", [
        "git",
        "tag",
        "-d",
        "--",
        String(tag),
      ]);
    },
    differs: "`--cleanup-tag` leaves the local tag; stderr gives the git command",
  },
  "release upload": {
    run: (input, context, next) => next(withoutLabels(input, context)),
    differs: "An asset's `#label` is dropped with a warning, in `release create` too",
  },
  "release download": {
    flags: { skipExisting: toggle(""), allowEscapeSequences: toggle("") },
    run: downloadingAssets,
    differs:
      "`--dir` must exist, unless the script of `setup gh` makes it. The folder inside an `--archive` has no tag in its name",
  },
} satisfies Habits;
