import { body, type Param, required, single, type Spelling } from "../../core/mod.ts";
import { storedTitle } from "../items/change/title.ts";
import { dueFlag } from "../items/due.ts";

export function titleParam(help: string, spelling: Spelling = {}): Param<string | undefined> {
  return single(help, { type: "string" }, { label: "title", ...spelling }, storedTitle);
}

export const milestoneTarget = required(
  titleParam("Its title"),
  "Missing milestone title",
);

export const detailFlags = {
  description: { ...body("Description"), short: "d", aliases: ["body", "b"] },
  due: dueFlag("due-on", "deadline"),
};
