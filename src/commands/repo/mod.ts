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
  },
} satisfies Noun;
