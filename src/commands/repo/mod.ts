import type { Noun } from "../../core/mod.ts";

export default {
  summary: "Repositories",
  verbs: {
    list: () => import("./list.ts"),
    view: () => import("./view.ts"),
    default: () => import("./default.ts"),
    file: () => import("./file.ts"),
    branches: () => import("./branches.ts"),
    commits: () => import("./commits.ts"),
    create: () => import("./create.ts"),
    edit: () => import("./edit.ts"),
    fork: () => import("./fork.ts"),
    sync: () => import("./sync.ts"),
    clone: () => import("./clone.ts"),
    protect: () => import("./protect.ts"),
    "collaborator list": () => import("./collaborator_list.ts"),
    "collaborator add": () => import("./collaborator_add.ts"),
    "collaborator remove": () => import("./collaborator_remove.ts"),
    "deploy-key list": () => import("./deploy_key_list.ts"),
    "deploy-key add": () => import("./deploy_key_add.ts"),
    "deploy-key delete": () => import("./deploy_key_delete.ts"),
    archive: () => import("./archive.ts"),
    unarchive: () => import("./unarchive.ts"),
    rename: () => import("./rename.ts"),
    delete: () => import("./delete.ts"),
  },
} satisfies Noun;
