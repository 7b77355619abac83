import type { Noun } from "../../core/mod.ts";

export default {
  summary: "The health of the login",
  verbs: {
    status: () => import("./status.ts"),
    token: () => import("./token.ts"),
    "setup-git": () => import("./setup_git.ts"),
  },
} satisfies Noun;
