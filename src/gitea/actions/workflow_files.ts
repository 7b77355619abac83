import { AxiError, quoted, type Repo, textOf } from "../../core/mod.ts";
import { can } from "../capabilities.ts";
import { fromBase64 } from "../git/base64.ts";
import { commitSha } from "../git/commit.ts";
import { type Content, findContent } from "../git/content.ts";

// Workflows as a ref's files tell them: on Forgejo, which has no list, and off the default branch.

/** The first of these that exists holds all workflows, even if it is empty. */
export const WORKFLOW_FOLDERS = [".forgejo", ".gitea", ".github"];

export interface WorkflowFile {
  /** The file's name within the workflows folder. */
  id: string;
  path: string;
}

/** Gitea runs the workflows of folders at any depth. Undefined where there is no such folder. */
export async function yamlBelow(
  repo: Repo,
  folder: string,
  ref?: string,
): Promise<Content[] | undefined> {
  const entries = await findContent(repo, folder, ref);
  if (!Array.isArray(entries)) return undefined;
  const found = entries.map((entry) =>
    entry.type === "dir" ? yamlBelow(repo, entry.path, ref) : [entry]
  );
  return (await Promise.all(found)).flatMap((some) => some ?? [])
    .filter(({ name }) => /\.ya?ml$/.test(name));
}

/** The route for contents knows no full name, and takes a bare one for a branch's. */
async function readableRef(repo: Repo, ref: string | undefined): Promise<string | undefined> {
  return ref?.startsWith("refs/") ? await commitSha(repo, ref) : ref;
}

export async function workflowFiles(repo: Repo, given?: string): Promise<WorkflowFile[]> {
  const ref = await readableRef(repo, given);
  const folders = WORKFLOW_FOLDERS.slice(await can(repo.api, "forgejoFolder") ? 0 : 1);
  const found = await Promise.all(folders.map((one) => yamlBelow(repo, `${one}/workflows`, ref)));
  // A repository without commits answers every path with an empty list.
  return (found.find((files) => files) ?? []).map(({ path }) => (
    { id: path.split("/").slice(2).join("/"), path }
  ));
}

/** It is read from `contents`, because `raw` serves the default branch's file for an unknown ref. */
export async function readWorkflow(
  repo: Repo,
  { path }: Pick<WorkflowFile, "path">,
  ref?: string,
): Promise<{ text: string; html_url: string }> {
  const file = await findContent(repo, path, await readableRef(repo, ref));
  if (file && !Array.isArray(file)) {
    return { text: textOf(fromBase64(file.content ?? "")), html_url: file.html_url };
  }
  throw new AxiError(
    "NOT_FOUND",
    `There is no branch or tag ${quoted(ref ?? "HEAD")} that has ${path}`,
  );
}
