import { fix, note, type Noun, releaseName, unsupportedVerb } from "../../core/mod.ts";
import { CAPABILITIES } from "../../gitea/capabilities.ts";

const PROJECTS_SINCE = releaseName("gitea", CAPABILITIES.projects.gitea);

const project = unsupportedVerb(
  "project",
  "There are no verbs for projects: use milestones and labels",
  fix(["milestone", "list"]),
  note(`${PROJECTS_SINCE} and later have routes for them, which \`tea-axi api\` can call`),
);

export default {
  summary: "Not supported",
  verbs: { "": () => Promise.resolve({ default: project }) },
} satisfies Noun;
