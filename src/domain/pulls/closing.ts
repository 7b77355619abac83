import { asAxiError, type Repo, sameName } from "../../core/mod.ts";
import { listComments } from "../../gitea/items/comment.ts";
import { getIssue, type Issue } from "../../gitea/items/issue.ts";
import type { Item } from "../../gitea/items/item_list.ts";
import { issueTimeline, type LinkedPull, linkedPulls } from "../../gitea/items/timeline.ts";

/** The issues that a PR closes. The server's settings say which words do, so each issue is asked. */
export async function closedBy(pull: Item, repo: Repo): Promise<Issue[]> {
  const comments = pull.comments ? await listComments(repo, pull.number) : [];
  const text = [pull.title, pull.body, ...comments.map(({ body }) => body)].join("\n");
  const mentions = text.matchAll(/\w:? +(?:([\w.-]+)\/([\w.-]+))?[#!](\d+)/g);
  const found = await Promise.all([...mentions].map(async ([, owner, name, number]) => {
    const home = owner ? repo.api.repo(owner, name) : repo;
    const issue = await getIssue(home, Number(number)).catch((thrown) => {
      const { code, failure } = asAxiError(thrown);
      // A repository that has its issues off, or elsewhere, has none to close.
      if (/NOT_FOUND|VALIDATION_ERROR/.test(code) || failure?.isOff) return undefined;
      throw thrown;
    });
    const links = issue ? linkedPulls(await issueTimeline(home, issue)) : [];
    const isThis = (one: LinkedPull): boolean =>
      one.closes && one.number === pull.number && sameName(one.repo, repo.fullName);
    return links.some(isThis) ? [issue!] : [];
  }));
  return [...new Map(found.flat().map((issue) => [issue.id, issue])).values()];
}
