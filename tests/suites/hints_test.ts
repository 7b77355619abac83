// Every printed command parses, and is about the repository and the login of the call that printed it.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { OTHER_NOUNS, OTHER_PHRASES } from "../../src/surfaces/other_words.ts";
import { runs } from "../support/arbitrary.ts";
import { words } from "../support/outcome.ts";
import { newProject } from "../support/project.ts";
import { allScenarios, allVerbs } from "../support/scenario.ts";
import { maintainer, reader, scratch } from "../support/server.ts";
import { examplesOf, stubbed } from "./stubbed.ts";

const verbs = (await allVerbs()).filter(({ command }) => !command.unsupported);
const scenarios = await allScenarios();

/** Values for the placeholders that do not take any word. */
const FILLINGS = {
  "owner/name": "a/b",
  agent: "codex",
  color: "ff0000",
  hex: "ff0000",
  date: "7d",
  sha: "a".repeat(40),
};

/** The tea-axi commands of a help block, as words. */
function commandsOf({ help, said }) {
  const lines = said.startsWith("{") ? JSON.parse(said).help ?? [] : help;
  return lines.map((line) => /^(?:fix: |Run `)tea-axi\b([^`]*)/.exec(line)?.[1])
    .filter((line) => line !== undefined)
    .map((line) =>
      words(line.replaceAll(`'\\''`, "").replace(/<([^<>]+)>/g, (_, name) => FILLINGS[name] ?? "1"))
    );
}

/** The errors of a line that does not parse, as against those of one that parses and cannot be done. */
const UNPARSED =
  /^(Unknown (flag|command|field|\S+ subcommand)|Unexpected argument|One call is about)|takes no (--|fields)|needs a (value|subcommand)|is required|must be (one of|owner\/name|a )/;

/** What is wrong with each command that an answer suggests. */
async function faultsOf(outcome, { repo, login, isDry } = {}) {
  const faults = [];
  for (const argv of commandsOf(outcome)) {
    const line = argv.join(" ");
    const plain = argv.map((word, at) => argv[at - 1] === "-l" && word === login ? "second" : word);
    const { code, asked, said } = await stubbed(plain);
    const error = code === 2 && /error"?: ?"?(.*)/.exec(said)[1];
    if (error && UNPARSED.test(error)) faults.push(`${line}: ${error}`);
    const asks = (path) => asked.some((request) => request.includes(`/repos/${path}`));
    // A call about another repository may ask whether the checkout's is its fork.
    if (repo && asks(asks(repo) ? "o/r/" : "o/r")) {
      faults.push(`${line}: lacks -r`);
    }
    if (login && asked.some((request) => !request.includes("--login=second"))) {
      faults.push(`${line}: lacks -l`);
    }
    const verb = verbs.find(({ name }) => name && `${line} `.startsWith(`${name} `));
    const writes = verb && verb.command.action !== "read" && !argv.includes("--help");
    if (isDry && writes && !argv.includes("--dry-run")) faults.push(`${line}: lacks --dry-run`);
  }
  return faults;
}

/** Runs a call with each of `-r`, `-l` and `--dry-run` that its verb takes, and judges its hints. */
async function faultsWith(run, argv, { repo, login }) {
  const flags = { repo: ["-r", repo], login: ["-l", login], isDry: ["--dry-run"] };
  const given = { repo, login, isDry: true };
  for (;;) {
    const outcome = await run([...argv, ...Object.keys(given).flatMap((key) => flags[key])]);
    const [, idle] = /takes no --(repo|login|dry-run)/.exec(outcome.said) ?? [];
    const key = idle === "dry-run" ? "isDry" : idle;
    if (!(key in given)) return await faultsOf(outcome, given);
    delete given[key];
  }
}

Deno.test("the hints of every verb's errors parse, and keep -r, -l and --dry-run", async () => {
  const faults = [];
  for (const { name, command } of (await allVerbs()).filter(({ name }) => name !== "mcp")) {
    for (const argv of examplesOf(command).filter((one) => !/ (-r|--repo) /.test(one.join(" ")))) {
      for (const status of [401, 403, 404, 409]) {
        const run = (line) => stubbed(line, { status });
        const found = await faultsWith(run, argv, { repo: "a/b", login: "second" });
        faults.push(...found.map((fault) => `${name} → ${fault}`));
      }
    }
  }
  assert.deepEqual([...new Set(faults)], []);
});

Deno.test("the suggestion for any wrong noun, verb or flag parses", async () => {
  const names = verbs.map(({ name }) => name).filter(Boolean);
  const nouns = [...new Set(names.map((name) => name.split(" ")[0])), ...Object.keys(OTHER_NOUNS)];
  const lines = [
    ...nouns.flatMap((noun) =>
      ["", "list", "ls", "view 1", "new x", "rm x", "wait 1"].map((verb) =>
        words(`${noun} ${verb}`)
      )
    ),
    ...Object.keys(OTHER_PHRASES).flatMap((phrase) => [phrase, `${phrase} 1`].map(words)),
    ...verbs.filter(({ name }) => name && name !== "mcp").flatMap(({ name, command }) => {
      const [argv] = examplesOf(command);
      const at = name.split(" ").length - 1;
      return [
        argv.with(at, argv[at] + argv[at].at(-1)),
        ...["--dry-rn", "--rep=a/b", "--ful", "-lbug"].map((flag) => [...argv, flag]),
      ];
    }),
  ];
  const faults = [];
  for (const argv of lines.filter(([noun]) => noun !== "mcp")) {
    const outcome = await stubbed(argv);
    if (outcome.code === 0 || outcome.asked.length) continue;
    faults.push(...(await faultsOf(outcome)).map((fault) => `${argv.join(" ")} → ${fault}`));
  }
  assert.deepEqual(faults, []);
});

const known = verbs.filter(({ name, command }) =>
  scenarios[name] && !["mcp", "hook"].includes(name) && command.scope !== "none"
);
const { numRuns, seed } = runs(12);
const [sample] = await fc.sample(fc.shuffledSubarray(known, { minLength: known.length }), {
  numRuns: 1,
  seed,
});

for (const { name, command } of sample.slice(0, numRuns)) {
  Deno.test(`the hints of ${name || "the dashboard"} on a real server parse, and keep -r and -l`, async () => {
    const project = await newProject();
    const { argv, options = {} } = await scenarios[name](project);
    const caller = options.as ?? maintainer;
    const logins = [caller.login({ name: "chosen", default: false }), reader.login()];
    const run = (line) => project.axi(line, { cwd: scratch(), ...options, logins });
    // In the scenario's own checkout, the repository needs no flag.
    const flags = { repo: project.fullName, login: "chosen" };
    const faults = await faultsWith(run, words(argv), flags);
    if (command.action !== "read") {
      const real = (line) => run(line.filter((word) => word !== "--dry-run"));
      faults.push(
        ...(await faultsWith(real, words(argv), flags)).filter((one) => !one.endsWith("--dry-run")),
      );
    }
    const needsRepo = !options.cwd &&
      !words(argv).some((word) => word.startsWith("http") && !word.includes(project.fullName));
    assert.deepEqual(faults.filter((one) => needsRepo || !one.endsWith("lacks -r")), []);
  });
}
