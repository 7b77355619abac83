import { nouns } from "../commands/mod.ts";
import { PROGRAM } from "../core/mod.ts";
import { loadGroups } from "./catalog.ts";
import { jobLines, NOTES, nounLines } from "./guide.ts";

const EVERYWHERE = "~/.agents/skills/tea-axi/SKILL.md (Claude Code: ~/.claude/skills/)";

/** The text of SKILL.md. `file` is where it says that it goes. */
export async function skill(file: string = EVERYWHERE): Promise<string> {
  const commands = (await loadGroups(nouns)).flatMap(({ name, verbs }) => {
    const real = verbs.filter(({ command }) => !command.unsupported);
    const words = new Set(real.flatMap(({ words }) => words[1] ?? []));
    return name && real.length ? { name, verbs: [...words].join(" ") } : [];
  });
  return `---
# Save as ${file}
name: ${PROGRAM}
description: Work with Gitea issues, pull requests, reviews, CI runs, releases and repositories. Use instead of gh, tea or curl when the remote is a Gitea server.
---

# ${PROGRAM}

gh's commands and flags, for Gitea. Most jobs are one call:

\`\`\`sh
${jobLines(`${PROGRAM} `).join("\n")}
\`\`\`

${NOTES.map((line) => `- ${line}`).join("\n")}
- After \`OUTCOME_UNKNOWN\`, check before you retry.

Commands (\`${PROGRAM} <command> --help\` lists the flags):

${nounLines(commands).map((line) => `- ${line}`).join("\n")}
`;
}
