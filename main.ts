import { run } from "./src/cli/mod.ts";
import { denoHost, exitWith, print } from "./src/tea/mod.ts";

// Not awaited: a module that is still being evaluated holds up the chunks that import from it.
exitWith(async (signal) => {
  const { code, stdout, bytes, stderr } = await run(Deno.args, denoHost(signal));
  print(bytes ?? stdout);
  print(stderr, "stderr");
  return code;
});
