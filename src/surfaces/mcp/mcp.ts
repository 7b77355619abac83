import {
  command,
  fix,
  invalid,
  isReadOnly,
  type Param,
  type Reading,
  toggle,
} from "../../core/mod.ts";

export const readOnlyFlag: Param<boolean> = toggle("Offer only reads");

export default command({
  summary: "Serve the commands as MCP tools on stdio; its global flags hold for every call",
  scope: "either",
  takes: { dryRun: true, full: false, page: false, json: false, format: false, jq: false },
  action: "read",
  flags: { readOnly: readOnlyFlag },
  examples: ["mcp", "mcp --repo owner/name --dry-run"],
  async run({ readOnly }, { host, program }): Promise<Reading> {
    const stdin = host.stdin();
    if (!stdin) {
      throw invalid("An agent host starts mcp, and talks to it on stdin", fix(["setup", "mcp"]));
    }
    // Help and completions load this file, and must not pay for the SDK.
    const { serve } = await import("./server.ts");
    await serve(stdin, host.print, program, readOnly || isReadOnly(host));
    return { verbatim: "" };
  },
});
