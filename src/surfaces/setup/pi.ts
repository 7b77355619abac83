import { command } from "../../core/mod.ts";
import lines from "./pi_extension.json" with { type: "json" };

export default command({
  summary: "Print the Pi extension, with where it goes",
  scope: "none",
  action: "read",

  examples: ["setup pi"],
  run: () => ({ verbatim: lines.join("\n"), about: { file: "~/.pi/agent/extensions/tea-axi.ts" } }),
});
