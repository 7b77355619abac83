import { command, fromHome, type Reading } from "../../core/mod.ts";
import { skill } from "../skill.ts";
import { type Agent, agentFlag, type Folders, foldersOf } from "./agents.ts";

const SKILLS: Record<Agent, (folders: Folders) => string> = {
  claude: ({ home }) => `${home}/.claude/skills`,
  codex: ({ home }) => `${home}/.agents/skills`,
  opencode: ({ config }) => `${config}/opencode/skills`,
};

export default command({
  summary: "Print the skill, with where it goes",
  scope: "none",
  action: "read",
  flags: { agent: agentFlag() },
  examples: ["setup skill", "setup skill --agent claude -q .file"],
  async run({ agent }, context): Promise<Reading> {
    const folder = SKILLS[agent ?? "codex"](foldersOf(context));
    const file = fromHome(context.host, `${folder}/tea-axi/SKILL.md`);
    return { verbatim: await skill(agent && file), about: { file } };
  },
});
