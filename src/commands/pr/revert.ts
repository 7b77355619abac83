import {
  type Answer,
  AxiError,
  body,
  command,
  hasStatus,
  hint,
  invalid,
  namedPull,
  type Outcome,
  prefetch,
  toggle,
  type Write,
} from "../../core/mod.ts";
import { branchRefusal, fittingBranch } from "../../domain/branches/name.ts";
import { resolveChange } from "../../domain/items/change/change.ts";
import { createItem } from "../../domain/items/change/create.ts";
import { fittingTitle, titleFlag } from "../../domain/items/change/title.ts";
import { firstOpenPull, pullTwins } from "../../domain/pulls/change.ts";
import { closingNothing } from "../../domain/pulls/closing.ts";
import { revertByHand } from "../../domain/pulls/merged_patch.ts";
import { hasMovedOn, undoing, unrestored } from "../../domain/pulls/revert.ts";
import { createHint } from "../../domain/targets/create_hint.ts";
import { resolvePull } from "../../domain/targets/pull.ts";
import { patchText } from "../../git/inverse_patch.ts";
import { branchTip, hasBranch } from "../../gitea/git/branch.ts";
import { applyPatch } from "../../gitea/git/patch.ts";
import { isFromHead, listPulls, type Pull } from "../../gitea/pulls/pull.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";

export default command({
  summary: "Open a PR that undoes a merged one",
  scope: "repo",
  action: "remote_mutation",
  args: { number: namedPull() },
  flags: {
    title: titleFlag,
    body: body(),
    draft: toggle("Open it as a draft", { short: "d" }),
  },
  examples: ["pr revert 42"],
  async run(input, context) {
    const { repo } = context;
    const pull = await resolvePull(context, input.number);
    const { number, base: { label: base } } = pull;
    if (!pull.merged) throw invalid(`#${number} is not merged, so there is nothing to revert`);
    const head = fittingBranch(`revert-${number}-${pull.head.label}`);
    const own = { owner: undefined, branch: head };
    prefetch(repo.api.version());
    const [undos, sha, earlier] = await Promise.all([
      undoing(repo, pull),
      branchTip(repo, base),
      hasBranch(repo, head),
    ]);
    const answer = (
      { number: revert_pr, html_url: url, changed_files }: Pull,
      already: boolean,
    ): Answer => ({
      block: "reverted",
      data: { number, revert_pr, url, status: "ok", already: already || undefined },
      warnings: changed_files === 0
        ? [`#${revert_pr} is empty: ${base} has undone this already`]
        : [],
    });
    const existing = async (): Promise<Answer> => {
      const open = await firstOpenPull(repo, own);
      if (open) return answer(open, true);
      // A twin that was closed may be newer than the PR that was merged.
      const keep = (one: Pull): boolean => one.merged && isFromHead(one, own);
      const filters = { state: "closed", base_branch: base } as const;
      const [last] = (await listPulls(repo, filters, { keep, limit: 1 })).items;
      if (last && await headSha(repo, last) === last.head.sha) {
        const message = `Branch ${head} already exists, from #${last.number}, which is merged`;
        throw new AxiError("CONFLICT", message, [
          hint(["pr", "close", last.number, "--delete-branch"], "before you revert once more"),
        ]);
      }
      throw new AxiError("CONFLICT", `Branch ${head} already exists`, [
        hint(["pr", "list", "--state", "all", "--head", head], "to see its PR"),
        createHint(head, base, "to open one"),
      ]);
    };
    if (earlier) return await existing();
    if (!sha) {
      throw new AxiError("CONFLICT", `The base ${base} of #${number} was deleted`, [
        revertByHand(pull),
      ]);
    }
    const patch = {
      sha,
      content: patchText(undos),
      branch: base,
      new_branch: head,
      message: `Revert pull request #${number}`,
    };
    const commit = await applyPatch(
      repo,
      patch,
      `commit the revert to ${head}`,
      (made) => unrestored(repo, undos, made),
    );
    const revert = {
      ...await resolveChange(repo, {}),
      title: input.title ?? fittingTitle(`Revert "${closingNothing(pull.title)}"`, input.draft),
      body: input.body ?? `Reverts #${number}`,
      draft: input.draft || undefined,
      head,
      base,
    };
    const open = (first: Write[]): Promise<Outcome> =>
      createItem<Pull>(repo, "pr", revert, answer, {
        first,
        // Two calls in one second make the same commit, so Gitea takes both.
        twins: pullTwins(repo, own, base),
        async refused(error, write): Promise<Outcome> {
          if (write !== commit && hasStatus(error, 409)) return await existing();
          // Gitea 1.25 answers a patch that does not apply with a 500, which is empty for all but an admin.
          if (write !== commit || !hasStatus(error, 500)) throw error;
          // So it does where another call has made the branch meanwhile, and perhaps not yet the PR.
          if (await hasBranch(repo, head)) return await open([]);
          if (!await hasMovedOn(repo, pull, sha, patch.content)) {
            throw await branchRefusal(repo, head, error);
          }
          const message =
            `The server could not apply the revert: ${base} has changed the same files since`;
          throw new AxiError("CONFLICT", message, [revertByHand(pull)]);
        },
      });
    return await open([commit]);
  },
});
