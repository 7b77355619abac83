import {
  at,
  baseName,
  findByName,
  isList,
  type Repo,
  sameName,
  splitNames,
  textOf,
  unknownName,
} from "../../core/mod.ts";
import { bytesEndpoint, type Content, getContent } from "../git/content.ts";
import { splitFrontMatter, yamlRecord } from "./markdown.ts";

/** A field of a form, or one of its boxes. It may be for the page's form alone. */
interface FormPart {
  type?: string;
  visible?: string[] | null;
}

interface FormBox extends FormPart {
  label: string;
}

interface FormField extends FormPart {
  attributes: {
    label?: string;
    value?: string;
    options?: (string | FormBox)[];
  } | null;
}

/** A Markdown template, or a form, which has `body` in place of `content`. */
export interface IssueTemplate {
  name: string;
  about?: string;
  file_name: string;
  content: string;
  body: FormField[] | null;
  /** What a title starts with. */
  title: string;
  labels: string[] | null;
  /** Forgejo has none. */
  assignees?: string[] | null;
}

/** The folders in which Gitea's and Forgejo's pages look for a lone template, besides the root. */
export const TEMPLATE_FOLDERS = [".forgejo", ".gitea", ".github", "docs"];
const LONE_FILE = /^(ISSUE_TEMPLATE|issue_template)\.(md|ya?ml)$/;

/** A template from its file. Like Gitea, this passes over a form that is not valid. */
function parseTemplate(file_name: string, text: string): IssueTemplate[] {
  const isForm = /\.ya?ml$/i.test(file_name);
  const { front, rest } = splitFrontMatter(text);
  const about = isForm ? yamlRecord(text) : front;
  const body = isForm && isList(about?.body) ? about.body as FormField[] : null;
  if (isForm && !body) return [];
  const name = String(about?.name || baseName(file_name));
  const [labels, assignees] = [about?.labels, about?.assignees].map((names) =>
    isList(names) ? names.map(String) : splitNames([String(names ?? "")])
  );
  // To YAML, the usual `title: [BUG]` is a list.
  const title = isList(about?.title) ? `[${about.title.join(", ")}]` : String(about?.title ?? "");
  return [{ name, file_name, body, content: rest, title, labels, assignees }];
}

export async function readTemplates(repo: Repo, files: Content[]): Promise<IssueTemplate[]> {
  const texts = await Promise.all(files.map((file) => repo.raw(bytesEndpoint(file, undefined))));
  return files.flatMap(({ path }, index) => parseTemplate(path, textOf(texts[index].body)));
}

/** The templates that stand alone, such as `.gitea/issue_template.md`. The API's list omits them. */
async function loneTemplates(repo: Repo): Promise<IssueTemplate[]> {
  const entries = async (...folder: string[]): Promise<Content[]> =>
    [(await getContent(repo, folder, undefined)).found].flat();
  const root = await entries();
  const folders = root.filter(({ name, type }) =>
    type === "dir" && TEMPLATE_FOLDERS.includes(name)
  );
  const files = [root, ...await Promise.all(folders.map(({ name }) => entries(name)))].flat()
    .filter(({ name, type }) => type === "file" && LONE_FILE.test(name));
  return await readTemplates(repo, files);
}

/** Whether it stands alone, and not among the templates of a folder. */
function isLone({ file_name }: IssueTemplate): boolean {
  const [whole, folder] = /^(?:(.+)\/)?(?:issue|pull_request)_template\.(?:md|ya?ml)$/i
    .exec(file_name) ?? [];
  return Boolean(whole) && (!folder || TEMPLATE_FOLDERS.includes(folder));
}

/**
 * The template of that name, or of that file with or without its folder and extension. `default`
 * is the lone one, with which Gitea's page starts a new issue or PR.
 */
export function findTemplate(
  given: string,
  all: readonly IssueTemplate[],
): IssueTemplate | undefined {
  const stem = (path: string): string => baseName(path).replace(/\.(md|ya?ml)$/i, "");
  return findByName(given, all, ({ name }) => name) ??
    findByName(given, all, ({ file_name }) => file_name) ??
    findByName(baseName(given), all, ({ file_name }) => baseName(file_name)) ??
    findByName(given, all, ({ file_name }) => stem(file_name)) ??
    (sameName(given, "default") ? all.find(isLone) : undefined);
}

/** The templates that the server lists, which are those of a folder. */
export async function listedTemplates(repo: Repo): Promise<IssueTemplate[]> {
  // Gitea leaves front matter that it cannot read, such as one with CRLF, in the text.
  return (await repo.whole<IssueTemplate>(at`issue_templates`)).flatMap((one) =>
    /^\ufeff?---/.test(one.content) && one.name === baseName(one.file_name)
      ? parseTemplate(one.file_name, one.content.replace(/^\ufeff/, ""))
      : one
  );
}

export async function pickTemplate(repo: Repo, given: string): Promise<IssueTemplate> {
  const listed = await listedTemplates(repo);
  const lone = findTemplate(given, listed) ? [] : await loneTemplates(repo);
  const all = [...listed, ...lone];
  const found = findTemplate(given, all);
  if (!found) throw unknownName("template", given, all.map(({ name }) => name));
  return found;
}

function isInBody({ type, visible }: FormPart): boolean {
  return visible?.includes("content") ?? type !== "markdown";
}

function section({ type, attributes }: FormField): string {
  const { label, value = "", options = [] } = attributes ?? {};
  const boxes = options.map((option): FormBox =>
    typeof option === "string" ? { label: option } : option
  )
    .filter(isInBody).map((box) => `- [ ] ${box.label}`);
  const text = type === "checkboxes" ? boxes.join("\n") : String(value).trimEnd();
  return [label && `### ${label}`, text].filter(Boolean).join("\n\n");
}

/** A template as an issue's body. A form gives a heading for each field, over its default. */
export function templateBody({ content, body }: IssueTemplate): string {
  return body?.filter(isInBody).map(section).join("\n\n") ?? content;
}
