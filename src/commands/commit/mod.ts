import type { Noun } from "../../core/mod.ts";

export default {
  summary: "Commits",
  verbs: {
    list: () => import("./list.ts"),
    view: () => import("./view.ts"),
    compare: () => import("./compare.ts"),
    checks: () => import("./checks.ts"),
    create: () => import("./create.ts"),
  },
} satisfies Noun;
