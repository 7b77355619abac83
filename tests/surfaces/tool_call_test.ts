import assert from "node:assert/strict";
import { nouns } from "../../src/commands/mod.ts";
import { helpLines } from "../../src/render/mod.ts";
import { loadGroups } from "../../src/surfaces/catalog.ts";
import { faked } from "../support/fake.ts";
import { callOf } from "../../src/surfaces/mcp/call.ts";
import { ownParameters } from "../../src/surfaces/mcp/parameters.ts";
import { actionName, listTools, toolName } from "../../src/surfaces/mcp/tools.ts";
import { route } from "../../src/cli/route.ts";
import { splitFor } from "../../src/cli/input.ts";
import { words } from "../support/outcome.ts";
import { parsed } from "./support.ts";

const tools = await listTools(false);
const verbs = (await loadGroups(nouns)).flatMap(({ name, verbs }) =>
  verbs.filter(({ command }) => !command.unsupported).map((verb) => ({
    ...verb,
    tool: toolName(name),
  }))
);

const line = async (...call) => (await callOf(...call)).argv.join(" ");

async function refusal(tool, input) {
  const error = await callOf(tool, input).then(({ argv }) => assert.fail(argv.join(" ")), (e) => e);
  return [error.message, ...helpLines(error.help, { argv: [] })].join("\n");
}

Deno.test("a parameter that a schema lacks is taken as it is, or in more", async () => {
  const call = { action: "protect", branch: "main" };
  const { argv } = await callOf("tea_repo", {
    ...call,
    approvals: 2,
    requireCheck: ["a=b", "c"],
    allowPush: true,
  });
  const more = ["approvals=2", "requireCheck=a=b", "requireCheck=c", "allowPush"];
  assert.deepEqual((await callOf("tea_repo", { ...call, more })).argv, argv);
  await assert.rejects(callOf("tea_repo", { ...call, more: ["aprovals=2"] }), /Unknown parameter/);
  const { shown } = await callOf("tea_secret", {
    action: "set",
    name: "A",
    more: ["body=hunter2"],
  });
  assert.doesNotMatch(`${shown}`, /hunter2/);
});

Deno.test("every parameter is named by its tool, can be sent within its schema, and reaches its own flag or argument", async () => {
  for (const verb of verbs) {
    const { description, inputSchema } = tools.find(({ name }) => name === verb.tool);
    const shown = ownParameters(verb.command).filter(({ param }) => !param.hidden);
    const input = Object.fromEntries(
      shown.map(({ name, schema }) => [name, schema.type === "boolean" || `--${name}-value`]),
    );
    const { argv } = await callOf(verb.tool, { ...input, action: actionName(verb) || undefined });
    const { words, command, rest } = await route(argv);
    const { flags, positionals, unknown } = splitFor(rest, command);
    assert.deepEqual([words, unknown], [verb.words, []]);
    assert.deepEqual(positionals, shown.filter(({ flag }) => !flag).map(({ name }) => input[name]));
    for (const { name, flag, param } of shown) {
      assert.ok(
        (inputSchema.properties[name] ?? inputSchema.properties.more) &&
          (description.includes(name) || name === "bodyFile"),
        `${verb.words}: ${name}`,
      );
      if (!flag) continue;
      const { values, files } = flags.get(
        Object.keys(command.flags).find((k) => command.flags[k] === param),
      );
      assert.ok([...values, ...files].includes(String(input[name])), `${verb.words}: ${name}`);
    }
  }
});

Deno.test("every example, made a tool call by its flags' names, means what it meant", async () => {
  for (const verb of verbs) {
    for (const example of verb.command.examples.filter((one) => !/ [<>|] /.test(one))) {
      const { command, rest } = await route(words(example));
      const { flags, positionals } = splitFor(rest, command);
      const input = { action: actionName(verb) || undefined };
      for (const [key, { schema }] of Object.entries(command.args ?? {})) {
        if (!positionals.length) break;
        input[key] = positionals.splice(0, schema.type === "array" ? Infinity : 1);
      }
      for (const [key, { values, files }] of flags) {
        input[files.length ? command.flags[key].file.name : key] = [...values, ...files];
      }
      const { argv } = await callOf(verb.tool, input);
      assert.equal(JSON.stringify(await parsed(argv)), JSON.stringify(await parsed(example)));
    }
  }
});

