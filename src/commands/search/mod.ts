import { fix, note, type Noun, slot, unsupportedVerb } from "../../core/mod.ts";

const code = unsupportedVerb(
  "search code",
  "The server has no API for code search",
  fix(["repo", "clone", slot("owner/name")]),
  note("Then use git grep; repo file reads one file without a clone"),
);

export default {
  summary: "Search",
  verbs: {
    repos: () => import("./repos.ts"),
    issues: () => import("./issues.ts"),
    prs: () => import("./prs.ts"),
    commits: () => import("./commits.ts"),
    code: () => Promise.resolve({ default: code }),
  },
  aliases: { repo: "repos", issue: "issues", pr: "prs", pulls: "prs", commit: "commits" },
} satisfies Noun;
