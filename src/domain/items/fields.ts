import { aka, CUT, field, type Fields, joined, prose, time, yesNo } from "../../core/mod.ts";
import { labelNames, loginsOf } from "../../gitea/items/item.ts";
import { homeName, type Item } from "../../gitea/items/item_list.ts";
import { stateOf } from "../../gitea/pulls/pull.ts";
import { dueField } from "./due.ts";

/** The fields that issues and PRs have alike. Every reply that holds an item has them. */
export const itemFields = {
  number: field((item) => item.number),
  title: field((item) => item.title),
  state: field(stateOf),
  author: aka(field((item: Item) => item.user.login), "user"),
  repo: aka(field(homeName), "repository"),
  created: time((item) => item.created_at),
  updated_at: time((item) => item.updated_at),
  closed: yesNo((item) => item.state === "closed"),
  closed_at: time((item) => item.closed_at),
  labels: aka(field((item: Item) => joined(labelNames(item))), "label"),
  assignees: aka(field((item: Item) => joined(loginsOf(item))), "assignee"),
  milestone: field((item) => item.milestone?.title),
  due: dueField((item) => item.due_date),
  locked: aka(field((item: Item) => item.is_locked), "is_locked"),
  pinned: aka(field((item: Item) => item.pin_order > 0), "is_pinned"),
  url: aka(field((item: Item) => item.html_url), "html_url"),
  body: aka(prose((item: Item) => item.body, CUT.body), "description"),
} satisfies Fields<Item>;
