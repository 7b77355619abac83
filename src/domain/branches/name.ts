import {
  AxiError,
  bareRef,
  charCount,
  hasStatus,
  hint,
  invalid,
  note,
  type Param,
  quoted,
  type Repo,
  single,
  type Spelling,
} from "../../core/mod.ts";
import { isRefName, refInTheWay } from "../../git/ref_name.ts";
import { hasBranch } from "../../gitea/git/branch.ts";
import { namesOfRefs } from "../../gitea/git/refs.ts";
import { taggedSha } from "../../gitea/git/tag.ts";
import type { Issue } from "../../gitea/items/issue.ts";
import { getRepo } from "../../gitea/repo.ts";

/** Gitea's limit for a name that it is sent. */
const LONGEST_BRANCH = 100;

/** The name of a branch that may have to be made. */
export function branchName(help: string, spelling: Spelling = {}): Param<string | undefined> {
  return single(help, { type: "string" }, { label: "name", ...spelling }, (value) => {
    const name = bareRef(value, "heads");
    if (isRefName(name) && charCount(name) <= LONGEST_BRANCH) return name;
    throw invalid(
      `${quoted(value)} is not a valid branch name`,
      note(`Use one such as fix/login, of at most ${LONGEST_BRANCH} characters`),
    );
  });
}

/** Refuses a branch that the server lacks. Before a repository's first push, any name will do. */
export async function checkBranchExists(repo: Repo, name: string): Promise<void> {
  if (await hasBranch(repo, name) || (await getRepo(repo)).empty) return;
  throw invalid(`Unknown branch ${quoted(name)}`, hint(["repo", "branches"], "to see them"));
}

/** Why the server made no such branch. Gitea answers a bare 500 where a rule forbids the push. */
export async function branchRefusal(repo: Repo, name: string, error: AxiError): Promise<AxiError> {
  const [branches, isTag] = await Promise.all([namesOfRefs(repo, "heads"), taggedSha(repo, name)]);
  const other = refInTheWay(branches, name);
  if (!other && !isTag) {
    if (!hasStatus(error, 500) || branches.includes(name)) return error;
    const rule = note(`A protection rule may forbid you to push ${name}`);
    return new AxiError(error.code, error.message, [rule, ...error.help], error.failure);
  }
  const obstacle = other ? `branch ${other}` : "tag of that name";
  const message = `There can be no branch ${name} beside the ${obstacle}`;
  return new AxiError("CONFLICT", message, [note("Choose another name")]);
}

/** A name that tea-axi makes up, cut so that Gitea and Git take it. */
export function fittingBranch(name: string, most = LONGEST_BRANCH): string {
  return Array.from(name).slice(0, most).join("").replace(/(\.lock|[-./])+$/, "");
}

/** `12-fix-the-login`, as gh names the branch of an issue. */
export function issueBranch({ number, title }: Issue): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["issue"];
  return fittingBranch([number, ...words].join("-"), 60);
}
