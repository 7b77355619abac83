import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { exe } from "../../support/executable.ts";
import { tempFile } from "../../support/server.ts";

const stored = async (project) =>
  Object.fromEntries(
    (await project.get("actions/variables")).map(({ name, data }) => [name, data]),
  );

Deno.test("an env file sets every value as it is written, through the executable too", async () => {
  const project = await newProject();
  const lines = [
    "\ufeff# Settings",
    "",
    "export region = eu, west # why",
    "CODE=007",
    "ON=true",
    "RATE=1.50 # @ann's choice",
    "NOTE='a # @b'",
    "PASS='a$b#c'",
    'TEXT="one\\ntwo \\"2\\""',
    "  ",
    'KEY="a',
    " ",
    'b"',
    "DIR='C:\\dir\\' # ends with a backslash",
    "URL=https://x/?a=b",
  ];
  const file = tempFile(lines.join("\r\n"));
  (await exe(["variable", "set", "--env-file", file], { cwd: project.dir })).ok();
  assert.deepEqual(await stored(project), {
    REGION: "eu, west",
    CODE: "007",
    ON: "true",
    RATE: "1.50",
    NOTE: "a # @b",
    PASS: "a$b#c",
    TEXT: 'one\ntwo "2"',
    KEY: "a\n \nb",
    DIR: "C:\\dir\\",
    URL: "https://x/?a=b",
  });
});

Deno.test("the secrets of an env file are in no argument and no answer", async () => {
  const project = await newProject();
  const stdin = "A=hunter2\nB='hunter2, too'\n";
  const dry = (await project.axi("secret set -f - --dry-run", { stdin })).ok();
  const { stdout, spawns, data } = (await project.axi("secret set -f -", { stdin, tea: "old" }))
    .ok();
  assert.deepEqual(data.secrets, [{ name: "A", status: "created" }, {
    name: "B",
    status: "created",
  }]);
  assert.deepEqual((await project.get("actions/secrets")).map(({ name }) => name).sort(), [
    "A",
    "B",
  ]);
  assert.doesNotMatch(
    JSON.stringify([dry.stdout, stdout, spawns.map(({ args }) => args)]),
    /hunter2/,
  );
});

Deno.test("an env file that is unclear anywhere sets nothing, and is not quoted", async () => {
  const project = await newProject();
  for (
    const [line, message] of Object.entries({
      hunter2: /^Line 2 /,
      'B="hunter2': /^Line [23] /,
      "B=hunter2#x": /B has a #/,
      "B='hunter2'#x": /B has a #/,
      "B='hunter2\\'x'": /B has a backslash/,
      "B=hunter2$X": /B has a \$/,
      'B="hunter2\\\\x"': /B has a backslash/,
      'B="hunter2\\r\\nx"': /B has a backslash/,
      'B="hunter2\\tx"': /B has a backslash/,
      "B=hunter2\\ x": /B has a backslash/,
      "B=`hunter2`": /B is in backticks/,
      "B=": /B is empty/,
      "a=hunter2": /A two values/,
      "hunter2.x=1": /^Name 2 /,
      "GITEA_B=hunter2": /reserves/,
    })
  ) {
    const outcome = await project.axi("secret set --env-file -", { stdin: `A=1\n${line}\n` });
    assert.deepEqual(outcome.fails("VALIDATION_ERROR", message).spawns, []);
    assert.doesNotMatch(outcome.stdout, /hunter2/i);
  }
  (await project.axi("variable set A -f -", { stdin: "B=1" })).fails(
    "VALIDATION_ERROR",
    /not both/,
  );
  (await project.axi("variable set -f -", { stdin: "# none\n" })).fails(
    "VALIDATION_ERROR",
    /no NAME/,
  );
});
