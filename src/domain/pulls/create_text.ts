import {
  at,
  baseName,
  findByName,
  hasStatus,
  invalid,
  type Repo,
  textOf,
  unknownName,
} from "../../core/mod.ts";
import { splitMessage } from "../../git/message.ts";
import { getCommit, listCommits } from "../../gitea/commit.ts";
import type { PullCommit } from "../../gitea/pull.ts";
import { headRepo, type NewHead } from "./create_head.ts";

type Message = Pick<PullCommit, "commit">;

/** The commits of the head that the base lacks, newest first. Undefined where either is missing. */
async function commitsOf(repo: Repo, base: string, head: NewHead): Promise<Message[] | undefined> {
  const range = `${base}...${head.name}`.split("/");
  try {
    const found = await repo.find<{ commits: Message[] | null }>(
      at`compare/${range}?verification=false&files=false`,
    );
    return found && (found.commits ?? []);
  } catch (thrown) {
    // Gitea 1.25 looks for a fork's commits in the parent. By then it has fetched the base into
    // the fork, which can therefore tell them apart even if it is behind.
    if (!head.owner || !hasStatus(thrown, 500)) throw thrown;
    const [fork, { sha }] = await Promise.all([
      headRepo(repo, head),
      getCommit(repo, `refs/heads/${base}`),
    ]);
    if (!fork) throw thrown;
    return (await listCommits(fork, { ref: `refs/heads/${head.branch}`, not: sha })).items;
  }
}

/** A title and a body from the branch's commits: one commit's own, or the branch with a list. */
export async function fromCommits(
  repo: Repo,
  base: string,
  head: NewHead,
): Promise<{ title: string; body: string } | undefined> {
  const commits = await commitsOf(repo, base, head);
  if (!commits) return undefined;
  const messages = commits.map(({ commit }) => splitMessage(commit.message)).reverse();
  if (!messages.length) throw invalid(`${head.name} has no commits that ${base} lacks`);
  if (messages.length === 1) return { title: messages[0].subject, body: messages[0].body };
  return {
    title: head.branch.replace(/[-_]+/g, " "),
    body: messages.map(({ subject }) => `- ${subject}`).join("\n"),
  };
}

interface Entry {
  path: string;
  type: string;
}

async function templatesIn(repo: Repo, folder: string): Promise<string[]> {
  const found = await repo.find<Entry[] | Entry>(
    folder ? at`contents/${folder.split("/")}` : at`contents`,
  );
  const entries = [found ?? []].flat().filter(({ path }) => /pull_request_template/i.test(path));
  const paths = entries.map(({ path, type }) => type === "dir" ? templatesIn(repo, path) : [path]);
  return (await Promise.all(paths)).flat().filter((path) => !/\.ya?ml$/i.test(path));
}

/** A Markdown template of the default branch, by path or name. `default` is the first there is. */
export async function fromTemplate(repo: Repo, given: string): Promise<string> {
  const all =
    (await Promise.all(["", ".gitea", ".github", "docs"].map((one) => templatesIn(repo, one))))
      .flat();
  const path = findByName(given, all, (one) => one) ?? findByName(given, all, baseName) ??
    findByName(given, all, (one) => baseName(one).replace(/\.\w+$/, "")) ??
    (given === "default" ? all[0] : undefined);
  if (!path) throw unknownName("template", given, all);
  // Without a ref, Gitea would take the folder `docs` for a branch of that name.
  const text = textOf((await repo.raw(at`raw/${path.split("/")}?ref=HEAD`)).body);
  return text.replace(/^---\r?\n(?=\w+:)[^]*?\n---[^\S\n]*(\n\s*|$)/, "");
}
