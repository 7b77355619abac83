import { nouns } from "../commands/mod.ts";
import { PROGRAM } from "../core/mod.ts";
import { loadGroups } from "./catalog.ts";

/** The jobs that other forge tools need several calls for. A test holds each line to the parser. */
const JOBS: readonly (readonly [job: string, line: string])[] = [
  ["What waits for me", "status"],
  ["Can it merge, and if not, why", "pr view 42"],
  ["Review feedback to address", "pr view 42 --unresolved"],
  ["Why CI fails", "pr checks 42 --log-failed"],
  ["Wait for CI, then merge", "pr merge 42 --watch --squash --delete-branch"],
  ["Open a PR for this branch", "pr create --fill"],
  ["Review with line comments", `pr review 42 --request-changes --inline "src/a.ts:10:Off by one"`],
  ["Open PRs with their CI", "pr list --fields checks"],
  ["Read issues with the latest replies", "issue view 7 9 --last 3"],
  ["Find untriaged issues", "issue list --no-label --since 7d"],
  ["Triage several", `issue edit 7 9 --add-label bug --add-assignee @me --comment "On it"`],
  ["Only a count", "issue list --label bug --limit 0"],
  ["One value", "pr view 42 -q .merged"],
  ["A file, without a clone", "repo file README.md --ref main"],
  ["Release", "release create v1.2.0 app.zip --generate-notes"],
];

const EVERYWHERE = "~/.agents/skills/tea-axi/SKILL.md (Claude Code: ~/.claude/skills/)";

/** The text of SKILL.md. `file` is where it says that it goes. */
export async function skill(file: string = EVERYWHERE): Promise<string> {
  const commands = (await loadGroups(nouns)).flatMap(({ name, verbs }) => {
    const real = verbs.filter(({ command }) => !command.unsupported);
    const words = new Set(real.flatMap(({ words }) => words[1] ?? []));
    return name && real.length
      ? `- ${[name, [...words].join(" ")].filter(Boolean).join(": ")}`
      : [];
  });
  return `---
# Save as ${file}
name: ${PROGRAM}
description: Work with Gitea issues, pull requests, reviews, CI runs, releases and repositories. Use instead of gh, tea or curl when the remote is a Gitea server.
---

# ${PROGRAM}

gh's commands and flags, for Gitea. Most jobs are one call:

\`\`\`sh
${JOBS.map(([job, line]) => `${PROGRAM} ${line} # ${job}`).join("\n")}
\`\`\`

- The repository is the checkout's, or \`-r owner/name\`. A URL works as a number. Without a number, \`pr\` takes this branch's.
- \`-l\` is \`--login\`, never a label.
- \`--only a,b\` prints just those fields, \`--page 2\` the next part, \`--full\` everything, \`--json\` typed data.
- Pipe long text to \`--body-file -\`. \`--dry-run\` shows a write unsent.
- Exit 0 means that it is so on the server: no need to check. On an error, run its \`fix:\` line. After \`OUTCOME_UNKNOWN\`, check before you retry.

Commands (\`${PROGRAM} <command> --help\` lists the flags):

${commands.join("\n")}
`;
}
