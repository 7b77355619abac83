import { asAxiError, type Repo } from "../../core/mod.ts";
import { listComments } from "../../gitea/items/comment.ts";
import { getIssue, type Issue } from "../../gitea/items/issue.ts";
import { homeName, type Item } from "../../gitea/items/item_list.ts";
import { issueTimeline, type LinkedPull, linkedPulls } from "../../gitea/items/timeline.ts";
import { inlineComments, isSubmitted, listReviews } from "../../gitea/pulls/review.ts";

/** A pattern after a word of any script, as closing words may be. It is built only on use. */
function afterWord(pattern: string): RegExp {
  return new RegExp(String.raw`(?<=\p{L}:? )${pattern}`, "gu");
}

/** `#1`, `owner/name#1` or the path of an item's URL. */
const MENTION = String.raw` *<?(?:([\w.-]+)/([\w.-]+))?(?:[#!]|/(?:issues|pulls)/)(\d+)`;

/** A text with each such mention in brackets, where the word before it closes nothing. */
export function closingNothing(text: string): string {
  const mention = String.raw`(?:(?:[\w.-]+/[\w.-]+)?[#!]|http\S+/(?:issues|pulls)/)\d+\b`;
  return text.replace(afterWord(mention), "($&)");
}

/** Every text of a PR in which the server looks for a closing word. */
async function textsOf(pull: Item, repo: Repo): Promise<string[]> {
  const [comments, all] = await Promise.all([
    pull.comments ? listComments(repo, pull.number) : [],
    listReviews(repo, pull.number),
  ]);
  const reviews = all.filter(isSubmitted);
  const inline = await Promise.all(reviews.map((one) => inlineComments(repo, pull.number, one)));
  return [pull.title, ...[pull, ...comments, ...reviews, ...inline.flat()].map(({ body }) => body)];
}

/** The issues that a PR closes. The server's settings say which words do, so each issue is asked. */
export async function closedBy(pull: Item, repo: Repo): Promise<Issue[]> {
  const server = `${pull.html_url.split("/").slice(0, -4).join("/")}/`;
  const mentions = (await textsOf(pull, repo)).join("\n").replaceAll(server, "").matchAll(
    afterWord(MENTION),
  );
  const found = await Promise.all([...mentions].map(async ([, owner, name, number]) => {
    const home = owner ? repo.api.repo(owner, name) : repo;
    const issue = await getIssue(home, Number(number)).catch((thrown) => {
      // A repository that has its issues off, or elsewhere, has none to close.
      if (/NOT_FOUND|VALIDATION_ERROR|NOT_SUPPORTED/.test(asAxiError(thrown).code)) {
        return undefined;
      }
      throw thrown;
    });
    const links = issue ? linkedPulls(await issueTimeline(home, issue)) : [];
    const isThis = (one: LinkedPull): boolean =>
      one.closes && one.number === pull.number && one.repo === homeName(pull);
    return links.some(isThis) ? [issue!] : [];
  }));
  return [...new Map(found.flat().map((issue) => [issue.id, issue])).values()];
}
