import type { Noun } from "../../core/mod.ts";

export default {
  summary: "Branches",
  verbs: {
    list: () => import("./list.ts"),
    create: () => import("./create.ts"),
    delete: () => import("./delete.ts"),
  },
} satisfies Noun;
