import {
  type ActionClass,
  AxiError,
  type Context,
  type Data,
  type Endpoint,
  globMatcher,
  invalid,
  LIMITS,
  megabytes,
  note,
  type Outcome,
  type Param,
  quoted,
  type Repo,
  text,
  textOf,
  texts,
  type Values,
  type Verbatim,
} from "../../core/mod.ts";
import { type Asset, assetEndpoint } from "../../gitea/release.ts";
import { clobberFlag, toFile, toFolder } from "./destination.ts";
import { download } from "./download.ts";

/** A file on the server that can be saved. */
export interface RemoteFile {
  name: string;
  endpoint: Endpoint;
  size?: number;
  /** Set where the server has no bytes, and would send tea on to this address. */
  link?: string;
}

export const patternFlag: Param<readonly string[]> = texts("Only files that match", {
  short: "p",
  label: "glob",
});

/** Where a verb that saves several files puts them. */
export const saveFlags = {
  dir: text("An existing folder", { short: "D", label: "path" }),
  output: text("The file, if there is one; - prints it", { short: "O", label: "file" }),
  clobber: clobberFlag,
};

/** The assets of a release or an item, `holder`, that match a pattern. Without a pattern, all. */
export function pickAssets(
  holder: string,
  assets: readonly Asset[],
  patterns: readonly string[],
): RemoteFile[] {
  const matchers = patterns.map((pattern) => globMatcher(pattern));
  const idle = patterns.find((_, at) => !assets.some(({ name }) => matchers[at](name)));
  if (idle !== undefined) {
    throw new AxiError("NOT_FOUND", `No asset of ${holder} matches ${quoted(idle)}`, [
      note(`Assets: ${assets.map(({ name }) => name).join(", ")}`),
    ]);
  }
  return assets.filter(({ name }) => !matchers.length || matchers.some((fits) => fits(name)))
    .map((asset) => ({
      name: asset.name,
      size: asset.size,
      endpoint: assetEndpoint(asset),
      link: asset.type === "external" ? asset.browser_download_url : undefined,
    }));
}

/** A verb that saves files only reads when it prints one. */
export const savingAction = {
  action: "local_mutation",
  actionFor: ({ output }: { output: string | undefined }): ActionClass =>
    output === "-" ? "read" : "local_mutation",
} as const;

async function printed(repo: Repo, file: RemoteFile, about: Data): Promise<Verbatim> {
  const { name, endpoint, size } = file;
  if (size && size > LIMITS.reply) {
    throw invalid(`${quoted(name)} is over ${megabytes(LIMITS.reply)}: save it to a file`);
  }
  const { body } = await repo.raw(endpoint, { missing: lacksBytes(file) });
  if (size !== undefined && body.length !== size) {
    throw new AxiError("NETWORK_ERROR", `${quoted(name)} has ${body.length} bytes, not ${size}`);
  }
  return { verbatim: textOf(body), bytes: body, about: { ...about, name } };
}

function lacksBytes({ name }: RemoteFile): string {
  return `The server has no bytes for ${quoted(name)}`;
}

/** Saves files, and answers with `about` and their paths. A link is named, and never followed. */
export async function saveFiles(
  { repo, host }: Context,
  picked: readonly RemoteFile[],
  { dir, output, clobber }: Values<typeof saveFlags>,
  about: Data,
): Promise<Outcome> {
  if (dir && output) throw invalid("Give --dir or --output, not both");
  const files = picked.filter(({ link }) => !link);
  const warnings = picked.filter(({ link }) => link).map(({ name, link }) =>
    `${quoted(name)} was not saved: it is only a link to ${link}`
  );
  if (warnings.length && !files.length) throw new AxiError("NOT_SUPPORTED", warnings.join("; "));
  const names = files.map(({ name }) => name);
  if (output && names.length > 1) {
    const help = new Set(names).size > 1 ? "Pick with --pattern" : "Save them with --dir instead";
    throw invalid(`--output takes one asset, not ${names.join(", ")}`, note(help));
  }
  if (output === "-") return await printed(repo, files[0], about);
  const places = output ? [toFile(host, output, clobber)] : toFolder(host, dir, names, clobber);
  const downloads = files.map((file, at) => ({
    ...file,
    to: places[at],
    missing: lacksBytes(file),
  }));
  return await download(repo, host, downloads, (saved) => ({
    data: { ...about, files: saved.map(({ shown, size }) => ({ path: shown, size })) },
    file: saved.length === 1 ? saved[0].path : undefined,
    warnings,
  }));
}
