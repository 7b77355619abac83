import { fix, type Noun, unsupportedVerb } from "../../core/mod.ts";

const project = unsupportedVerb(
  "project",
  "Gitea has no API for projects: use milestones and labels",
  fix(["milestone", "list"]),
);

export default {
  summary: "Not in Gitea",
  verbs: { "": () => Promise.resolve({ default: project }) },
} satisfies Noun;
