import {
  at,
  baseName,
  hasStatus,
  invalid,
  quoted,
  type Repo,
  sameName,
  textOf,
  unknownName,
  withQuery,
} from "../../core/mod.ts";
import { fromBase64 } from "../base64.ts";
import { getRepo } from "../repo.ts";

export interface Workflow {
  /** The file's name within the workflows folder. */
  id: string;
  name: string;
  path: string;
  /** `active` or `disabled_manually`. */
  state: string;
  html_url: string;
}

export function isEnabled({ state }: Workflow): boolean {
  return state === "active";
}

/** Those of the default branch. Gitea does not page them. */
export async function listWorkflows(repo: Repo): Promise<Workflow[]> {
  try {
    return (await repo.get<{ workflows: Workflow[] | null }>(at`actions/workflows`)).workflows ??
      [];
  } catch (thrown) {
    // Gitea 1.25 fails on a repository without commits.
    if (hasStatus(thrown, 500) && (await repo.get<{ empty: boolean }>(at``)).empty) return [];
    throw thrown;
  }
}

const SPELLINGS: readonly ((workflow: Workflow, given: string) => boolean)[] = [
  ({ id, path }, given) => id === given || path === given.replace(/^\.\//, ""),
  ({ id }, given) => sameName(id, given) || sameName(id, baseName(given)),
  ({ name }, given) => name === given,
  ({ name }, given) => sameName(name, given),
  ({ id }, given) => sameName(id.replace(/\.ya?ml$/, ""), given),
];

/** A workflow by its file's name, with or without folder and extension, or by its own name. */
export async function pickWorkflow(repo: Repo, given: string): Promise<Workflow> {
  const all = await listWorkflows(repo);
  const found = SPELLINGS.map((fits) => all.filter((one) => fits(one, given)))
    .find((some) => some.length);
  if (!found) {
    throw unknownName(
      "workflow",
      given,
      all.flatMap(({ id, name }) => id === name ? id : [id, name]),
    );
  }
  if (found.length === 1) return found[0];
  const files = found.map(({ id }) => id).join(", ");
  throw invalid(`Several workflows are called ${quoted(given)}, so give the file: ${files}`);
}

/** The default branch, which a workflow's link shows for free. */
export async function homeBranch(repo: Repo, { html_url, path }: Workflow): Promise<string> {
  const segments = html_url.split(`/${repo.name}/src/branch/`)[1]?.split("/") ?? [];
  const branch = segments.slice(0, -path.split("/").length).map(decodeURIComponent).join("/");
  return branch || (await getRepo(repo)).default_branch;
}

export async function workflowText(repo: Repo, { path }: Workflow, ref?: string): Promise<string> {
  // For a ref that does not exist, `raw` serves the default branch's file.
  const { content } = await repo.get<{ content: string }>(
    withQuery(at`contents/${path.split("/")}`, { ref }),
    {
      missing: ref && `There is no branch or tag ${quoted(ref)} that has ${path}`,
    },
  );
  return textOf(fromBase64(content));
}

/** Gitea 1.25 takes a bare name for a branch's, and finds a tag only by its full name. */
export async function dispatchRef(repo: Repo, ref: string): Promise<string> {
  const isClear = ref.startsWith("refs/") || await repo.find(at`branches/${ref.split("/")}`);
  return isClear ? ref : `refs/tags/${ref}`;
}
