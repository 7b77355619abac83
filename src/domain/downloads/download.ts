import {
  AxiError,
  checkedByJudge,
  type Client,
  type Endpoint,
  hasStatus,
  type Hint,
  note,
  type Outcome,
  type Plan,
  plan,
  quoted,
  type ReadOptions,
  type Reply,
} from "../../core/mod.ts";
import type { Destination, Disk } from "./destination.ts";

/** One file to fetch. `missing` and `help` are for a 404. */
export interface Download extends Pick<ReadOptions, "missing" | "help"> {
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

/** Throws what the download would, while no file is touched yet. */
export async function probe(
  client: Client,
  { endpoint, missing, help, size }: Omit<Download, "to">,
): Promise<void> {
  // Nothing is kept, as a route may ignore the range. No range fits an empty file.
  const headers = size === 0 ? undefined : { Range: "bytes=0-0" };
  await client.stream(endpoint, () => ({ push(): void {} }), { missing, help, headers })
    .catch((thrown) => {
      if (!hasStatus(thrown, 416)) throw thrown;
    });
}

function verified({ files }: Disk, { to, size }: Download, reply: Reply): Saved {
  const written = files.info(to.path)?.size;
  const stated = [size, Number(reply.headers.get("content-length") ?? NaN)];
  const wanted = stated.find((one) => one !== undefined && !Number.isNaN(one) && one !== written);
  if (written !== undefined && wanted === undefined) return { ...to, size: written };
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
  const writes = downloads.map(({ endpoint, to, missing }) =>
    client.write<Reply>("GET", endpoint, undefined, {
      what: `download ${to.shown}`,
      expects: checkedByJudge,
      check: leftover(to),
      output: to.path,
      missing,
      raw: true,
      slow: true,
    })
  );
  return plan(
    writes,
    (replies) => then(downloads.map((one, at) => verified(disk, one, replies[at]))),
    ({ code, message, help, failure }, write) => {
      throw new AxiError(code, message, [...help, write.check], failure);
    },
  );
}
