const MB = 1024 * 1024;

/** The sizes past which tea-axi refuses. */
export const LIMITS = {
  /** Bytes of a file, or of stdin, that is read as text. */
  file: 16 * MB,
  /** Bytes of one reply that is held in memory. Logs and downloads are not. */
  reply: 64 * MB,
  /** Rows of one list. */
  rows: 10_000,
  /** Items that are read to filter, sort or count one list. */
  scan: 50_000,
  /** Targets of one call. */
  targets: 200,
} as const;

/** A limit in bytes, as a message spells it. */
export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}

/** The items that one page of a list is asked for. It is Gitea's default cap. */
export const PAGE_SIZE = 50;
