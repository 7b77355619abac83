import {
  at,
  AxiError,
  hasStatus,
  invalid,
  quoted,
  type Repo,
  sameName,
  unknownName,
} from "../../core/mod.ts";
import { isLacking } from "../capabilities.ts";
import { getRepo } from "../repo.ts";
import { checkActionsOn } from "./run_list.ts";
import { readWorkflow, type WorkflowFile, workflowFiles } from "./workflow_files.ts";
import { triggersOf } from "./workflow_triggers.ts";

/** The server's `html_url` is left out: it names any branch that is at the default branch's commit. */
export interface Workflow extends WorkflowFile {
  name: string;
  /** `active` or `disabled_manually`. Undefined where only its file is known. */
  state?: string;
}

export function isEnabled({ state }: Workflow): boolean | undefined {
  return state === undefined ? undefined : state === "active";
}

/** The server's own list, which is of the default branch and is not paged. Forgejo has none. */
async function registered(repo: Repo): Promise<Workflow[] | undefined> {
  try {
    return (await repo.get<{ workflows: Workflow[] | null }>(at`actions/workflows`)).workflows ??
      [];
  } catch (thrown) {
    // Gitea 1.25 fails on a repository without commits.
    if (hasStatus(thrown, 500) && (await getRepo(repo)).empty) return [];
    if (!isLacking(thrown)) throw thrown;
    await checkActionsOn(repo);
    return undefined;
  }
}

/** Reads each file for its name, unless `given` is the file of one of them. */
async function fromFiles(repo: Repo, ref?: string, given?: string): Promise<Workflow[]> {
  const files = await workflowFiles(repo, ref);
  const named = files.filter(({ id }) => id === given);
  return await Promise.all((named.length ? named : files).map(async (file) => {
    const { title } = triggersOf((await readWorkflow(repo, file, ref)).text);
    return { ...file, name: title ?? file.id };
  }));
}

/** Those of the default branch. */
export async function listWorkflows(repo: Repo): Promise<Workflow[]> {
  return await registered(repo) ?? await fromFiles(repo);
}

/** What a path has before a workflow's id. A folder below it is part of the id. */
const HOME = /^(.*\/)?workflows\/|^\.\//i;

const SPELLINGS: readonly ((workflow: Workflow, given: string) => boolean)[] = [
  ({ id, path }, given) => id === given || path === given.replace(/^\.\//, ""),
  ({ id }, given) => sameName(id, given.replaceAll("\\", "/").replace(HOME, "")),
  ({ name }, given) => name === given,
  ({ name }, given) => sameName(name, given),
  ({ id }, given) => sameName(id.replace(/\.ya?ml$/, ""), given),
];

function calledSo(all: readonly Workflow[], given: string): Workflow[] | undefined {
  return SPELLINGS.map((fits) => all.filter((one) => fits(one, given))).find((some) => some.length);
}

/**
 * A workflow by its file's name, with or without folder and extension, or by its own name. With a
 * `ref`, it is one of that branch or tag, which may keep it in another file or folder.
 */
export async function pickWorkflow(repo: Repo, given: string, ref?: string): Promise<Workflow> {
  const listed = await registered(repo);
  const known = listed && calledSo(listed, given);
  const file = known?.length === 1 ? known[0].id : given;
  const all = listed && !ref ? listed : (await fromFiles(repo, ref, file))
    .map((one) => ({ ...one, state: listed?.find(({ id }) => id === one.id)?.state }));
  if (ref && !all.length) {
    throw new AxiError("NOT_FOUND", `There is no branch or tag ${quoted(ref)} with a workflow`);
  }
  const found = calledSo(all, all.some(({ id }) => id === file) ? file : given);
  const names = all.flatMap(({ id, name }) => [id, name]);
  if (!found) throw unknownName("workflow", given, names);
  if (found.length === 1) return found[0];
  const files = found.map(({ id }) => id).join(", ");
  throw invalid(`Several workflows are called ${quoted(given)}, so give the file: ${files}`);
}
