import { type Api, type Data, type Fields, type Row, row } from "../../core/mod.ts";
import { asHidden, homeOfItem, type Item, kindOf } from "../../gitea/items/item_list.ts";
import { issueFields } from "../issues/fields.ts";
import { pullFields } from "../pulls/fields.ts";

/** A row of an issue or a PR, from its own table. */
export function itemRow(api: Api, item: Item, picks: readonly string[], also?: Data): Row {
  const table = (kindOf(item) === "pr" ? pullFields : issueFields) as Fields<Item>;
  return row(table, item, picks, { repo: homeOfItem(api, item), also, explain: asHidden(item) });
}
