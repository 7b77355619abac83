import { parseServerVersion, releaseName, type ServerKind } from "../../src/core/mod.ts";
import {
  CAPABILITIES,
  type Capability,
  type CapabilityEntry,
  supports,
} from "../../src/gitea/capabilities.ts";
import { loadGroups, type Verb } from "../../src/surfaces/catalog.ts";
import { nouns } from "../../src/surfaces/registry.ts";

/** The servers on which every verb's scenario runs, by the version that each reports. */
export const SERVERS = {
  real: parseServerVersion("1.25.5"),
  gitea: parseServerVersion("1.27.0"),
  forgejo: parseServerVersion("16.0.1+gitea-1.22.0"),
};

/** The verbs that a server cannot serve at all without a capability. */
export const VERB_NEEDS: Readonly<Record<string, Capability>> = {
  "issue lock": "lockIssue",
  "issue unlock": "lockIssue",
  "pr lock": "lockIssue",
  "pr unlock": "lockIssue",
  "run rerun": "rerun",
  "run cancel": "cancelRun",
  "run delete": "deleteRun",
  "run download": "artifacts",
  "workflow enable": "switchWorkflow",
  "workflow disable": "switchWorkflow",
};

/** A Markdown table, padded as `deno fmt` pads it. */
function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = head.map((_, at) => Math.max(...[head, ...rows].map((row) => row[at].length)));
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(" | ")} |`;
  return [head, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

function verbRow({ words, command }: Verb): string[] {
  const need = VERB_NEEDS[words.join(" ")];
  const cells = Object.values(SERVERS).map((server) => {
    if (command.unsupported || (need && !supports(server, need))) return "not supported";
    return server === SERVERS.real ? "run" : "run on a stand-in";
  });
  return [`\`${words.join(" ") || "tea-axi"}\``, ...cells];
}

function capabilityRow(entry: CapabilityEntry): string[] {
  const since = (kind: ServerKind): string =>
    entry[kind] ? releaseName(kind, entry[kind]).split(" ")[1] : "no";
  return [entry.to, since("gitea"), since("forgejo")];
}

/** The text of `docs/servers.md`. */
export async function serversPage(): Promise<string> {
  const verbs = (await loadGroups(nouns)).flatMap(({ verbs }) => verbs)
    .filter(({ command }) => command.scope !== "none" || command.unsupported);
  const names = Object.values(SERVERS).map(({ kind, release }) => releaseName(kind, release!));
  return `# Servers

<!-- Written by scripts/generate. -->

What works on which server, and how that is known. [promises.md](promises.md#versions) says how other versions are treated.

## Verbs

- **run**: a test calls the verb on a real Gitea, through a real tea.
- **run on a stand-in**: the same test goes through [a proxy](../tests/stand_ins) before that Gitea, which speaks the other server's routes and replies. It was written from that server's source, and both requests and replies are held to its swagger. The server itself has not been run.
- **not supported**: the verb answers \`NOT_SUPPORTED\`, and changes nothing.

Verbs that ask no server are left out.

${table(["verb", ...names], verbs.map(verbRow))}

## What each server can do

The first release that can, as far back as Gitea 1.25 and Forgejo 15. Where a server cannot, tea-axi works around it or says so.

${table(["the API can", "Gitea", "Forgejo"], Object.values(CAPABILITIES).map(capabilityRow))}
`;
}
