import { type Param, required, word } from "../../core/mod.ts";

export const workflowTarget: Param<string> = required(
  word("File name or name", { label: "workflow" }),
);
