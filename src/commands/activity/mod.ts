import type { Noun } from "../../core/mod.ts";

export default {
  summary: "What happened lately, an item a row",
  verbs: { "": () => import("./activity.ts") },
} satisfies Noun;
