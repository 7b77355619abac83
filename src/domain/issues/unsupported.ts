export const NO_TYPES = "The server has no issue types";
export const NO_PROJECTS = "Projects can be reached only through `api`, on Gitea 28 and later";
