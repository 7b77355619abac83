import { run } from "./src/cli/mod.ts";
import { isRecord } from "./src/core/mod.ts";
import { denoHost, exitWith, print } from "./src/tea/mod.ts";

// Not awaited: a module that is still being evaluated holds up the chunks that import from it.
exitWith(async (signal) => {
  const { code, stdout, bytes, stderr, data } = await run(Deno.args, denoHost(signal));
  print(bytes ?? stdout);
  print(stderr, "stderr");
  // A pipe into grep would hide that the answer is cut, and pass a miss off as "not there".
  const cut = isRecord(data) && typeof data.truncated === "string" &&
    /^page \d+ of \d+/.exec(data.truncated);
  if (cut) print(`only ${cut[0]}: --full gives all\n`, "stderr");
  return code;
});
