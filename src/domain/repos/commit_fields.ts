import {
  aka,
  CUT,
  date,
  field,
  type Fields,
  joined,
  prose,
  refFlag,
  type Row,
  row,
  text,
  time,
} from "../../core/mod.ts";
import { subjectOf } from "../../git/message.ts";
import { shortSha } from "../../git/object.ts";
import type { Commit } from "../../gitea/git/commit.ts";

export const commitFields = {
  sha: aka(field((one: Commit) => one.sha, shortSha), "id"),
  subject: aka(field((one: Commit) => subjectOf(one.commit.message)), "title"),
  author: field((one) => one.author?.login || one.commit.author.name),
  email: field((one) => one.commit.author.email),
  date: aka(time((one: Commit) => one.commit.committer.date), "created"),
  authored: time((one: Commit) => one.commit.author.date),
  message: aka(prose((one: Commit) => one.commit.message.trimEnd(), CUT.body), "body"),
  parents: field((one) => joined(one.parents?.map(({ sha }) => sha) ?? [])),
  url: field((one) => one.html_url),
} satisfies Fields<Commit>;

/** A commit in a list. */
export function commitRow(commit: Commit): Row {
  return row(commitFields, commit, ["sha", "subject", "author", "date"]);
}

export const historyFlags = {
  ref: refFlag("Branch, tag or sha", { aliases: ["branch", "sha"] }),
  path: text("Only commits that touch this path", { label: "path" }),
  since: date("Committed since", "past"),
  until: date("Committed until, that day included", "until"),
};
