import { type Data, field, type Fields, type Row, row, yesNo } from "../../core/mod.ts";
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

/** gh-axi's answer, such as `edit: ok`, with the name. JSON and `-q` have the other fields too. */
export function labelData(label: Label, status: Data): Row {
  return row(labelFields, label, [], { also: { ...status, label: label.name } });
}
