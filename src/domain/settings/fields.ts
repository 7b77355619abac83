import { aka, CUT, field, type Fields, prose, time } from "../../core/mod.ts";
import type { Secret, Variable } from "../../gitea/actions/setting.ts";
import type { WikiEntry } from "../../gitea/wiki.ts";

export const secretFields = {
  name: field((secret) => secret.name),
  description: field((secret) => secret.description || null),
  created: time((secret) => secret.created_at),
} satisfies Fields<Secret>;

export const variableFields = {
  name: field((variable) => variable.name),
  value: aka(prose((variable) => variable.data, CUT.body), "data"),
  description: field((variable) => variable.description || null),
} satisfies Fields<Variable>;

export const wikiFields = {
  title: field((page) => page.title),
  author: field((page) => page.last_commit.author.name),
  updated: time((page) => page.last_commit.author.date),
  url: field((page) => page.html_url),
} satisfies Fields<WikiEntry>;
