import { fix, type Hint, hint, own, slot } from "../../core/mod.ts";

// gh's commands and help topics that have no counterpart here.

type Lack = readonly [why: string, ...instead: Hint[]];

const api = (path: string, why: string): Hint => hint(["gh", "api", path], why);

/** Each key is a command with its other names. */
export const LACKING_COMMANDS: Readonly<Record<string, Lack>> = {
  "ruleset rs": [
    "The server has a protection rule for a branch in place of rulesets",
    api("repos/{owner}/{repo}/rulesets", "for those rules in the form of rulesets"),
    hint(["repo", "protect", slot("branch")], "for a branch's rule"),
  ],
  cache: [
    "On this server each runner keeps its own cache, which has no API. To start afresh, change the cache's key in the workflow",
  ],
  browse: [
    "tea-axi opens no browser",
    hint(["gh", "repo", "view", "--web"], "for the page's address, as from any other view"),
  ],
  discussion: ["The server has no discussions: use issues", fix(["gh", "issue", "list"])],
  "codespace cs": [
    "The server has no codespaces: work in a clone",
    fix(["gh", "repo", "clone", slot("owner/name")]),
  ],
  "copilot agent-task agent-tasks agent agents": [
    "The server has no Copilot and runs no agents: describe the task in an issue",
    fix(["gh", "issue", "create", "--title", slot("title"), "--body", slot("text")]),
  ],
  "attestation at": ["The server keeps no attestations. Check the file against its checksum"],
  "ssh-key": ["tea-axi has no verbs for an account's SSH keys", api("user/keys", "to list them")],
  "gpg-key": [
    "tea-axi has no verbs for an account's GPG keys",
    api("user/gpg_keys", "to list them"),
  ],
  "skill skills": [
    "tea-axi installs no skills",
    hint(["setup", "skill"], "for the text of its own"),
  ],
  "alias config extension extensions ext preview licenses completion": [
    "This is about the program gh itself, which tea-axi only stands in for. Use the real gh",
  ],
  "accessibility a11y actions environment exit-codes formatting mintty reference telemetry": [
    "tea-axi lacks gh's help topics. Use the real gh",
    hint(["gh", "--help"], "for the commands here"),
  ],
};

/** Why there is no such command, and the nearest way. */
export function lackOf(word: string): Lack | undefined {
  const names = Object.keys(LACKING_COMMANDS).find((key) => key.split(" ").includes(word));
  return own(LACKING_COMMANDS, names ?? "");
}
