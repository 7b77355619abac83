import { type Repo, unknownName } from "../../core/mod.ts";
import { type Content, listFolder } from "../git/content.ts";
import {
  findTemplate,
  type IssueTemplate,
  readTemplates,
  TEMPLATE_FOLDERS,
} from "../items/template.ts";

async function templatesIn(repo: Repo, folder: string): Promise<Content[]> {
  const entries = (await listFolder(repo, folder)).filter(({ path }) =>
    /pull_request_template/i.test(path)
  );
  const files = entries.map((entry) =>
    entry.type === "dir" ? templatesIn(repo, entry.path) : [entry]
  );
  return (await Promise.all(files)).flat();
}

/** The PR templates and forms of the default branch. */
export async function pullTemplates(repo: Repo): Promise<IssueTemplate[]> {
  const files = await Promise.all(["", ...TEMPLATE_FOLDERS].map((one) => templatesIn(repo, one)));
  return await readTemplates(repo, files.flat());
}

export async function pickPullTemplate(repo: Repo, given: string): Promise<IssueTemplate> {
  const all = await pullTemplates(repo);
  const found = findTemplate(given, all);
  if (!found) throw unknownName("template", given, all.map(({ file_name }) => file_name));
  return found;
}
