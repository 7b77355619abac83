import type { Noun } from "../../core/mod.ts";

export default {
  summary: "Webhooks",
  verbs: {
    list: () => import("./list.ts"),
    create: () => import("./create.ts"),
    delete: () => import("./delete.ts"),
  },
} satisfies Noun;
