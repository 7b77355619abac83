import assert from "node:assert/strict";
import type { Scenarios } from "../support/scenario.ts";

/** A verb that prints a text of its own, and asks nothing of the server. */
function prints(argv, pattern) {
  return () => ({
    argv,
    requests: 0,
    needs: [],
    check: ({ stdout }) => assert.match(stdout, pattern),
  });
}

export default {
  "setup hooks": () => ({
    argv: "setup hooks --agent claude",
    requests: 0,
    needs: [],
    check({ data: { hooks } }) {
      assert.equal(hooks.file, "~/.claude/settings.json");
      assert.equal(
        JSON.parse(hooks.snippet).hooks.SessionStart[0].hooks[0].command,
        "tea-axi hook",
      );
    },
  }),
  "setup mcp": () => ({
    argv: "setup mcp --agent claude",
    requests: 0,
    needs: [],
    check: ({ data }) =>
      assert.deepEqual(JSON.parse(data.mcp.snippet).mcpServers["tea-axi"].args, ["mcp"]),
  }),
  "setup skill": prints("setup skill", /^---\n# Save as .*\nname: tea-axi\n/),
  "setup gh": prints("setup gh", /^#!\/bin\/sh\n[^]*\nexec tea-axi gh "\$@"\n$/),
  "setup pi": prints("setup pi", /pi\.registerTool\(/),
  "completion bash": prints("completion bash", /^complete .* tea-axi$/m),
  "completion zsh": prints("completion zsh", /^#compdef tea-axi\n/),
  "completion fish": prints("completion fish", /^complete -c tea-axi -f$/m),
  mcp: () => ({
    argv: "mcp",
    options: { stdin: "" },
    requests: 0,
    needs: [],
    check: ({ stdout }) => assert.equal(stdout, ""),
  }),
  async hook(project) {
    await project.issue({ title: "One" });
    await project.init();
    return {
      // A loaded machine may need longer than the hook would wait.
      argv: "hook --timeout 30",
      requests: 2,
      needs: [["GET issues?state=open&type=issues&limit=3", "GET pulls?state=open&limit=3"]],
      check({ data: { gitea } }) {
        assert.deepEqual([gitea.repo, gitea.issues[0].title], [project.fullName, "One"]);
      },
    };
  },
} satisfies Scenarios;
