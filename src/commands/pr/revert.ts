import {
  type Answer,
  at,
  AxiError,
  body,
  command,
  confirmedByStatus,
  hasStatus,
  type Hint,
  hint,
  invalid,
  note,
  pullTarget,
  type Repo,
  required,
  toggle,
} from "../../core/mod.ts";
import { resolveChange } from "../../domain/items/change/change.ts";
import { createItem } from "../../domain/items/change/create.ts";
import { fittingTitle, titleFlag } from "../../domain/items/change/title.ts";
import { mergedPatch } from "../../domain/pulls/merged_patch.ts";
import { createHint } from "../../domain/targets/create_hint.ts";
import { resolvePull } from "../../domain/targets/pull.ts";
import {
  asLiteral,
  blobIds,
  invertPatch,
  isFragile,
  patchText,
  type Undo,
} from "../../git/inverse_patch.ts";
import type { TreeEntry } from "../../git/object.ts";
import { hasBranch } from "../../gitea/branch.ts";
import { getBlob, listTree } from "../../gitea/git_object.ts";
import { findOpenPull, type Pull } from "../../gitea/pull.ts";

function byHand({ merge_commit_sha }: Pull): Hint {
  return note(`Revert it in a clone with git revert; it was merged as ${merge_commit_sha}`);
}

/** Restores a file byte for byte, which is possible while the base still has it as the PR left it. */
async function exactly(repo: Repo, pull: Pull, undo: Undo, start: string): Promise<Undo> {
  const [from, to] = blobIds(undo);
  const full = (tree: TreeEntry[], id: string): string | undefined =>
    /^0+$/.test(id)
      ? "0".repeat(pull.merge_base.length)
      : tree.find(({ sha }) => sha.startsWith(id))?.sha;
  const [now, before] = await Promise.all([
    listTree(repo, pull.base.label),
    listTree(repo, start),
  ]);
  const [currentId, earlierId] = [full(now, from), full(before, to)];
  const content = currentId && earlierId &&
    (/^0+$/.test(to) ? new Uint8Array() : await getBlob(repo, earlierId));
  if (content) return await asLiteral(undo, currentId, content);
  const file = undo.header[0].replace(/.* "?b\/|"$/g, "");
  throw new AxiError(
    "CONFLICT",
    `${file} has changed since, and Gitea would alter its whitespace or encoding`,
    [byHand(pull)],
  );
}

async function undoing(repo: Repo, pull: Pull): Promise<Undo[]> {
  const { patch, from } = await mergedPatch(repo, pull);
  const undos = invertPatch(patch);
  if (!undos.length) throw new AxiError("CONFLICT", `#${pull.number} changed no file`);
  return await Promise.all(
    undos.map((undo) => isFragile(undo) ? exactly(repo, pull, undo, from) : undo),
  );
}

/** Whether a file is no longer as the PR left it. */
async function hasMovedOn(repo: Repo, base: string, undos: readonly Undo[]): Promise<boolean> {
  const now = await listTree(repo, base);
  return undos.some((undo) => {
    const [id = ""] = blobIds(undo);
    return /^0+$/.test(id)
      ? now.some(({ path }) => undo.header[0].endsWith(` b/${path}`))
      : !now.some(({ sha }) => sha.startsWith(id));
  });
}

export default command({
  summary: "Open a PR that undoes a merged one",
  scope: "repo",
  action: "remote_mutation",
  args: { number: required(pullTarget(), "Missing PR number") },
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
    const head = `revert-${number}-${pull.head.label}`;
    const [undos, earlier] = await Promise.all([
      undoing(repo, pull),
      hasBranch(repo, head),
    ]);
    const answer = (
      { number: revert_pr, html_url: url, changed_files }: Pull,
      already?: true,
    ): Answer => ({
      block: "reverted",
      data: { number, revert_pr, url, status: "ok", already },
      warnings: changed_files === 0
        ? [`#${revert_pr} is empty: ${base} has undone this already`]
        : [],
    });
    if (earlier) {
      const open = await findOpenPull(repo, (one) => one.head.label === head);
      if (open) return answer(open, true);
      throw new AxiError("CONFLICT", `Branch ${head} already exists`, [
        hint(["pr", "list", "--state", "all", "--head", head], "to see its PR"),
        createHint(head, base, "to open one"),
      ]);
    }

    const patch = {
      content: patchText(undos),
      branch: base,
      new_branch: head,
      message: `Revert pull request #${number}`,
    };
    const commit = repo.write("POST", at`diffpatch`, patch, {
      what: `commit the revert to ${head}`,
      check: hint(["repo", "branches"], "to check"),
      expects: confirmedByStatus,
    });
    const revert = {
      ...await resolveChange(repo, {}),
      title: input.title ?? fittingTitle(`Revert "${pull.title}"`, input.draft),
      body: input.body ?? `Reverts #${number}`,
      draft: input.draft || undefined,
      head,
      base,
    };
    return createItem<Pull>(repo, "pr", revert, (opened) => answer(opened), {
      first: [commit],
      async refused(error, write): Promise<never> {
        // Gitea 1.25 answers a patch that does not apply with a 500, which is empty for all but an admin.
        if (write !== commit || !hasStatus(error, 500) || !await hasMovedOn(repo, base, undos)) {
          throw error;
        }
        const message =
          `Gitea could not apply the revert: ${base} has changed the same files since`;
        throw new AxiError("CONFLICT", message, [byHand(pull)]);
      },
    });
  },
});
