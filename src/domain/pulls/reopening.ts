import { AxiError, hint, note, type Repo } from "../../core/mod.ts";
import { findOpenPull, headName, type Pull } from "../../gitea/pulls/pull.ts";
import { hasHeadBranch, headSha } from "../../gitea/pulls/pull_head.ts";
import { createHint } from "../targets/create_hint.ts";

/** Refuses what Gitea's API would reopen, but could not merge, or would show with an old diff. */
export async function checkReopening(repo: Repo, pull: Pull): Promise<void> {
  const { number, head, base } = pull;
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
  const [last, twin] = await Promise.all([
    headSha(repo, pull),
    head.label
      ? findOpenPull(
        repo,
        (one) =>
          one.base.label === base.label && one.head.label === head.label &&
          one.head.repo_id === head.repo_id,
      )
      : undefined,
  ]);
  if (twin) {
    throw new AxiError(
      "CONFLICT",
      `#${number} cannot be reopened: #${twin.number} is open from ${
        headName(pull)
      } into ${base.label}`,
      [hint(["pr", "view", twin.number], "to see it")],
    );
  }
  if (last === head.sha) return;
  throw new AxiError(
    "CONFLICT",
    `${head.label} has moved since #${number} was closed: reopened through the server's API, its diff would lack the new commits`,
    [
      createHint(headName(pull), base.label, "for a new PR"),
      note(`Or reopen it on its page: ${pull.html_url}`),
    ],
  );
}
