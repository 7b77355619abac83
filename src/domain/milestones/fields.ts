import { aka, CUT, field, type Fields, prose, time } from "../../core/mod.ts";
import type { Milestone } from "../../gitea/items/milestone.ts";
import { dueField } from "../items/due.ts";

export const milestoneFields = {
  title: aka(field((milestone) => milestone.title), "name"),
  state: field((milestone) => milestone.state),
  open_issues: aka(field((milestone) => milestone.open_issues), "open"),
  closed_issues: aka(field((milestone) => milestone.closed_issues), "closed"),
  due: dueField((milestone) => milestone.due_on),
  description: aka(prose((milestone) => milestone.description, CUT.body), "body"),
  id: aka(field((milestone) => milestone.id), "number"),
  created: time((milestone) => milestone.created_at),
  updated_at: time((milestone) => milestone.updated_at),
  closed_at: time((milestone) => milestone.closed_at),
} satisfies Fields<Milestone>;

export const MILESTONE_COLUMNS = ["title", "state", "open_issues", "closed_issues", "due"] as const;
