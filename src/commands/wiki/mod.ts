import type { Noun } from "../../core/mod.ts";

export default {
  summary: "Wiki pages",
  verbs: {
    list: () => import("./list.ts"),
    view: () => import("./view.ts"),
    set: () => import("./set.ts"),
    delete: () => import("./delete.ts"),
  },
} satisfies Noun;
