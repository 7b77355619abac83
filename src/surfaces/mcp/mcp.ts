import {
  command,
  fix,
  globalFlags,
  invalid,
  type Reading,
  unsupportedFlag,
} from "../../core/mod.ts";

const ONLY_THESE = "The server takes only --repo and --login";

export const serverFlags = {
  repo: { ...globalFlags.repo, help: "For calls that name none" },
  login: { ...globalFlags.login, help: "For calls that name none" },
  hostname: unsupportedFlag(globalFlags.hostname, ONLY_THESE, "Use --login"),
  remote: unsupportedFlag(globalFlags.remote, ONLY_THESE, "Use --repo"),
};

export default command({
  summary: "Serve the commands as MCP tools on stdio",
  scope: "either",
  action: "read",
  flags: serverFlags,
  examples: ["mcp", "mcp --repo owner/name"],
  async run(defaults, { host, program }): Promise<Reading> {
    const stdin = host.stdin();
    if (!stdin) {
      throw invalid("An agent host starts mcp, and talks to it on stdin", fix(["setup", "mcp"]));
    }
    // Help and completions load this file, and must not pay for the SDK.
    const { serve } = await import("./server.ts");
    await serve(stdin, host, program, defaults);
    return { verbatim: "" };
  },
});
