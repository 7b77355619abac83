import {
  at,
  AxiError,
  created,
  type Endpoint,
  findByName,
  hint,
  isMissing,
  note,
  quoted,
  type Repo,
  textOf,
  unknownName,
  updated,
  type Write,
} from "../core/mod.ts";
import { fromBase64 } from "./git/base64.ts";
import { plainText } from "./git/content.ts";
import { toBase64 } from "./git/content_writes.ts";
import { removal } from "./removal.ts";

/** A page in a wiki's list. */
export interface WikiEntry {
  title: string;
  /** Its name in a URL, already encoded. Only the server knows how a title is spelt there. */
  sub_url: string;
  html_url: string;
  last_commit: { author: { name: string; date: string } };
}

export interface WikiPage extends WikiEntry {
  content_base64: string;
}

function pageEndpoint({ sub_url }: WikiEntry): Endpoint {
  return `${at`wiki/page`}/${sub_url}` as Endpoint;
}

/** Every page, by file name. Gitea's total counts images too, and a wiki without pages is a 404. */
export function wikiEntries(repo: Repo): Promise<WikiEntry[]> {
  return repo.list<WikiEntry>(at`wiki/pages`)
    .then(({ items }) => items, (thrown) => isMissing(thrown) ? [] : Promise.reject(thrown));
}

/** The page with that title, or with that name in its URL. */
export async function findWikiEntry(repo: Repo, given: string): Promise<WikiEntry | undefined> {
  const all = await wikiEntries(repo);
  return findByName(given, all, ({ title }) => title) ??
    findByName(given, all, ({ sub_url }) => sub_url);
}

export async function pickWikiEntry(repo: Repo, given: string): Promise<WikiEntry> {
  const found = await findWikiEntry(repo, given);
  if (found) return found;
  const { help } = unknownName("page", given, (await wikiEntries(repo)).map(({ title }) => title));
  throw new AxiError("NOT_FOUND", `The wiki has no page ${quoted(given)}`, help);
}

/**
 * A listed page, with the name by which the API reaches it. A file that was pushed with Git may
 * have spaces or letters that Gitea would escape, and is then found only by its own name.
 */
export async function getWikiPage(repo: Repo, entry: WikiEntry): Promise<WikiPage> {
  const files = [entry.title, entry.title.replaceAll(" ", "-")].map((name) => at`${`${name}.md`}`);
  for (const sub_url of new Set([entry.sub_url, ...files])) {
    const page = await repo.find<WikiPage>(pageEndpoint({ ...entry, sub_url }));
    if (page) return { ...page, ...entry, sub_url };
  }
  const message = `The page ${quoted(entry.title)} has a file name that the API cannot reach`;
  throw new AxiError("NOT_SUPPORTED", message, [note("Clone the wiki with Git, and rename it")]);
}

export function wikiText({ content_base64 }: WikiPage): string {
  const bytes = fromBase64(content_base64);
  return plainText(bytes) ?? textOf(bytes);
}

/** Replaces `before`, or makes a page. An edit without the title would rename the page. */
export function writeWikiPage(
  repo: Repo,
  before: WikiEntry | undefined,
  { title, text, message }: { title: string; text: string; message: string | undefined },
): Write<WikiPage> {
  const content_base64 = toBase64(new TextEncoder().encode(text));
  const body = { title, content_base64, message };
  const endpoint = before ? pageEndpoint(before) : at`wiki/new`;
  return repo.write(before ? "PATCH" : "POST", endpoint, body, {
    what: `write the page ${quoted(title)}`,
    check: hint(["wiki", "view", title], "to check"),
    expects: before ? updated({ content_base64 }) : created({ title, content_base64 }),
  });
}

export function deleteWikiPage(repo: Repo, entry: WikiEntry): Write {
  const check = hint(["wiki", "list"], "to check");
  return removal(repo, pageEndpoint(entry), `delete the page ${quoted(entry.title)}`, check);
}
