import assert from "node:assert/strict";
import { words } from "../support/outcome.ts";
import { newProject } from "../support/project.ts";
import { sampled } from "../support/sample.ts";
import { allScenarios, allVerbs } from "../support/scenario.ts";
import { maintainer } from "../support/server.ts";
import { onUnusualSetUp } from "../support/set_ups.ts";
import { awkwardProject } from "./awkward_project.ts";

// With a narrow token, or a unit turned off, a verb is right, says what it could not see, or names
// what it lacks. With just the scopes that docs/tokens.md lists, it is right.

const SCOPES = ["issue", "repository", "user", "organization", "notification"];
const UNITS = ["has_issues", "has_pull_requests", "has_releases", "has_actions"];
/** The verbs whose answers rest most on the page size, the indexer or the draft prefix. */
const SENSITIVE = /^(|status|search .*|(issue|pr) (list|status)|pr (create|ready))$/;

/** The scopes of a verb, by the longest start of its name that the docs list. */
const documented = [
  ...Deno.readTextFileSync(new URL("../../docs/tokens.md", import.meta.url))
    .matchAll(/^\| (`.*?) +\| (`.*?) +\|$/gm),
]
  .flatMap(([, verbs, scopes]) =>
    verbs.match(/(?<=`)[a-z][a-z -]*(?=`)/g).map((
      verb,
    ) => [verb, scopes.match(/(?<=`)[a-z]+(?=`)/g)])
  )
  .sort(([a], [b]) => b.length - a.length);

function scopesOf(name) {
  const listed = documented.find(([verb]) => `${name} `.startsWith(`${verb} `));
  return listed?.[1] ?? assert.fail(`docs/tokens.md does not list ${name}`);
}

const tokens = new Map();
function narrowed(account, scopes) {
  const key = `${account.token} ${scopes}`;
  if (!tokens.has(key)) tokens.set(key, account.withScopes(...scopes));
  return tokens.get(key);
}

function without(account, lacking) {
  return narrowed(account, SCOPES.filter((one) => one !== lacking).map((one) => `write:${one}`));
}

const steady = (text) => text.replace(/cursor: .*|just now|\d+ minutes? ago/g, "");

function assertHonest(outcome, full, story) {
  const said = `${story}:\n${outcome.stdout}${outcome.stderr ?? ""}`;
  if (steady(outcome.stdout) === steady(full.stdout)) return;
  assert.match(said.slice(story.length), /lacks the scope \w+:\w+|turned off|Could not see/, said);
  assert.doesNotMatch(said, /code: (UNKNOWN|NOT_FOUND|REPO_NOT_FOUND)/, said);
}

const scenarios = await allScenarios();

async function checkAccess(name, command, seed) {
  const own = scopesOf(name || "dashboard");
  const project = await newProject();
  const call = await scenarios[name](project);
  const account = call.options?.as ?? maintainer;
  const isRead = command.action === "read" &&
    !call.needs.flat().some((need) => !/^GET /.test(need));
  const run = (more = {}, dry = !isRead) =>
    project.axi([...dry ? ["--dry-run"] : [], ...words(call.argv)], { ...call.options, ...more });
  const full = await run();
  for (const lacking of sampled(SCOPES, seed)) {
    const as = await without(account, lacking);
    assertHonest(await run({ as }), full, `without the scope ${lacking}`);
  }
  const as = await narrowed(
    account,
    own.map((one) => `${isRead && name !== "release list" ? "read" : "write"}:${one}`),
  );
  const outcome = await run({ as }, false);
  if (!/Could not see/.test(outcome.stdout)) {
    await call.check(call.fails ? outcome.fails(call.fails) : outcome.ok());
  } else outcome.ok();
  if (!isRead) return;
  for (const unit of sampled(UNITS, seed)) {
    await project.rest("PATCH", "", { [unit]: false });
    assertHonest(await run(), full, `with ${unit} off`);
    await project.rest("PATCH", "", { [unit]: true });
  }
}

for (const { name, command } of await allVerbs()) {
  // These have no subject of their own on the server, and the hook is silent on any fault.
  if (
    command.scope === "none" || command.unsupported ||
    /^(api|hook|mcp|login|setup|completion|gh)\b/.test(name)
  ) continue;
  const title = `access: ${
    name || "dashboard"
  } works with its own scopes, and is honest with fewer`;
  Deno.test(title, () => checkAccess(name, command, name));
  // One in five of the other verbs meets the unusual set-up.
  if (SENSITIVE.test(name) || sampled([1, 2, 3, 4, 5], `which ${name}`).includes(1)) {
    onUnusualSetUp(title, () => checkAccess(name, command, `unusual ${name}`));
  }
}

// A scenario's project is small, so these read one whose lists have several pages.
onUnusualSetUp(
  "access: lists and searches of several pages are whole, or honest",
  async (setUp) => {
    const { project, org, me, other } = await awkwardProject(setUp);
    await Promise.all([14, 16, 17, 20].map((number) => project.tested(number)));
    const lines = [
      "issue list --state all",
      "issue list --state all --label shared --milestone v1",
      "issue list --state all --search crash --assignee @me",
      "pr list --state all --draft",
      `pr list --state all --review-requested ${other.name}`,
      "search issues --state all",
      `search issues freeze --state all --owner ${org}`,
      `search prs --state all --author @me --owner ${org}`,
      `status --owner ${org}`,
    ];
    for (const line of lines) {
      const full = (await project.axi(line)).ok();
      for (const lacking of sampled(SCOPES, line.replace(/-\w{8}\b/, ""))) {
        const as = await without(me, lacking);
        assertHonest(await project.axi(line, { as }), full, `${line} without the scope ${lacking}`);
      }
      const as = await narrowed(me, scopesOf(line).map((one) => `read:${one}`));
      assertHonest((await project.axi(line, { as })).ok(), full, `${line} with its own scopes`);
    }
  },
);
