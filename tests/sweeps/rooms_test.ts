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

/** The gh face gives gh's shapes to the server's own replies, so it reads more than the other surfaces. */
const GH_MAY_IMPORT = ["core", "git", "gitea", "domain", "render"];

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
          : !(from.startsWith("src/surfaces/gh/") ? GH_MAY_IMPORT : MAY_IMPORT[roomOf(from)])
            .includes(roomOf(to))
      ).map((to) => `${from} imports ${to}`);
  });
  assert.deepEqual(breaches, []);
});

const paths = sources.map(({ specifier }) => local(specifier));
const textOf = (path) => Deno.readTextFileSync(`${ROOT}/${path}`);

/** By file, the files that it imports statically or, with `isDynamic`, on demand. Types count too. */
function importGraph(isDynamic) {
  return new Map(sources.map(({ specifier, dependencies = [] }) => [
    local(specifier),
    dependencies.filter((one) => Boolean(one.isDynamic) === isDynamic)
      .map(({ code, type }) => local((code ?? type).specifier)).filter(roomOf),
  ]));
}

Deno.test("no files import each other in a circle", () => {
  const graph = importGraph(false);
  const [circles, visited] = [[], new Set()];
  function visit(path, trail) {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(" > "));
    if (visited.has(path)) return;
    visited.add(path);
    for (const next of graph.get(path) ?? []) visit(next, [...trail, path]);
  }
  for (const path of paths) visit(path, []);
  assert.deepEqual(circles, []);
});

Deno.test("only gitea and tea spell endpoints, besides the caller's own in domain/api", () => {
  const spellers = paths.filter((path) =>
    !/^src\/(gitea\/|tea\/|domain\/api\/|core\/endpoint\.ts)/.test(path) &&
    /import[^;]*\bat\b[^;]*"[./]*(core\/mod|endpoint)\.ts"|\bas Endpoint\b/.test(textOf(path))
  );
  assert.deepEqual(spellers, []);
});

Deno.test("gitea declares no flags and builds no plans", () => {
  const source = textOf(paths.find((path) => /^src\/core\/.*\bparam\.ts$/.test(path)));
  const flags = [...source.matchAll(/^export function (\w+)\b(?:(?!^export)[^])*?\): Param</gm)]
    .map(([, name]) => name);
  assert.ok(flags.includes("toggle"));
  const banned = [...flags, "Param", "command", "plan", "each", "Plan", "Outcome"];
  const breaches = paths.filter((path) => roomOf(path) === "gitea").flatMap((path) =>
    /import[^;]*\/core\/mod\.ts"/.exec(textOf(path))?.[0].match(/\w+/g)
      .filter((name) => banned.includes(name)).map((name) => `${path} uses ${name}`) ?? []
  );
  assert.deepEqual(breaches, []);
});

Deno.test("a noun's folder holds only its mod.ts and its verbs, which export nothing else", () => {
  const loaded = importGraph(true);
  const strays = paths.filter((path) => nounOf(path) && !path.endsWith("/mod.ts")).filter((path) =>
    !loaded.get(`src/commands/${nounOf(path)}/mod.ts`).includes(path) ||
    /^export (?!default )/m.test(textOf(path))
  );
  assert.deepEqual(strays, []);
});

Deno.test("no folder has more than 25 files", () => {
  const folders = Object.groupBy(paths, (path) => path.replace(/[^/]*$/, ""));
  const heaps = Object.entries(folders).filter(([, files]) => files.length > 25)
    .map(([folder, files]) => `${folder} has ${files.length}`);
  assert.deepEqual(heaps, []);
});

Deno.test("only main.ts and src/tea use Deno", () => {
  const users = paths.filter((path) => /\bDeno\.\w/.test(textOf(path)));
  assert.deepEqual([...new Set(users.map(roomOf))].sort(), ["main.ts", "tea"]);
});

Deno.test("deno.lock names no registry's host", () => {
  assert.doesNotMatch(Deno.readTextFileSync(`${ROOT}/deno.lock`), /https?:\/\//);
});
