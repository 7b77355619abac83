import { clipped, CUT, type Data, type Repo, shown, when } from "../../core/mod.ts";
import { splitMessage } from "../../git/message.ts";
import { shortSha } from "../../git/object.ts";
import { listPullCommits, type Pull } from "../../gitea/pulls/pull.ts";

export async function commitRows(repo: Repo, pull: Pull): Promise<Data[]> {
  return (await listPullCommits(repo, pull)).map(({ sha, author, commit }) => {
    const { subject, body } = splitMessage(commit.message);
    return {
      sha: shown(sha, shortSha(sha)),
      author: author?.login ?? commit.author.name,
      subject: clipped(subject, CUT.body),
      body: shown(body, undefined),
      created: shown(when(commit.author.date), undefined),
    };
  });
}
