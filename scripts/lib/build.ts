import { Buffer } from "node:buffer";
import { basename, dirname } from "node:path";
import { forDeno1, PERMISSIONS } from "./permissions.ts";
import { must, ROOT } from "./shell.ts";

export interface BuildOptions {
  output: string;
  /** A Deno 1.41 to compile with, as its own runtime, in place of one that is downloaded. */
  offlineDeno?: string;
  /** A target of `deno compile`. By default this machine. */
  target?: string;
}

const MAIN = `${ROOT}/main.ts`;

/** Bundles `entry` into `folder`, and gives the name of the file that starts it. */
export async function bundle(folder: string, entry = MAIN): Promise<string> {
  // Split, so that a call parses only the verb that it runs. Each chunk is named by a literal
  // `import()`, which is what makes `deno compile` embed it.
  const flags = ["--quiet", "--minify", "--code-splitting", "--outdir", folder];
  // A package's build for Node may call `require`, which a bundle on Deno 1.41 cannot.
  const platform = ["--platform=browser", "--external=node:*"];
  await must([Deno.execPath(), "bundle", ...flags, ...platform, entry], { cwd: ROOT });
  return `${basename(entry, ".ts")}.js`;
}

/**
 * Deno 1.41 reads and hashes all of an executable's code at each start, and half of ours is jq's
 * WebAssembly, as a Base64 literal. This puts it after the end of the runtime instead, where only a
 * call that runs jq reads it, and gives that runtime's path.
 */
async function runtimeWithJq(folder: string, deno: string): Promise<string> {
  const runtime = `${folder}/runtime`;
  const names = await Array.fromAsync(Deno.readDir(folder), ({ name }) => name);
  await Deno.writeFile(runtime, await Deno.readFile(deno));
  for (const path of names.map((name) => `${folder}/${name}`)) {
    const code = await Deno.readTextFile(path);
    const [decoding, base64] = /[\w$]+\("(AGFzbQ[^"]{9999,})"\)/.exec(code) ?? [];
    if (!decoding) continue;
    const [wasm, { size }] = [Buffer.from(base64, "base64"), await Deno.stat(runtime)];
    await Deno.writeFile(runtime, wasm, { append: true });
    // This path leads to a running server's executable even after an upgrade has replaced it.
    const reading = `(() => {
      const [file, wasm] = [Deno.openSync("/proc/self/exe"), new Uint8Array(${wasm.length})];
      file.seekSync(${size}, Deno.SeekMode.Start);
      file.readSync(wasm);
      file.close();
      return wasm;
    })()`;
    await Deno.writeTextFile(path, code.replace(decoding, reading));
  }
  return runtime;
}

/** Compiles `entry` into one executable with tea-axi's permissions, and gives its path. */
export async function build(
  { output, offlineDeno, target }: BuildOptions,
  entry = MAIN,
): Promise<string> {
  const isWindows = (target || Deno.build.target).includes("windows");
  const path = isWindows ? output.replace(/(\.exe)?$/, ".exe") : output;
  const folder = await Deno.makeTempDir({ prefix: "tea-axi-bundle-" });
  try {
    const main = await bundle(folder, entry);
    const runtime = offlineDeno && Deno.build.os === "linux"
      ? await runtimeWithJq(folder, offlineDeno)
      : offlineDeno;
    await Deno.mkdir(dirname(path), { recursive: true });
    await must([
      ...[offlineDeno || Deno.execPath(), "compile"],
      ...["--quiet", "--no-config", "--no-check", "--no-prompt"],
      ...offlineDeno ? PERMISSIONS.map(forDeno1) : PERMISSIONS,
      // 1.41 keeps no compiled code between runs, and most of ours runs once.
      // Deno 2 would load it from a shared temporary file, whoever owns that.
      offlineDeno ? "--v8-flags=--no-ignition-reo,--wasm-lazy-validation" : "--no-code-cache",
      ...target ? ["--target", target] : [],
      ...["--output", path, main],
    ], { cwd: folder, env: runtime ? { DENORT_BIN: runtime } : {} });
    return path;
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

function explain({ message }: Error, target: string): string {
  const said = message.replace(/^.* exited with \d+:\n/, "").trim();
  const cause = /Setting up base binary\.\s+\d+: (.*)/.exec(said)?.[1];
  if (!cause) return said;
  const wayOut = target
    ? "--target needs that download; --offline builds for this machine without it."
    : "Add --offline to compile with conda-forge's Deno 1.41, which needs no such download.";
  return `Deno could not download the runtime that it compiles with: ${cause}\n${wayOut}`;
}

if (import.meta.main) {
  const [output, offlineDeno, target] = Deno.args;
  try {
    console.log(await build({ output, offlineDeno, target }));
  } catch (thrown) {
    console.error(explain(thrown as Error, target));
    Deno.exit(1);
  }
}
