import {
  at,
  type Endpoint,
  parseYaml,
  quoted,
  type Repo,
  textOf,
  withQuery,
} from "../../core/mod.ts";
import { fromBase64 } from "../git/base64.ts";
import { can } from "../capabilities.ts";
import type { Content } from "../git/content.ts";

// Workflows as a ref's files tell them: on Forgejo, which has no list, and off the default branch.

/** The first of these that exists holds all workflows, even if it is empty. */
const WORKFLOW_FOLDERS = [".forgejo", ".gitea", ".github"];

export interface WorkflowFile {
  /** The file's name within the workflows folder. */
  id: string;
  path: string;
  html_url: string;
}

function contentsOf(path: string, ref: string | undefined): Endpoint {
  return withQuery(at`contents/${path.split("/")}`, { ref });
}

async function yamlBelow(repo: Repo, folder: string, ref?: string): Promise<Content[] | undefined> {
  const entries = await repo.find<Content[] | Content>(contentsOf(folder, ref));
  if (!Array.isArray(entries)) return undefined;
  const found = entries.map((entry) =>
    entry.type === "dir" ? yamlBelow(repo, entry.path, ref) : [entry]
  );
  return (await Promise.all(found)).flatMap((some) => some ?? [])
    .filter(({ name }) => /\.ya?ml$/.test(name));
}

export async function workflowFiles(repo: Repo, ref?: string): Promise<WorkflowFile[]> {
  const folders = WORKFLOW_FOLDERS.slice(await can(repo.api, "forgejoFolder") ? 0 : 1);
  const found = await Promise.all(folders.map((one) => yamlBelow(repo, `${one}/workflows`, ref)));
  // A repository without commits answers every path with an empty list.
  return (found.find((files) => files) ?? []).map(({ path, html_url }) => (
    { id: path.split("/").slice(2).join("/"), path, html_url }
  ));
}

/** It is read from `contents`, because `raw` serves the default branch's file for an unknown ref. */
export async function workflowText(
  repo: Repo,
  { path }: WorkflowFile,
  ref?: string,
): Promise<string> {
  const { content } = await repo.get<{ content: string }>(contentsOf(path, ref), {
    missing: ref && `There is no branch or tag ${quoted(ref)} that has ${path}`,
  });
  return textOf(fromBase64(content));
}

/** A workflow's own name. One that has none, or is no YAML, is called as its file is. */
export async function workflowName(repo: Repo, file: WorkflowFile, ref?: string): Promise<string> {
  const text = await workflowText(repo, file, ref);
  try {
    const { name } = parseYaml(text) as { name?: unknown };
    return typeof name === "string" && name ? name : file.id;
  } catch {
    return file.id;
  }
}
