import {
  again,
  clipped,
  command,
  CUT,
  eachLine,
  type Entity,
  type Field,
  field,
  type Fields,
  firstPage,
  integer,
  invalid,
  LIMITS,
  type List,
  listing,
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

type Text = { lines: Value; content: Value };

/** `text` is there for a file that has been read. */
type Entry = Content & { ref?: string; text?: Text };

const NO_TEXT: Text = { lines: shown(null, undefined), content: shown(null, undefined) };

/** Undefined for anything but text, and for a file in LFS, whose content here is only a pointer. */
async function textOfFile(repo: Repo, file: Entry): Promise<string | undefined> {
  if (file.type !== "file" || file.lfs_size) return undefined;
  return plainText(await contentBytes(repo, file, file.ref));
}

/** A field that only a text file has. In a folder's list it costs a request for each file. */
function ofText(name: keyof Text, inList: (whole: string) => Value): Field<Entry> {
  return {
    fetched: ({ text }) => !text,
    async get(entry, repo): Promise<Value> {
      const whole = entry.text ? undefined : await textOfFile(repo, entry);
      return whole === undefined ? (entry.text ?? NO_TEXT)[name] : inList(whole);
    },
  };
}

const contentFields = {
  name: field((one) => one.name),
  path: field((one) => one.path),
  type: field((one) => one.type),
  size: field((one) => one.type === "file" ? one.lfs_size ?? one.size : null),
  target: field((one) => one.target ?? one.submodule_git_url),
  sha: field((one) => one.sha),
  url: field((one) => one.html_url),
  lines: ofText("lines", (whole) => [...eachLine(whole)].length),
  content: ofText("content", (whole) => clipped(whole, CUT.body)),
} satisfies Fields<Entry>;

const ENTRIES = 200;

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

function folder(repo: Repo, entries: readonly Entry[], limit: number): List {
  const all = entries.toSorted((a, b) => Number(b.type === "dir") - Number(a.type === "dir"));
  const picks = ["name", "type", "size", "target"] as const;
  return listing("entries", contentFields, firstPage(all, limit), picks, repo);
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
    // Without a default, it shows whether it was typed.
    limit: integer(`Most entries of a folder; by default ${ENTRIES}`, {
      short: "L",
      min: 0,
      max: LIMITS.rows,
    }),
  },
  fields: contentFields,
  examples: ["repo file src/main.ts --ref v1.3.0 --lines 10-40", "repo file docs"],
  async run({ path, ref: given, lines, output, clobber, limit }, context): Promise<Outcome> {
    const { repo, host, full } = context;
    if (lines && output) throw invalid("Give --lines or --output, not both");
    if (path && webUrl(path)) throw invalid("Give the file's path, with -r and --ref, not its URL");
    const to = output && toFile(host, output, clobber);
    const { found, ref } = await getContent(repo, segmentsOf(path), given);
    if (Array.isArray(found) || found.type !== "file") {
      const kind = Array.isArray(found) ? "folder" : found.type;
      if (lines || to) throw invalid(`${quoted(path ?? "/")} is a ${kind}, not a file`);
      const most = limit ?? (full ? LIMITS.rows : ENTRIES);
      if (Array.isArray(found)) return folder(repo, found.map((one) => ({ ...one, ref })), most);
      const picks = found.type === "symlink" ? [] : ["sha"] as const;
      return {
        block: "file",
        data: row(contentFields, found, ["type", "target", ...picks], { repo }),
      };
    }
    if (limit !== undefined) {
      throw invalid("--limit is for a folder's entries: for part of a file, give --lines 1-40");
    }
    if (to) {
      const one = { endpoint: bytesEndpoint(found, ref), to, size: found.lfs_size ?? found.size };
      return await download(repo, host, [one], ([{ path }]) => (
        { data: row(contentFields, found, ["size"], { repo, also: { file: output } }), file: path }
      ));
    }
    const whole = await textOfFile(repo, { ...found, ref });
    if (whole !== undefined) return excerpt(found, whole, lines);
    const not_shown = found.lfs_size ? "in Git LFS" : "binary, or not UTF-8";
    return {
      block: "file",
      data: row(contentFields, { ...found, text: NO_TEXT }, ["size"], { also: { not_shown } }),
      hints: [!lines && again(["--output", slot("file")], "to save it")],
    };
  },
});
