import {
  AxiError,
  choice,
  command,
  type Endpoint,
  globMatcher,
  invalid,
  note,
  type Outcome,
  quoted,
  type Repo,
  text,
  texts,
} from "../../core/mod.ts";
import { clobberFlag, toFile, toFolder } from "../../domain/downloads/destination.ts";
import { download } from "../../domain/downloads/download.ts";
import { tagArg } from "../../domain/releases/flags.ts";
import {
  archiveEndpoint,
  assetEndpoint,
  getRelease,
  type Release,
  releaseHint,
} from "../../gitea/release.ts";

interface Source {
  name: string;
  endpoint: Endpoint;
  size?: number;
}

function assetsOf({ tag_name: tag, assets }: Release, patterns: readonly string[]): Source[] {
  if (!assets.length) {
    throw new AxiError("NOT_FOUND", `${tag} has no assets`, [
      releaseHint("download", tag, "for its source", "--archive", "tar.gz"),
    ]);
  }
  const matchers = patterns.map((pattern) => globMatcher(pattern));
  const idle = patterns.find((_, at) => !assets.some(({ name }) => matchers[at](name)));
  if (idle !== undefined) {
    throw new AxiError("NOT_FOUND", `No asset of ${tag} matches ${quoted(idle)}`, [
      note(`Assets: ${assets.map(({ name }) => name).join(", ")}`),
    ]);
  }

  return assets.filter(({ name }) => !matchers.length || matchers.some((fits) => fits(name)))
    .map((asset) => ({ name: asset.name, size: asset.size, endpoint: assetEndpoint(asset) }));
}

function archiveOf(repo: Repo, { tag_name: tag }: Release, format: string): Source {
  return { name: `${repo.name}-${tag}.${format}`, endpoint: archiveEndpoint(tag, format) };
}

export default command({
  summary: "Save a release's assets",
  scope: "repo",
  action: "local_mutation",
  args: { tag: tagArg("By default the latest") },
  flags: {
    pattern: texts("Only assets that match", { short: "p", label: "glob" }),
    archive: choice("The source, in place of assets", ["zip", "tar.gz"], { short: "A" }),
    dir: text("An existing folder", { short: "D", label: "path" }),
    output: text("The file, for one asset", { short: "O", label: "file" }),
    clobber: clobberFlag,
  },
  examples: ['release download v1.3.0 --pattern "*.tar.gz" --dir /tmp'],
  async run({ tag, pattern, archive, dir, output, clobber }, { repo, host }): Promise<Outcome> {
    if (archive && pattern.length) throw invalid("Give --pattern or --archive, not both");
    if (dir && output) throw invalid("Give --dir or --output, not both");
    const release = await getRelease(repo, tag?.tag);
    const sources = archive ? [archiveOf(repo, release, archive)] : assetsOf(release, pattern);
    const names = sources.map(({ name }) => name);
    if (output && names.length > 1) {
      throw invalid(
        `--output takes one asset, not ${names.join(", ")}`,
        note("Pick with --pattern"),
      );
    }
    const places = output ? [toFile(host, output, clobber)] : toFolder(host, dir, names, clobber);
    const downloads = sources.map((source, at) => (
      { ...source, to: places[at], missing: `The server has no bytes for ${quoted(source.name)}` }
    ));
    return await download(repo, host, downloads, (saved) => ({
      data: {
        tag: release.tag_name,
        files: saved.map(({ shown, size }) => ({ path: shown, size })),
      },
      file: saved.length === 1 ? saved[0].path : undefined,
    }));
  },
});
