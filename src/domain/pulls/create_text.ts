import { hasStatus, invalid, type Repo, spellHead } from "../../core/mod.ts";
import { splitMessage } from "../../git/message.ts";
import { branchTip } from "../../gitea/git/branch.ts";
import { type Commit, compareCommits, listCommits } from "../../gitea/git/commit.ts";
import { headRepo, type NewHead } from "./create_head.ts";

/** The commits of the head that the base lacks, newest first. Undefined where either is missing. */
async function commitsOf(repo: Repo, base: string, head: NewHead): Promise<Commit[] | undefined> {
  const from = await headRepo(repo, head);
  const [baseTip, tip] = await Promise.all([
    branchTip(repo, base),
    from && branchTip(from, head.branch),
  ]);
  if (!from || !baseTip || !tip) return undefined;
  try {
    // Given a name, Gitea would compare the tag that has it. It fetches a fork's base by name.
    const found = await compareCommits(
      repo,
      head.owner ? base : baseTip,
      spellHead({ ...head, branch: tip }),
    );
    // It finds none between histories that share no commit.
    if (found?.length !== 0) return found;
  } catch (thrown) {
    // Gitea 1.25 looks for a fork's commits in the parent. By then it has fetched the base into
    // the fork, which can therefore tell them apart even if it is behind.
    if (!head.owner || !hasStatus(thrown, 500)) throw thrown;
  }
  return (await listCommits(from, { ref: tip, not: baseTip })).items;
}

/** The messages of those commits, oldest first. */
export async function messagesOf(
  repo: Repo,
  base: string,
  head: NewHead,
): Promise<{ subject: string; body: string }[] | undefined> {
  const commits = await commitsOf(repo, base, head);
  return commits?.map(({ commit }) => splitMessage(commit.message)).reverse();
}

/** A title and a body from the branch's commits: one commit's own, or the branch with a list. */
export async function fromCommits(
  repo: Repo,
  base: string,
  head: NewHead,
): Promise<{ title: string; body: string } | undefined> {
  const messages = await messagesOf(repo, base, head);
  if (!messages) return undefined;
  if (!messages.length) throw invalid(`${head.name} has no commits that ${base} lacks`);
  if (messages.length === 1) return { title: messages[0].subject, body: messages[0].body };
  return {
    title: head.branch.replace(/[-_]+/g, " "),
    body: messages.map(({ subject }) => `- ${subject}`).join("\n"),
  };
}
