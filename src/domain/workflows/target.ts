import { type Param, refFlag, required, word } from "../../core/mod.ts";

/** It keeps a full name, which tells a tag from a branch. */
export const workflowRef: Param<string | undefined> = {
  ...refFlag("Branch or tag"),
  ref: "branch",
};

export const workflowTarget: Param<string> = required(
  word("File name or name", { label: "workflow" }),
);
