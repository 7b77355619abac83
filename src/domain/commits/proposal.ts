import {
  type Answer,
  type Context,
  invalid,
  type Outcome,
  unitOff,
  unlessForbidden,
} from "../../core/mod.ts";
import { splitMessage } from "../../git/message.ts";
import { hasBranch } from "../../gitea/git/branch.ts";
import { findOpenPull, isFromHead, type Pull } from "../../gitea/pulls/pull.ts";
import { defaultBase, getRepo } from "../../gitea/repo.ts";
import { getMe } from "../../gitea/user.ts";
import { resolveChange } from "../items/change/change.ts";
import { createItem } from "../items/change/create.ts";
import { fittingTitle } from "../items/change/title.ts";
import { pullTwins } from "../pulls/change.ts";
import { checkNotAuthor } from "../reviews/reviewers.ts";
import { checkForkIsMeant } from "../targets/fork.ts";

/** Opens the PR of a new commit, or finds it open already, and hands that to `then`. */
export type Proposal = (
  then: (pull: Pull, already: boolean) => Answer,
) => Outcome | Promise<Outcome>;

/** Checks, before anything is committed, all that a PR of this branch needs. */
export async function proposalFor(
  context: Context,
  { branch, from, message, reviewer }: {
    branch: string;
    from: string | undefined;
    message: string;
    reviewer: readonly string[];
  },
): Promise<Proposal> {
  const { repo, api } = context;
  await checkForkIsMeant(context);
  const [about, change, me, isFromBranch] = await Promise.all([
    getRepo(repo),
    resolveChange(repo, { addReviewers: reviewer }),
    reviewer.length ? unlessForbidden(getMe(api), undefined) : undefined,
    from !== undefined && hasBranch(repo, from),
  ]);
  const base = isFromBranch ? from! : defaultBase(about);
  const off = unitOff(about, "pull_requests");
  if (off) throw off;
  if (about.empty) throw invalid(`${repo.fullName} has no commits, so a PR would have no base`);
  if (base === branch) throw invalid(`--pr needs another --branch than its base ${base}`);
  if (me) checkNotAuthor(change.addReviewers, me.login);
  const head = { owner: undefined, branch };
  const open = await findOpenPull(
    repo,
    (pull) => isFromHead(pull, head) && (!isFromBranch || pull.base.label === base),
  );
  const { subject, body } = splitMessage(message);
  const item = { ...change, title: fittingTitle(subject, false), body, head: branch, base };
  return (then) =>
    open
      ? then(open, true)
      : createItem<Pull>(repo, "pr", item, then, { twins: pullTwins(repo, head, base) });
}
