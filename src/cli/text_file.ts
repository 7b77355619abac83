import {
  type AxiError,
  chunksOf,
  concat,
  type Host,
  interrupted,
  invalid,
  LIMITS,
  megabytes,
  note,
  quoted,
  resolvePath,
} from "../core/mod.ts";
import { checkReach } from "./confine.ts";

/** Deno 2 lets no program with limited permissions open these. */
const STDIN_PATHS = ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

function open(host: Host, path: string): ReadableStream<Uint8Array> {
  if (path !== "-") checkReach(host, path);
  if (path === "-" || STDIN_PATHS.includes(path)) {
    const stdin = host.stdin();
    if (!stdin) {
      throw invalid("Nothing is piped to stdin", note("Pipe the text in, or name a file"));
    }
    if (!stdin.locked) return stdin;
    throw invalid("stdin is already in use", note("Name a file: only one value can be piped in"));
  }
  const full = resolvePath(host.cwd, path);
  const info = host.files.info(full);
  if (!info) throw invalid(`No such file: ${quoted(path)}`);
  if (info.kind === "folder") throw invalid(`${quoted(path)} is a folder, not a file`);
  try {
    return host.files.open(full);
  } catch (thrown) {
    throw invalid(`Cannot read ${quoted(path)}: ${(thrown as Error).message.replace(/:.*/s, "")}`);
  }
}

const nameOfSource = (path: string): string => path === "-" ? "stdin" : quoted(path);

/** The bytes of a file, or of stdin for `-`. */
export async function readFileBytes(host: Host, path: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(open(host, path), host.signal)) {
    chunks.push(chunk);
    if ((size += chunk.length) <= LIMITS.file) continue;
    throw invalid(`${nameOfSource(path)} is over the limit of ${megabytes(LIMITS.file)}`);
  }
  if (host.signal.aborted) throw interrupted();
  return concat(chunks);
}

/** The text of a file, or of stdin for `-`. It must be UTF-8, and its BOM is dropped. */
export async function readTextFile(host: Host, path: string): Promise<string> {
  const bytes = await readFileBytes(host, path);
  const notUtf8 = (what: string): AxiError =>
    invalid(`${nameOfSource(path)} is ${what}`, note("Save it as UTF-8"));
  if (bytes[0] + bytes[1] === 0xff + 0xfe) throw notUtf8("UTF-16, not UTF-8");
  if (bytes.includes(0)) {
    throw notUtf8("not UTF-8 text: it has NUL bytes, as UTF-16 and binary files do");
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notUtf8("not valid UTF-8: it may be Latin-1, Windows-1252 or binary");
  }
}
