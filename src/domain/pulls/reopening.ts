import { AxiError, fix, hint, note, type Repo, slot } from "../../core/mod.ts";
import { findOpenPull, headName, type Pull } from "../../gitea/pulls/pull.ts";
import { hasHeadBranch, headSha } from "../../gitea/pulls/pull_head.ts";
import { createHint } from "../targets/create_hint.ts";
import { sharesHead } from "./head_branch.ts";

/**
 * Refuses what Gitea's API would reopen, but could not merge, or would show with an old diff. `all`
 * are the PRs that the call reopens, and `newBase` is the base that it gives them.
 */
export async function checkReopening(
  repo: Repo,
  pull: Pull,
  all: readonly Pull[],
  newBase?: string,
): Promise<void> {
  const { number, head } = pull;
  const base = newBase ?? pull.base.label;
  if (pull.state === "open") return;
  if (pull.merged) {
    throw new AxiError("CONFLICT", `Pull request #${number} is merged, so it cannot be reopened`);
  }
  if (head.label && !hasHeadBranch(pull)) {
    throw new AxiError(
      "CONFLICT",
      head.repo
        ? `The branch ${head.label} of #${number} was deleted: push it again first`
        : `The fork of #${number} was deleted, so it cannot be reopened`,
    );
  }
  if (!newBase && !pull.base.sha) {
    throw new AxiError("CONFLICT", `The base ${base} of #${number} was deleted`, [
      fix(["pr", "edit", number, "--state", "open", "--base", slot("branch")]),
    ]);
  }
  const isTwin = (one: Pull, into = one.base.label): boolean =>
    into === base && sharesHead(pull, one);
  const [last, open] = await Promise.all([
    headSha(repo, pull),
    head.label ? findOpenPull(repo, (one) => sharesHead(pull, one), base) : undefined,
  ]);
  const twin = open ?? all.find((one) => !one.merged && isTwin(one, newBase));
  if (twin) {
    const is = open ? "is open" : "would be open too,";
    throw new AxiError(
      "CONFLICT",
      `#${number} cannot be reopened: #${twin.number} ${is} from ${headName(pull)} into ${base}`,
      [hint(["pr", "view", twin.number], "to see it")],
    );
  }
  if (last === head.sha) return;
  throw new AxiError(
    "CONFLICT",
    `${head.label} has moved since #${number} was closed: reopened through the server's API, its diff would lack the new commits`,
    [
      createHint(headName(pull), base, "for a new PR"),
      note(`Or reopen it on its page: ${pull.html_url}`),
    ],
  );
}
