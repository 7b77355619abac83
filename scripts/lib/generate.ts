import { reference } from "../../src/surfaces/reference.ts";
import { skill } from "../../src/surfaces/skill.ts";
import { ghFlagTable } from "./gh_flags.ts";
import { ghPage } from "./gh_page.ts";
import { serversPage } from "./servers.ts";
import { ROOT } from "./shell.ts";

/** `setup pi` prints the extension, and Deno imports a file as text only behind an unstable flag. */
async function piExtension(): Promise<string> {
  const text = await Deno.readTextFile(`${ROOT}/extensions/tea-axi.ts`);
  return `${JSON.stringify(text.split("\n"), null, 2)}\n`;
}

/** How each generated file is made, by its path. */
export const GENERATED: Readonly<Record<string, () => Promise<string>>> = {
  "docs/commands.md": reference,
  "docs/gh.md": ghPage,
  "docs/servers.md": serversPage,
  "skills/tea-axi/SKILL.md": skill,
  "src/surfaces/gh/flags.json": ghFlagTable,
  "src/surfaces/setup/pi_extension.json": piExtension,
};

if (import.meta.main) {
  for (const [path, make] of Object.entries(GENERATED)) {
    await Deno.writeTextFile(`${ROOT}/${path}`, await make());
    console.log(path);
  }
}
