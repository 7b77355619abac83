import { at, type Repo, textOf } from "../core/mod.ts";
import type { Content } from "./content.ts";

type Entry = Pick<Content, "path" | "type">;

async function templatesIn(repo: Repo, folder: string): Promise<string[]> {
  const found = await repo.find<Entry[] | Entry>(
    folder ? at`contents/${folder.split("/")}` : at`contents`,
  );
  const entries = [found ?? []].flat().filter(({ path }) => /pull_request_template/i.test(path));
  const paths = entries.map(({ path, type }) => type === "dir" ? templatesIn(repo, path) : [path]);
  return (await Promise.all(paths)).flat().filter((path) => !/\.ya?ml$/i.test(path));
}

/** The paths of the default branch's Markdown templates for PRs. */
export async function listPullTemplates(repo: Repo): Promise<string[]> {
  const folders = ["", ".forgejo", ".gitea", ".github", "docs"];
  return (await Promise.all(folders.map((folder) => templatesIn(repo, folder)))).flat();
}

/** A template's text, without its front matter. */
export async function pullTemplateText(repo: Repo, path: string): Promise<string> {
  // Without a ref, Gitea would take the folder `docs` for a branch of that name.
  const text = textOf((await repo.raw(at`raw/${path.split("/")}?ref=HEAD`)).body);
  return text.replace(/^---\r?\n(?=\w+:)[^]*?\n---[^\S\n]*(\n\s*|$)/, "");
}
