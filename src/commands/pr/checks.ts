import { command, pullTarget, toggle } from "../../core/mod.ts";
import {
  type Check,
  checkFields,
  describeTally,
  hasFailed,
  ruledChecksOf,
  tally,
} from "../../domain/checks/check.ts";
import { signOfPullCi } from "../../domain/checks/ci_sign.ts";
import { checkFlags, reportChecks } from "../../domain/checks/report.ts";
import { type Checked, watchPull } from "../../domain/pulls/watch.ts";
import { unpushed } from "../../domain/targets/checked_out.ts";
import { pullNumber, resolvePull } from "../../domain/targets/pull.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";
export default command({
  summary: "Show a PR's checks",
  scope: "repo",
  action: "read",
  args: { number: pullTarget() },
  flags: { ...checkFlags, required: toggle("Only required ones") },
  fields: checkFields,
  examples: ["pr checks 42", "pr checks --watch --log-failed"],
  async run({ number: target, ...flags }, context) {
    const { repo } = context;
    const { watch, failFast, required, exitStatus } = flags;
    const relevant = (check: Check): boolean => !required || check.required;
    const isOver = ({ checks }: Checked): boolean => failFast && checks.some(hasFailed);
    const watches = watch || failFast;
    const { pull, checks, unchecked } = watches
      ? await watchPull(context, await pullNumber(context, target), isOver, relevant)
      : await resolvePull(context, target).then(async (pull) => {
        const checks = (await ruledChecksOf(repo, pull)).filter(relevant);
        return { pull, checks, unchecked: await signOfPullCi(repo, pull) };
      });
    const warnings = watches || exitStatus ? await unpushed(context, pull) : [];
    const none = required ? "no required checks" : describeTally(tally([]));
    const sha = await headSha(repo, pull);
    return await reportChecks(context, { sha, checks, unchecked, none, warnings }, flags);
  },
});
