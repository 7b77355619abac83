import { command, pullTarget, shown } from "../../core/mod.ts";
import {
  checkCommenting,
  commenting,
  commentingAction,
  commentingFlags,
} from "../../domain/comments/commenting.ts";
import { pullNumber, resolvePull } from "../../domain/targets/pull.ts";

export default command({
  summary: "Comment on a PR",
  scope: "repo",
  ...commentingAction,
  args: { number: pullTarget() },
  flags: commentingFlags,
  examples: ['pr comment 42 --body "Rebased on main"', "pr comment 42 --edit-last --body-file -"],
  async run({ number: target, ...input }, context) {
    const { repo } = context;
    checkCommenting(input, target);
    const number = await pullNumber(context, target);
    const exists = resolvePull(context, target);
    return await commenting(
      repo,
      { noun: "pr", number },
      input,
      exists,
      ({ id, html_url }, did) => ({
        block: "commented",
        data: {
          number,
          status: "ok",
          id,
          url: shown(html_url, undefined),
          action: shown(did, did === "posted" ? undefined : did),
        },
      }),
    );
  },
});
