import assert from "node:assert/strict";
import { ROOT } from "../../scripts/lib/shell.ts";
import { parsePath } from "../../src/render/select.ts";
import { allFlags } from "../../src/surfaces/catalog.ts";
import { skill } from "../../src/surfaces/skill.ts";
import { allVerbs } from "../support/scenario.ts";
import { parsed } from "./support.ts";

const verbs = await allVerbs();

/** The arguments of each `tea-axi` command of a text, without what the shell would take. */
function commandsIn(text) {
  return [...text.matchAll(/^ *tea-axi (.*)$/gm)].map(([, line]) => bare(line));
}

function bare(line) {
  return line.replace(/("[^"]*"|'[^']*')| (#|[<>|] ).*/g, "$1");
}

Deno.test("every example of every verb parses, and is of that verb", async () => {
  const faults = [];
  for (const { name, command } of verbs) {
    if (!command.examples.length) faults.push(`${name}: no example`);
    for (const example of command.examples) {
      try {
        const call = await parsed(bare(example));
        assert.equal(call.name, name);
        if (call.globals?.jq) parsePath(call.globals.jq);
      } catch ({ message }) {
        faults.push(`${example}: ${message}`);
      }
    }
  }
  assert.deepEqual(faults, []);
});

Deno.test("every job of the skill and the top help, and every command of the agents' page parses", async () => {
  const texts = [
    await skill(),
    await Deno.readTextFile(`${ROOT}/docs/agents.md`),
  ];
  for (const text of texts) {
    assert.ok(commandsIn(text).length > 0);
    for (const line of commandsIn(text)) await assert.doesNotReject(parsed(line), line);
  }
});

Deno.test("no verb spells two of its flags alike", () => {
  for (const { name, command } of verbs) {
    const spelt = allFlags(command.flags).flatMap((f) => [f.name, ...f.short ?? [], ...f.aliases]);
    assert.deepEqual(spelt.filter((one, at) => spelt.indexOf(one) !== at), [], name);
  }
});
