export type ServerKind = "gitea" | "forgejo";

/** What a server says of itself. */
export interface ServerVersion {
  kind: ServerKind;
  /** The version as the server spells it. It is empty where the server gives none. */
  text: string;
  /** 25 for Gitea 1.25, 28 for Gitea 28, 16 for Forgejo 16. Undefined where it cannot be read. */
  release: number | undefined;
}

const SERVER_NAMES: Readonly<Record<ServerKind, string>> = { gitea: "Gitea", forgejo: "Forgejo" };

/** Gitea dropped the "1." of its versions with this release. */
const FIRST_SHORT_GITEA = 28;

/** Forgejo's version ends with the Gitea that it was forked from: `16.0.1+gitea-1.22.0`. */
export function parseServerVersion(text: string): ServerVersion {
  const kind = /[+~]gitea-|forgejo/i.test(text) ? "forgejo" : "gitea";
  const [, major, minor] = (/^v?(\d+)\.(\d+)/.exec(text) ?? []).map(Number);
  if (kind === "forgejo") return { kind, text, release: major };
  const release = major === 1 ? minor : major >= FIRST_SHORT_GITEA ? major : undefined;
  return { kind, text, release };
}

/** `Gitea 1.26`, `Gitea 28` or `Forgejo 16`. */
export function releaseName(kind: ServerKind, release: number): string {
  const isLong = kind === "gitea" && release < FIRST_SHORT_GITEA;
  return `${SERVER_NAMES[kind]} ${isLong ? "1." : ""}${release}`;
}

/** The server as the subject of a message: `Gitea 1.25.5`, `Forgejo 16.0.1` or `This server`. */
export function serverName({ kind, text, release }: ServerVersion): string {
  if (release !== undefined) return `${SERVER_NAMES[kind]} ${text.replace(/[+~]gitea-.*/, "")}`;
  return kind === "forgejo" ? "This Forgejo" : "This server";
}
