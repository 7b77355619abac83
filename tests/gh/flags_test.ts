// gh's flags are read from the help of the real gh.
import assert from "node:assert/strict";
import { ghVerbs } from "../../scripts/lib/gh_flags.ts";
import { spellings } from "../../src/cli/argv.ts";
import { follow } from "../../src/cli/dispatch.ts";
import { knownFlags } from "../../src/core/mod.ts";
import { adapted } from "../../src/surfaces/gh/adapt.ts";
import { habitOf } from "../../src/surfaces/gh/habits/mod.ts";
import { open, protect, seeded } from "../commands/pr/fixture.ts";
import { contributor } from "../support/server.ts";
import { gh, refusal } from "./project.ts";

Deno.test("no flag or letter of gh means another flag in the face, or takes another number of words", async () => {
  const verbs = await ghVerbs();
  assert.ok(verbs.size > 80);
  const wrong = [];
  for (const [verb, flags] of verbs) {
    const { words, command } = await follow(verb.split(" "));
    if (command.unsupported) continue;
    const known = spellings(knownFlags(adapted(command, await habitOf(words))));
    for (const { name, short = name, takesValue } of flags) {
      const [byName, byLetter] = [known.get(name), known.get(short)];
      // The face respells these before it parses.
      if (name === "json" || (verb === "auth status" && short === "h")) continue;
      // Both spellings are refused.
      if (!byName && byLetter?.key === "editor") continue;
      if (byName?.key !== byLetter?.key || byName?.isSwitch === takesValue) {
        wrong.push(`${verb} --${name}`);
      }
    }
  }
  assert.deepEqual(wrong, []);
});

Deno.test("stderr names what gh does not have, whose help it is, and a squash's trailers", async () => {
  const project = await seeded([["a"], ["b"], ["c"]]);
  const stderrOf = async (line) => (await gh(project, line)).ok().stderr;
  assert.equal(await stderrOf(`issue list -R ${project.fullName} -s all -L 5`), "");
  assert.match(await stderrOf("issue list --since 1d"), /^warning: gh has no --since here/);
  assert.match(await stderrOf("milestone list"), /^warning: gh has no milestone list here/);
  assert.match(await stderrOf("pr merge --help"), /not gh's.* -r\/--rebase .*\nWhat differs/);
  refusal(await gh(project, "search repos --followers 3"), /--followers/);

  await project.tested((await open(project, "a", {}, contributor)).number);
  assert.match(await stderrOf("pr merge 1 --squash -t S -b B"), /adds Co-authored-by/);
  assert.match((await project.get("branches/main")).commit.message, /\nCo-committed-by: /);
  await project.tested((await open(project, "b")).number);
  assert.equal(await stderrOf("pr merge 2 --squash -t S -b B"), "");
  assert.equal((await project.get("branches/main")).commit.message, "S\n\nB\n");

  await protect(project, { required_approvals: 1 });
  await project.tested((await open(project, "c", {}, contributor)).number);
  assert.match(await stderrOf("pr merge 3 --squash --auto"), /adds Co-authored-by/);
});
