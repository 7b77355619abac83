import {
  at,
  created,
  hasStatus,
  hint,
  type Repo,
  type RequestWrite,
  textOf,
  withQuery,
} from "../../core/mod.ts";
import { can } from "../capabilities.ts";

/** A commit's change from its first parent. It leaves out the bytes of binary files. */
export async function getCommitPatch(repo: Repo, sha: string): Promise<string> {
  return textOf((await repo.raw(at`git/commits/${sha}.diff`)).body);
}

/** Commits a patch. Forgejo demands the `sha` of the commit that it is applied to. */
export async function applyPatch(
  repo: Repo,
  { sha, ...patch }: {
    content: string;
    branch: string;
    new_branch?: string;
    message: string;
    sha: string;
  },
  what: string,
  unmet: (commit: string) => string[] | Promise<string[]> = () => [],
): Promise<RequestWrite<{ commit: { sha: string } }>> {
  const body = await can(repo.api, "patchWithoutSha") ? patch : { ...patch, sha };
  return repo.write("POST", at`diffpatch`, body, {
    what,
    check: hint(["repo", "branches"], "to check"),
    expects: created((reply) => reply.commit?.sha ? unmet(reply.commit.sha) : ["the commit"]),
  });
}

/** A file's text for comparing, or null. A binary one may be large, so its blob's id stands for it. */
export async function comparableFile(
  repo: Repo,
  path: string,
  ref: string,
  binary: boolean,
): Promise<string | null> {
  try {
    const endpoint = withQuery(at`raw/${path.split("/")}`, { ref });
    const options = binary ? { headers: { Range: "bytes=0-0" } } : {};
    const { body, headers } = await repo.raw(endpoint, options);
    return binary ? `\0${headers.get("etag") ?? ref}` : new TextDecoder("latin1").decode(body);
  } catch (thrown) {
    if (hasStatus(thrown, 404)) return null;
    if (hasStatus(thrown, 416)) return "";
    throw thrown;
  }
}
