import { body, required, word } from "../../core/mod.ts";
import { dueFlag } from "../items/due.ts";

export const milestoneTarget = required(
  word("Its title", { label: "title" }),
  "Missing milestone title",
);

export const detailFlags = {
  description: { ...body("Description"), short: "d", aliases: ["body", "b"] },
  due: dueFlag("due-on", "deadline"),
};
