import {
  AxiError,
  charCount,
  invalid,
  note,
  type Param,
  quoted,
  type Repo,
  single,
  type Spelling,
} from "../../core/mod.ts";
import { bareRef, isRefName } from "../../git/ref_name.ts";
import { branchNames } from "../../gitea/git/branch_list.ts";
import type { Issue } from "../../gitea/items/issue.ts";
import { hasTag } from "../../gitea/git/tag.ts";

/** Gitea's limit for a name that it is sent. */
const LONGEST_BRANCH = 100;

/** The name of a branch that may have to be made. */
export function branchName(help: string, spelling: Spelling = {}): Param<string | undefined> {
  return single(help, { type: "string" }, { label: "name", ...spelling }, (value) => {
    const name = bareRef(value, "heads");
    if (isRefName(name) && name !== "HEAD" && charCount(name) <= LONGEST_BRANCH) return name;
    throw invalid(
      `${quoted(value)} is not a valid branch name`,
      note(`Use one such as fix/login, of at most ${LONGEST_BRANCH} characters`),
    );
  });
}

/** The error for a name that another ref is in the way of. Git cannot have both `fix` and `fix/a`. */
export async function nameClash(repo: Repo, name: string): Promise<AxiError | undefined> {
  const [branches, isTag] = await Promise.all([branchNames(repo), hasTag(repo, name)]);
  const other = branches.find((one) => one.startsWith(`${name}/`) || name.startsWith(`${one}/`));
  if (!other && !isTag) return undefined;
  const message = `There can be no branch ${name} beside the ${
    other ? `branch ${other}` : "tag of that name"
  }`;
  return new AxiError("CONFLICT", message, [note("Choose another name")]);
}

/** `12-fix-the-login`, as gh names the branch of an issue. */
export function issueBranch({ number, title }: Issue): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["issue"];
  return Array.from([number, ...words].join("-")).slice(0, 60).join("").replace(/-$/, "");
}
