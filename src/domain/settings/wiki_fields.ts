import { field, type Fields, time } from "../../core/mod.ts";
import type { WikiEntry } from "../../gitea/wiki.ts";

export const wikiFields = {
  title: field((page) => page.title),
  author: field((page) => page.last_commit.author.name),
  updated: time((page) => page.last_commit.author.date),
  url: field((page) => page.html_url),
} satisfies Fields<WikiEntry>;
