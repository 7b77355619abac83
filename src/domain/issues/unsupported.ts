export const NO_TYPES = "Gitea has no issue types";
export const NO_PROJECTS = "Gitea's API has no projects";
