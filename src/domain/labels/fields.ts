import { field, type Fields, yesNo } from "../../core/mod.ts";
import { isOrgLabel, type Label } from "../../gitea/items/label.ts";

export const labelFields = {
  name: field((label) => label.name),
  color: field((label) => label.color),
  description: field((label) => label.description || null),
  exclusive: yesNo((label) => label.exclusive),
  archived: yesNo((label) => label.is_archived ?? false),
  org: yesNo(isOrgLabel),
  id: field((label) => label.id),
} satisfies Fields<Label>;
