import { Buffer } from "node:buffer";
import { type Account, type Loose, scratch } from "./account.ts";
import { type Changes, type NewCommit, pushDirectly } from "./direct_push.ts";
import { must } from "./shell.ts";

export function git(cwd: string, ...args: string[]): Promise<string> {
  const identity = ["-c", "user.name=tea-axi", "-c", "user.email=tea-axi@example.com"];
  const env = {
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_TERMINAL_PROMPT: "0",
  };
  return must(["git", ...identity, ...args], { cwd, env }).then((text) => text.trim());
}

/** Looks until `look` gives something, for what Gitea does in the background. */
export async function eventually<T>(
  look: () => Promise<T | undefined | false>,
  seconds = 60,
): Promise<T> {
  const start = Date.now();
  for (let waited = 0; waited < seconds * 1000; waited = Date.now() - start) {
    const found = await look();
    if (found) return found;
    // Each look takes from the cores on which Gitea does the work, so they grow rarer.
    await new Promise((resolve) => setTimeout(resolve, Math.min(100 + waited / 2, 1000)));
  }
  throw new Error(`Still not so after ${seconds} s: ${look}`);
}

/** A repository of a throwaway Gitea, for seeding it and reading it back. */
export class Repository {
  #initialised: Promise<string> | undefined;
  #branches = 0;

  constructor(readonly owner: Account, readonly fullName: string) {}

  get url(): string {
    return `${this.owner.server.url}/${this.fullName}`;
  }

  /** A request below this repository. The empty endpoint is the repository itself. */
  rest(method: string, endpoint: string, body?: unknown, by: Account = this.owner): Promise<Loose> {
    return by.rest(method, `repos/${this.fullName}${endpoint && `/${endpoint}`}`, body);
  }

  get(endpoint: string): Promise<Loose> {
    return this.rest("GET", endpoint);
  }

  invite(user: Account, permission: "read" | "write" | "admin" = "write"): Promise<void> {
    return this.rest("PUT", `collaborators/${user.name}`, { permission });
  }

  label(name: string, fields: object = {}): Promise<Loose> {
    return this.rest("POST", "labels", { name, color: "#cccccc", ...fields });
  }

  milestone(title: string, fields: object = {}): Promise<Loose> {
    return this.rest("POST", "milestones", { title, ...fields });
  }

  issue(fields: object = {}, by?: Account): Promise<Loose> {
    return this.rest("POST", "issues", { title: "An issue", ...fields }, by);
  }

  comment(number: number, body: string, by?: Account): Promise<Loose> {
    return this.rest("POST", `issues/${number}/comments`, { body }, by);
  }

  /** Attaches a file to `issues/1` or `issues/comments/7`. */
  async attach(holder: string, name: string, content: BlobPart): Promise<Loose> {
    const body = new FormData();
    body.set("attachment", new Blob([content]), name);
    const { server, token } = this.owner;
    const reply = await fetch(`${server.url}/api/v1/repos/${this.fullName}/${holder}/assets`, {
      method: "POST",
      headers: { authorization: `token ${token}` },
      body,
    });
    if (!reply.ok) throw new Error(`${name}: ${reply.status} ${await reply.text()}`);
    return await reply.json();
  }

  status(sha: string, context: string, state: string, fields: object = {}): Promise<Loose> {
    return this.rest("POST", `statuses/${sha}`, { context, state, ...fields });
  }

  /** Gives `main` its first commit, once, and gives its sha. */
  init(files: Changes = { "README.md": "# A project\n" }): Promise<string> {
    return this.#initialised ??= this.#change({
      branch: "main",
      message: "First commit",
      changes: files,
    }).then((sha) => eventually(async () => !(await this.get("")).empty && sha));
  }

  async #change(commit: NewCommit, by = this.owner): Promise<string> {
    if (by.server.internalToken) return await pushDirectly(by, this.fullName, commit);
    const { branch, from, message, changes } = commit;
    const files = await Promise.all(
      Object.entries(changes).map(async ([path, content]) => {
        const at = `repos/${this.fullName}/contents/${
          path.split("/").map(encodeURIComponent).join("/")
        }`;
        const old = from &&
          await by.rest("GET", `${at}?ref=${encodeURIComponent(from)}`).catch(() => undefined);
        if (content === null) return { operation: "delete", path, sha: old.sha };
        return {
          operation: old ? "update" : "create",
          path,
          sha: old?.sha,
          content: Buffer.from(content).toString("base64"),
        };
      }),
    );
    const body = { branch: from, new_branch: branch, message, files };
    return (await this.rest("POST", "contents", body, by)).commit.sha;
  }

  /** Commits to a branch, which is first cut from `from` if that is given. Gives the commit's sha. */
  async commit(
    branch: string,
    changes: Changes,
    { from, message = "A change", by }: { from?: string; message?: string; by?: Account } = {},
  ): Promise<string> {
    await this.init();
    return await this.#change({ branch, from: from ?? branch, message, changes }, by);
  }

  /** Opens a PR from a new branch. Gitea may still be testing it: see `tested`. */
  async pull(
    { head = `change-${++this.#branches}`, base = "main", files, ...fields }: {
      head?: string;
      base?: string;
      files?: Changes;
      [field: string]: unknown;
    } = {},
    by?: Account,
  ): Promise<Loose> {
    await this.commit(head, files ?? { [`${head}.txt`]: `${head}\n` }, { from: base, by });
    return await this.rest("POST", "pulls", { title: "A change", head, base, ...fields }, by);
  }

  /** Waits until Gitea has found a PR mergeable. */
  tested(number: number): Promise<Loose> {
    return eventually(async () => {
      const pull = await this.get(`pulls/${number}`);
      return pull.mergeable && pull;
    });
  }

  async merge(number: number, fields: object = {}): Promise<void> {
    await this.tested(number);
    // An earlier merge has Gitea test the branch again, a moment later.
    const isTesting = (thrown: Error): false | Promise<never> =>
      /405 .*try again later/i.test(thrown.message) ? false : Promise.reject(thrown);
    await eventually(() =>
      this.rest("POST", `pulls/${number}/merge`, { Do: "merge", ...fields }).then(
        () => true,
        isTesting,
      )
    );
  }

  /** A working clone, whose `origin` can be pushed to as this user. */
  async clone(by: Account = this.owner): Promise<string> {
    await this.init();
    const dir = scratch(by.server);
    const header = `http.extraHeader=Authorization: token ${by.token}`;
    await git(dir, "clone", "--quiet", "--config", header, `${this.url}.git`, ".");
    return dir;
  }
}
