import type { Noun } from "../../core/mod.ts";

export default {
  summary: "Print what an agent host needs",
  verbs: {
    hooks: () => import("./hooks.ts"),
    skill: () => import("./skill.ts"),
    mcp: () => import("./mcp.ts"),
    pi: () => import("./pi.ts"),
    gh: () => import("./gh.ts"),
  },
  aliases: { hook: "hooks", skills: "skill" },
} satisfies Noun;
