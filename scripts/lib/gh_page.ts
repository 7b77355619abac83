import { REFUSED_FLAGS } from "../../src/surfaces/gh/adapt.ts";
import { HABITS } from "../../src/surfaces/gh/habits/mod.ts";
import { SHAPES } from "../../src/surfaces/gh/json/mod.ts";
import { LACKING_COMMANDS } from "../../src/surfaces/gh/lacking.ts";
import { ROUTES } from "../../src/surfaces/gh/rest/api.ts";
import { ROOT } from "./shell.ts";

const MARK = "<!-- scripts/generate writes the rest of this page. -->";

const code = (text: string): string => `\`${text.replaceAll("|", "\\|")}\``;

const codes = (texts: readonly string[]): string => texts.map(code).join(", ");

function section(heading: string, columns: string[], rows: string[][]): string {
  const lines = [columns, columns.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`);
  return `\n### ${heading}\n\n<!-- deno-fmt-ignore -->\n${lines.join("\n")}\n`;
}

async function verbRows(): Promise<string[][]> {
  const tables = await Promise.all(Object.values(HABITS).map((load) => load()));
  return [...new Set(tables)].flatMap(({ default: habits }) => Object.entries(habits))
    .flatMap(([name, { differs }]) => differs ? [[code(name), differs]] : []);
}

async function keyRows(): Promise<string[][]> {
  const shapes = await Promise.all(
    Object.entries(SHAPES).map(async ([name, load]) => ({ name, shape: await load() })),
  );
  return shapes.flatMap(({ name, shape }) => {
    const lacking = Object.keys(shape).filter((key) => shape[key].lacking);
    return [...Map.groupBy(lacking, (key) => shape[key].lacking!)]
      .map(([why, keys]) => [code(name), codes(keys), why]);
  });
}

/** `docs/gh.md`, with its tables of differences made from the face's own declarations. */
export async function ghPage(): Promise<string> {
  const [prose] = (await Deno.readTextFile(`${ROOT}/docs/gh.md`)).split(MARK);
  const flags = REFUSED_FLAGS.map(([why, instead, spelt]) => [
    codes(spelt.split(" ").map((one) => `--${one.replace(/(\/\w)?=?$/, "")}`)),
    `${why}. ${instead}`,
  ]);
  const routes = Object.entries(ROUTES).filter(([, serve]) => typeof serve !== "string")
    .map(([route]) => route.split(" "))
    .map(([method, path, ...takes]) => [code(`${method} ${path}`), codes(takes)]);
  const refused = Object.entries(ROUTES)
    .flatMap(([route, why]) => typeof why === "string" ? [[code(route), why]] : []);
  const commands = Object.entries(LACKING_COMMANDS)
    .map(([names, [why]]) => [codes(names.split(" ")), why]);
  return `${prose}${MARK}\n${
    [
      section("Verbs", ["verb", "what differs"], await verbRows()),
      section("Commands that are refused", ["commands", "why"], commands),
      section("Flags that are refused", ["flags", "why"], flags),
      section("JSON keys that are not filled in", ["of", "keys", "why"], await keyRows()),
      section("REST routes that are served", ["route", "parameters"], routes),
      section("REST routes that are refused", ["route", "why"], refused),
    ].join("")
  }`;
}
