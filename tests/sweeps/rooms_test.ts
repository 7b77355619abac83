import assert from "node:assert/strict";
import { must, ROOT } from "../../scripts/lib/shell.ts";

const MAY_IMPORT = {
  core: [],
  git: ["core"],
  logs: ["core"],
  gitea: ["core", "git"],
  domain: ["core", "git", "logs", "gitea"],
  commands: ["core", "git", "logs", "gitea", "domain"],
  tea: ["core"],
  render: ["core"],
  surfaces: ["core", "commands"],
  cli: ["core", "git", "domain", "commands", "tea", "render", "surfaces"],
  "main.ts": ["core", "cli", "tea", "surfaces"],
};

const local = (url) => decodeURIComponent(url ?? "").replace(`file://${ROOT}/`, "");
const roomOf = (path) => path === "main.ts" ? path : /^src\/(\w+)\//.exec(path)?.[1];
const nounOf = (path) => /^src\/commands\/(\w+)\//.exec(path)?.[1];

const { modules } = JSON.parse(
  await must([Deno.execPath(), "info", "--json", "main.ts"], { cwd: ROOT }),
);
const sources = modules.filter(({ specifier }) => roomOf(local(specifier)));

Deno.test("each room imports only what docs/architecture.md allows", () => {
  const breaches = sources.flatMap(({ specifier, dependencies = [] }) => {
    const from = local(specifier);
    return dependencies.map(({ code, type }) => local((code ?? type).specifier)).filter(roomOf)
      .filter((to) =>
        roomOf(to) === roomOf(from)
          ? nounOf(from) && nounOf(to) !== nounOf(from)
          : !MAY_IMPORT[roomOf(from)].includes(roomOf(to))
      ).map((to) => `${from} imports ${to}`);
  });
  assert.deepEqual(breaches, []);
});

Deno.test("only main.ts and src/tea use Deno", () => {
  const users = sources.map(({ specifier }) => local(specifier))
    .filter((path) => /\bDeno\.\w/.test(Deno.readTextFileSync(`${ROOT}/${path}`)));
  assert.deepEqual([...new Set(users.map(roomOf))].sort(), ["main.ts", "tea"]);
});

Deno.test("deno.lock names no registry's host", () => {
  assert.doesNotMatch(Deno.readTextFileSync(`${ROOT}/deno.lock`), /https?:\/\//);
});
