import { Buffer } from "node:buffer";
import type { Account } from "./account.ts";
import { must } from "./shell.ts";

// A commit through Gitea's API starts some twenty runs of Git, and the tests seed thousands. This
// writes the commit with two, and then tells the server of it as its own hook does after a push.

/** New content by path. Null deletes the file. */
export type Changes = Readonly<Record<string, string | Uint8Array | null>>;

export interface NewCommit {
  branch: string;
  /** The branch of its parent, unless it is the first. */
  from?: string;
  message: string;
  changes: Changes;
}

const NO_COMMIT = "0".repeat(40);

/** The new objects stay in one pack, which is not flushed to the disk. */
const SETTINGS = ["-c", "fastimport.unpackLimit=0", "-c", "core.fsync=none"];

function data(content: string | Uint8Array): Buffer[] {
  const bytes = Buffer.from(content);
  return [Buffer.from(`data ${bytes.length}\n`), bytes, Buffer.from("\n")];
}

/** The input of `git fast-import`, which then prints the commit's id. */
function importing(
  { branch, message, changes }: NewCommit,
  author: string,
  parent: string,
): Buffer {
  const signature = `${author} <${author}@example.com> ${Math.floor(Date.now() / 1000)} +0000`;
  return Buffer.concat([
    Buffer.from(`commit refs/heads/${branch}\nmark :1\ncommitter ${signature}\n`),
    ...data(`${message.trim()}\n`),
    Buffer.from(parent && `from ${parent}\n`),
    ...Object.entries(changes).flatMap(([path, content]) =>
      content === null
        ? [Buffer.from(`D ${path}\n`)]
        : [Buffer.from(`M 100644 inline ${path}\n`), ...data(content)]
    ),
    Buffer.from("\nget-mark :1\n"),
  ]);
}

/** Commits to a repository of a server that has an `internalToken`, and gives the commit's id. */
export async function pushDirectly(
  by: Account,
  fullName: string,
  commit: NewCommit,
): Promise<string> {
  const { dir, url, internalToken } = by.server;
  const gitDir = `${dir}/data/gitea-repositories/${fullName.toLowerCase()}.git`;
  const git = async (args: string[], input?: Buffer): Promise<string> =>
    (await must(["git", "--git-dir", gitDir, ...SETTINGS, ...args], { input })).trim();
  const parent = commit.from ? await git(["rev-parse", `refs/heads/${commit.from}`]) : "";
  const sha = await git(["fast-import", "--quiet"], importing(commit, by.name, parent));
  const { id } = await by.rest("GET", "user");
  const reply = await fetch(`${url}/api/internal/hook/post-receive/${fullName}`, {
    method: "POST",
    headers: {
      "x-gitea-internal-auth": `Bearer ${internalToken}`,
      "content-type": "application/json",
    },
    body: JSON.stringify({
      OldCommitIDs: [commit.from === commit.branch ? parent : NO_COMMIT],
      NewCommitIDs: [sha],
      RefFullNames: [`refs/heads/${commit.branch}`],
      UserID: id,
      UserName: by.name,
    }),
  });
  const said = await reply.text();
  // Gitea's last step queues a look at the licence, and fails if the push before has done so.
  if (reply.ok || said.includes("already in queue")) return sha;
  throw new Error(`The push to ${commit.branch}: ${reply.status} ${said}`);
}
