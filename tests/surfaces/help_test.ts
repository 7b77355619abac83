import assert from "node:assert/strict";
import { classesOf } from "../../src/core/mod.ts";
import { loadGroups, shownFlags } from "../../src/surfaces/catalog.ts";
import { JOBS } from "../../src/surfaces/guide.ts";
import { nouns } from "../../src/surfaces/registry.ts";
import { faked } from "../support/fake.ts";
import { tokens } from "./support.ts";

const groups = await loadGroups(nouns);
const help = async (line) => (await faked(line)).ok().stdout;

Deno.test("the top help names every noun, verb and global flag and teaches the jobs, in under 1,000 tokens", async () => {
  const text = await help("--help");
  assert.ok(tokens(text) < 1000, `${tokens(text)} tokens`);
  for (const [line] of JOBS) assert.ok(text.includes(`  ${line}`), line);
  for (const { words: [noun, verb] } of groups.flatMap(({ verbs }) => verbs)) {
    if (noun) assert.match(text, new RegExp(`^  .*\\b${noun}\\b.*${verb ?? ""}`, "m"));
  }
  for (const flag of ["-r/--repo", "-l/--login", "--json", "-q/--jq", "--full", "--dry-run"]) {
    assert.ok(text.includes(flag), flag);
  }
});

Deno.test("a noun's help has each verb with its flags, and a verb's help explains them", async () => {
  for (const { name, verbs } of groups.filter(({ name }) => name)) {
    const ofNoun = await help([name, "--help"]);
    for (const { words, command } of verbs.filter(({ command }) => !command.unsupported)) {
      const ofVerb = await help([...words, "--help"]);
      assert.ok(ofVerb.startsWith(`usage: tea-axi ${words.join(" ")}`), ofVerb);
      assert.ok(ofVerb.includes(`\naction: ${classesOf(command).join(" or ")}\n`), ofVerb);
      assert.match(ofVerb, /^global flags: .*--(json|login)/m);
      assert.ok(ofNoun.includes(command.summary), ofNoun);
      for (const flag of shownFlags(command.flags)) {
        assert.ok(
          ofNoun.includes(`--${flag.name}`) && ofVerb.includes(`--${flag.name}`),
          flag.name,
        );
        assert.ok(ofVerb.includes(flag.param.help), flag.name);
      }
      assert.doesNotMatch(ofNoun + ofVerb, /^help\[|undefined/m);
    }
  }
});

Deno.test("help is the same however it is asked for, and needs no valid arguments", async () => {
  assert.equal(await help("help"), await help("-h"));
  assert.equal(await help("issue"), await help("help issue"));
  assert.equal(await help("issue close nonsense --bogus -h"), await help("help issue close"));
  assert.equal(await help("issue ls --help"), await help("issue list --help"));
  assert.match(await help("issue subissue"), /^usage: tea-axi issue subissue <.*\n.*\n {2}add /);
});

Deno.test("help leaves out a hidden argument", async () => {
  const text = await help("api --help");
  assert.match(text, /^usage: tea-axi api \[<endpoint>\] \[flags\]\n/);
  assert.match(text, /^args\[1\]:\n {2}\[<endpoint>\]: .*a method may come first\n/m);
});
