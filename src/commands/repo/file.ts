import {
  again,
  command,
  eachLine,
  type Entity,
  type Field,
  field,
  type Fields,
  invalid,
  limit,
  type List,
  numberedText,
  type Outcome,
  quoted,
  refFlag,
  type Repo,
  row,
  shown,
  single,
  slot,
  text,
  type Value,
  webUrl,
} from "../../core/mod.ts";
import { clobberFlag, toFile } from "../../domain/downloads/destination.ts";
import { download } from "../../domain/downloads/download.ts";
import {
  bytesEndpoint,
  type Content,
  contentBytes,
  getContent,
  plainText,
  segmentsOf,
} from "../../gitea/git/content.ts";

type Entry = Content & { text?: { lines: Value; content: Value } };

/** A field that only a text file has, once it has been read. */
function ofText(name: "lines" | "content"): Field<Entry> {
  return { get: ({ text }) => text?.[name], fetched: ({ text }) => !text };
}

const contentFields = {
  name: field((one) => one.name),
  path: field((one) => one.path),
  type: field((one) => one.type),
  size: field((one) => one.type === "file" ? one.lfs_size ?? one.size : null),
  target: field((one) => one.target ?? one.submodule_git_url),
  sha: field((one) => one.sha),
  url: field((one) => one.html_url),
  lines: ofText("lines"),
  content: ofText("content"),
} satisfies Fields<Entry>;

type Range = [from: number, to: number];

const linesFlag = single(
  "Only these lines",
  { type: "string" },
  { label: "a-b" },
  (value): Range => {
    const [, from, dash, to] = /^L?(\d+)(?: *([-:,]|\.\.) *L?(\d*))?$/i.exec(value.trim()) ?? [];
    const range: Range = [Number(from), dash ? Number(to || Infinity) : Number(from)];
    if (range[0] >= 1 && range[1] >= range[0]) return range;
    throw invalid(`--lines must be like 10-40, 10- or 10, not ${quoted(value)}`);
  },
);

/** `asked` are the fields that the caller named. */
function folder(entries: readonly Content[], limit: number, asked: ReadonlySet<string>): List {
  const rows = entries.toSorted((a, b) => Number(b.type === "dir") - Number(a.type === "dir"))
    .slice(0, limit).map((entry) => row(contentFields, entry, ["name", "type", "size", "target"]));
  const wantsText = asked.has("lines") || asked.has("content");
  const warnings = wantsText ? ["A folder's entries have no lines or content: name one file"] : [];
  return { block: "entries", rows, total: entries.length, warnings };
}

/** Undefined for a file in LFS, whose content here is only a pointer. */
async function textOfFile(repo: Repo, file: Content, ref?: string): Promise<string | undefined> {
  return file.lfs_size ? undefined : plainText(await contentBytes(repo, file, ref));
}

function excerpt(file: Content, whole: string, range: Range | undefined): Entity {
  const all = [...eachLine(whole)];
  const [from, to] = range ?? [1, Infinity];
  if (range && from > all.length) throw invalid(`${quoted(file.path)} has ${all.length} lines`);
  const lines = range
    ? shown(all.length, `${from}-${Math.min(to, all.length)} of ${all.length}`)
    : all.length;
  const content = numberedText("content", all.slice(from - 1, to).join(""), from);
  const entry = { ...file, text: { lines, content } };
  return { block: "file", data: row(contentFields, entry, ["lines", "content"]) };
}

export default command({
  summary: "Read a file, or list a folder",
  scope: "repo",
  action: "read",
  actions: ["read", "local_mutation"],
  actionFor: ({ output }) => output ? "local_mutation" : "read",
  args: { path: text("By default the root", { label: "path" }) },
  flags: {
    ref: refFlag("Branch, tag or sha", { aliases: ["branch"] }),
    lines: linesFlag,
    output: text("Save it to this file", { short: "o", label: "file" }),
    clobber: clobberFlag,
    limit: limit(200),
  },
  fields: contentFields,
  examples: ["repo file src/main.ts --ref v1.3.0 --lines 10-40", "repo file docs"],
  async run({ path, ref: given, lines, output, clobber, limit }, context): Promise<Outcome> {
    const { repo, host, showing } = context;
    if (lines && output) throw invalid("Give --lines or --output, not both");
    if (path && webUrl(path)) throw invalid("Give the file's path, with -r and --ref, not its URL");
    const to = output && toFile(host, output, clobber);
    const { found, ref } = await getContent(repo, segmentsOf(path), given);
    if (Array.isArray(found) || found.type !== "file") {
      const kind = Array.isArray(found) ? "folder" : found.type;
      if (lines || to) throw invalid(`${quoted(path ?? "/")} is a ${kind}, not a file`);
      if (Array.isArray(found)) return folder(found, limit, showing([]));
      const picks = found.type === "symlink" ? [] : ["sha"] as const;
      return { block: "file", data: row(contentFields, found, ["type", "target", ...picks]) };
    }
    if (to) {
      const one = { endpoint: bytesEndpoint(found, ref), to, size: found.lfs_size ?? found.size };
      return await download(repo, host, [one], ([{ path, size }]) => (
        { data: { file: output, size }, file: path }
      ));
    }
    const whole = await textOfFile(repo, found, ref);
    if (whole !== undefined) return excerpt(found, whole, lines);
    const not_shown = found.lfs_size ? "in Git LFS" : "binary, or not UTF-8";
    return {
      block: "file",
      data: row(contentFields, found, ["size"], { also: { not_shown } }),
      hints: [!lines && again(["--output", slot("file")], "to save it")],
    };
  },
});
