import {
  AxiError,
  type Client,
  type Endpoint,
  type Hint,
  note,
  type Outcome,
  type Plan,
  plan,
  quoted,
  type Reply,
  type RequestOptions,
  unlessStatus,
  updated,
} from "../../core/mod.ts";
import type { Destination, Disk } from "./destination.ts";

/** One file to fetch. `missing` and `help` are for a 404. */
export interface Download extends Pick<RequestOptions, "missing" | "help"> {
  endpoint: Endpoint;
  to: Destination;
  /** Its length in bytes, where the server has stated it. */
  size?: number;
}

/** A file that was written and checked. */
export interface Saved extends Destination {
  size: number;
}

function leftover({ shown }: Destination): Hint {
  return note(`${shown} may be left incomplete or wrong: delete it, or repeat with --clobber`);
}

/** Fails as the download would, but before any file is touched. */
async function probe(
  client: Client,
  { endpoint, to, missing, help, size }: Download,
): Promise<void> {
  // Nothing is kept, as a route may ignore the range. No range fits an empty file.
  const last = size ? size - 1 : 0;
  const headers = size === 0 ? undefined : { Range: `bytes=${last}-${last}` };
  const read = client.stream(endpoint, () => ({ push(): void {} }), { missing, help, headers });
  if (await unlessStatus(read, [416], undefined) || !size) return;
  // Gitea sends the pointer in place of an LFS file that it lacks.
  throw new AxiError("NOT_FOUND", `The server lacks the ${size} bytes for ${quoted(to.shown)}`);
}

/** Throws unless the file has the size that the server stated. */
function checkSize({ files }: Disk, { to, size }: Download, reply: Reply): [] {
  const written = files.info(to.path)?.size;
  const stated = [size, Number(reply.headers.get("content-length") ?? NaN)];
  const wanted = stated.find((one) => one !== undefined && !Number.isNaN(one) && one !== written);
  if (written !== undefined && wanted === undefined) return [];
  const message = written === undefined
    ? `tea did not write ${quoted(to.shown)}`
    : `${quoted(to.shown)} has ${written} bytes, not ${wanted}`;
  throw new AxiError("NETWORK_ERROR", message, [leftover(to)]);
}

/** Probes every file, has tea write each, and hands `then` the files once their sizes are right. */
export async function download(
  client: Client,
  disk: Disk,
  downloads: readonly Download[],
  then: (saved: Saved[]) => Outcome | Promise<Outcome>,
): Promise<Plan> {
  await Promise.all(downloads.map((one) => probe(client, one)));
  const writes = downloads.map((one) =>
    client.write<Reply>("GET", one.endpoint, undefined, {
      what: `download ${one.to.shown}`,
      expects: updated((reply) => checkSize(disk, one, reply)),
      check: leftover(one.to),
      output: one.to.path,
      missing: one.missing,
      raw: true,
      slow: true,
    })
  );
  return plan(
    writes,
    () => then(downloads.map(({ to }) => ({ ...to, size: disk.files.info(to.path)!.size }))),
    ({ code, message, help, failure }, write) => {
      throw new AxiError(code, message, [...help, write.check], failure);
    },
  );
}
