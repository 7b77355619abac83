import { fix, type Noun, unsupportedVerb } from "../../core/mod.ts";
import { NO_PROJECTS } from "../../domain/issues/unsupported.ts";

const project = unsupportedVerb(
  "project",
  `${NO_PROJECTS}: use milestones and labels`,
  fix(["milestone", "list"]),
);

export default {
  summary: "Not supported",
  unsupported: true,
  verbs: { "": () => Promise.resolve({ default: project }) },
} satisfies Noun;
