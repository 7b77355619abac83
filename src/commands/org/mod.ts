import type { Noun } from "../../core/mod.ts";

export default {
  summary: "Organisations",
  verbs: {
    list: () => import("./list.ts"),
    view: () => import("./view.ts"),
  },
} satisfies Noun;
