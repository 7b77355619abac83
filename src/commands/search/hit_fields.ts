import { aka, CUT, field, type Fields, joined, prose, time, yesNo } from "../../core/mod.ts";
import type { Issue } from "../../gitea/issue.ts";
import { labelNames } from "../../gitea/item.ts";

export const stateOf = (hit: Issue): string => hit.pull_request?.merged ? "merged" : hit.state;

export const hitFields = {
  number: field((hit) => hit.number),
  title: field((hit) => hit.title),
  state: field(stateOf),
  author: field((hit) => hit.user.login),
  repo: aka(field((hit: Issue) => hit.repository.full_name), "repository"),
  labels: field((hit) => joined(labelNames(hit))),
  assignees: field((hit) => joined(hit.assignees?.map(({ login }) => login) ?? [])),
  milestone: field((hit) => hit.milestone?.title),
  comments: aka(field((hit: Issue) => hit.comments), "commentsCount", "comment_count"),
  draft: aka(yesNo((hit: Issue) => hit.pull_request?.draft ?? false), "isDraft"),
  created: time((hit) => hit.created_at),
  updated: time((hit) => hit.updated_at),
  closed: time((hit) => hit.closed_at),
  url: field((hit) => hit.html_url),
  body: prose((hit) => hit.body, CUT.body),
} satisfies Fields<Issue>;