Deno.test("a parameter is understood as models write it", async () => {
  const calls = [
    [
      "tea_issue",
      { action: "show", numbers: [4, "#7"], comments: true, last: null },
      "issue view 4 #7 --comments",
    ],
    [
      "tea_issue",
      { action: "ls", labels: ["a", "b"], no_assignee: false },
      "issue list --label=a --label=b --no-assignee=false",
    ],
    [
      "tea_issue",
      { action: "edit", number: 4, "--add-label": "a", title: 5 },
      "issue edit 4 --title=5 --add-label=a",
    ],
    ["tea_issue", { action: "blocked-by add", number: 4, child: 5 }, "issue subissue add 4 5"],
    ["tea_pr", { action: "updateBranch", number: 4, dryRun: true }, "pr update-branch 4 --dry-run"],
    ["tea_label", { action: "create", name: "-x", color: "fff" }, "label create --color=fff -- -x"],
    ["tea_label", { action: "delete", name: "bug" }, "label delete bug"],
    ["tea_label", { action: "clone", source: "o/a", repo: "o/b" }, "label clone o/a --repo=o/b"],
    ["tea_repo", { action: "view", repo: "o/r" }, "repo view o/r"],
    ["tea_run", { action: "view", number: 9 }, "run view 9"],
    [
      "tea_api",
      { endpoint: "x", method: "GET", field: { a: [1], b: "@c", d: null } },
      "api x --method=GET --raw-field=a[]=1 --raw-field=b=@c",
    ],
    ["tea_auth", {}, "auth status"],
    ["tea_pr", { help: true }, "pr --help"],
  ];
  for (const [tool, input, expected] of calls) assert.equal(await line(tool, input), expected);
});

Deno.test("an object of fields is the body as it stands", async () => {
  const field = {
    n: 1.5,
    texts: ["1", "x", "true", "@alice", "{owner}"],
    none: {},
    comments: [{ path: "a", body: "b" }, { path: "c", body: "404" }],
  };
  const { argv, piped } = await callOf("tea_api", { endpoint: "x", field, dryRun: true });
  const { requests } = (await faked([...argv, "--json"], {}, { stdin: piped })).ok().data;
  assert.deepEqual([requests[0].method, requests[0].body], ["POST", field]);
});

Deno.test("a wrong call is told the right parameter or action", async () => {
  const calls = [
    [
      "tea_issue",
      { action: "list", stat: "closed" },
      /^Unknown parameter "stat"\nDid you mean: state\nUsage: list\(state=open/,
    ],
    ["tea_issue", { action: "edit", number: 4, labels: ["a"] }, /Did you mean: addLabel/],
    ["tea_issue", { action: "close", number: 4, body: "Done" }, /Did you mean: comment/],
    ["tea_issue", { action: "close", number: 4, due: "7d" }, /It belongs to: create, edit/],
    ["tea_issue", { action: "close", number: 4, comment: true }, /^comment takes text, not true/],
    ["tea_issue", { action: "close" }, /^number is required\nUsage: close\(number\.\.\.\*/],
    ["tea_issue", { action: "delete", number: [4, 5] }, /^number takes one value/],
    ["tea_issue", { action: "create", title: { a: 1 } }, /^title takes text, not an object/],
    ["tea_issue", { action: "create", title: "a", Title: "b" }, /^title is given twice/],
    ["tea_issue", { action: "get" }, /^Unknown action "get"\nDid you mean: view/],
    ["tea_issue", { number: 4 }, /^action is required.*\nActions: list, view/],
    ["tea_repo", { action: "clone", dir: "here" }, /^repo is required with dir/],
    ["tea_pr", { action: "merge", number: [] }, /^number must not be empty/],
    ["tea_issues", {}, /^Unknown tool "tea_issues"\nDid you mean: tea_issue/],
    ["tea_mcp", {}, /^Unknown tool/],
  ];
  for (const [tool, input, expected] of calls) assert.match(await refusal(tool, input), expected);
});

Deno.test("an object of fields is the body under each of the parameter's names", async () => {
  const body = { body: "@notes.md of {owner}" };
  for (const key of ["field", "fields", "--field", "Field"]) {
    const { argv, piped } = await callOf("tea_api", { endpoint: "a", [key]: body });
    assert.deepEqual([argv, piped], [["api", "a", "--input=-"], JSON.stringify(body)]);
  }
  const query = await line("tea_api", { endpoint: "a", Method: "GET", fields: { q: "@x" } });
  assert.equal(query, "api a --method=GET --raw-field=q=@x");
  const both = { endpoint: "a", field: body, raw_field: ["a=b"] };
  assert.match(await refusal("tea_api", both), /no rawField/);
});

Deno.test("help goes with a null action, and json takes a list of fields", async () => {
  assert.equal(await line("tea_issue", { action: null, help: true }), "issue --help");
  const json = ["number", "title"];
  assert.equal(await line("tea_issue", { action: "list", json }), "issue list --json=number,title");
});
