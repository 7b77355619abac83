import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { runnerOf, workflowFile } from "../../support/actions_runner.ts";
import { faked, reply } from "../../support/fake.ts";
import { newProject } from "../../support/project.ts";
import { contributor, newOrg, tempFile } from "../../support/server.ts";

/** The values that a job of this project is given. */
async function stored(project) {
  await project.init({ ".gitea/workflows/ci.yml": workflowFile(["job"]) });
  return (await (await runnerOf(project)).take()).secrets;
}

const MARK = "hunter2";

function assertHidden({ stdout, spawns }) {
  assert.ok(!`${stdout} ${spawns.flatMap(({ args }) => args)}`.includes(MARK), stdout);
}

Deno.test("a piped value loses its final newline, and a file's is kept", async () => {
  const project = await newProject();
  (await project.axi("secret set piped", { stdin: "abc\n" })).ok();
  (await project.axi("secret set piped --body -", { stdin: "x" })).fails(
    "VALIDATION_ERROR",
    /dash/,
  );
  (await project.axi("secret set WINDOWS", { stdin: "\ufeffabc\r\n" })).ok();
  (await project.axi(`secret set PEM --body-file ${tempFile("a\r\nb\n")}`)).ok();
  const { data } = await project.axi(`secret set LINE -F ${tempFile("abc\n")}`);
  assert.match(data.warning, /final newline was kept/);
  const { PIPED, WINDOWS, PEM, LINE } = await stored(project);
  assert.deepEqual([PIPED, WINDOWS, PEM, LINE], ["abc", "abc", "a\r\nb\n", "abc\n"]);
});

Deno.test("any value is stored exactly or refused, and is never seen on its way", async () => {
  const project = await newProject();
  const pieces = fc.oneof(
    fc.string({ unit: "binary", maxLength: 9 }).map((text) => text.replaceAll("\0", "")),
    fc.constantFrom(..."\n\r ,@\"'\\{[=&%-", "\r\n", "{owner}", "🔑", "null"),
  );
  const values = fc.tuple(fc.array(pieces), fc.array(pieces), fc.constantFrom(1, 1, 1, 200))
    .map(([before, after, times]) => `${before.join("")}${MARK}${after.join("")}`.repeat(times));
  const samples = [
    ...await fc.sample(values, { seed: 7, numRuns: 12 }),
    `@${MARK}\r`,
    MARK.padEnd(65_536, "&"),
  ];
  const expected = {};
  for (const tea of ["old", "current"]) {
    await Promise.all(samples.map(async (value, n) => {
      const name = `${tea}_${n}`.toUpperCase();
      const outcome = await project.axi([
        "secret",
        "set",
        name,
        "--description=",
        `--body=${value}`,
      ], { tea });
      assertHidden(outcome);
      const isLongUnicode = Buffer.byteLength(value) > 1000 && /[^\0-\x7f]/.test(value);
      if (outcome.code && tea === "old" && isLongUnicode) outcome.fails("TEA_TOO_OLD");
      else outcome.ok();
      expected[name] = outcome.code ? undefined : value;
    }));
  }
  const secrets = await stored(project);
  for (const [name, value] of Object.entries(expected)) assert.equal(secrets[name], value, name);
});

Deno.test("no mistake, dry run or refusal shows the value", async () => {
  const replies = {
    "GET actions/secrets": [],
    "PUT actions/secrets/KEY": reply(400, { message: `bad body {"data":"${MARK}"}` }),
  };
  const lines = [
    `set KEY --body ${MARK} --dry-run`,
    `set KEY --body ${MARK}`,
    `set KEY ${MARK}`,
    `set KEY=${MARK}`,
    `set KEY ${MARK} --rep o/r`,
    `set KEY --boyd ${MARK}`,
    `set KEY --${MARK}`,
    `st KEY ${MARK}`,
    `set KEY -b${MARK} --env prod`,
    `set KEY --body ${MARK.padEnd(65_537, "x")}`,
  ];
  for (const line of lines) {
    const outcome = await faked(`secret ${line}`, replies);
    assertHidden(outcome);
    assert.equal(outcome.code === 0, line.endsWith("--dry-run"));
  }
});

Deno.test("an environment, a reserved name and a missing value are refused before any request", async () => {
  const project = await newProject();
  const expected = [
    ["KEY --env prod", "abc", "NOT_SUPPORTED", "The server has no environments"],
    ["GITEA_KEY", "abc", "VALIDATION_ERROR", /reserves names that start with GITEA_/],
    ["my-key", "abc", "VALIDATION_ERROR", /letters, digits and _/],
    ["KEY", "\n", "VALIDATION_ERROR", /empty/],
    ["KEY", undefined, "VALIDATION_ERROR", /Nothing is piped/],
  ];
  for (const [words, stdin, code, message] of expected) {
    assert.deepEqual(
      (await project.axi(`secret set ${words}`, { stdin })).fails(code, message).requests,
      [],
    );
  }
  assert.deepEqual(await project.get("actions/secrets"), []);
});

Deno.test("replacing a secret keeps its description", async () => {
  const project = await newProject();
  (await project.axi('secret set KEY --description "For deploys"', { stdin: "old" })).ok();
  assert.equal((await project.axi("secret set key -b new")).data.secret.status, "updated");
  assert.equal((await project.axi("secret list")).data.secrets[0].description, "For deploys");
  assert.equal((await stored(project)).KEY, "new");
});

Deno.test("an organisation's secrets are apart from the repository's, and are listed past a page", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  for (let n = 0; n < 51; n++) {
    await project.owner.rest("PUT", `orgs/${org}/actions/secrets/S${n}`, { data: "x" });
  }
  (await project.axi(`secret set KEY -b abc --org ${org}`)).ok();
  (await project.axi(`secret delete s0 --org ${org}`)).ok();
  assert.equal((await project.axi(`secret list --org ${org}`)).data.secrets.length, 51);
  assert.equal((await project.axi("secret list")).stdout, "count: 0\n");
  (await project.axi("secret delete KEY")).fails("NOT_FOUND", /KEY: not found in org-/);
  (await project.axi("secret list --org no-such")).fails(
    "NOT_FOUND",
    'Organisation "no-such" not found',
  );
});

Deno.test("a collaborator is told that secrets and variables are the owner's", async () => {
  const project = await newProject();
  await project.invite(contributor);
  for (
    const line of [
      "secret list",
      "secret set A -b x --description=",
      "variable list",
      "variable get A",
    ]
  ) {
    (await project.axi(line, { as: contributor })).fails("FORBIDDEN", /owner/);
  }
});

Deno.test("a write with --org and a repository is refused, as it would reach every repository", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  for (
    const verb of [
      "secret set K -b v",
      "variable set K -b v",
      "secret delete K",
      "variable delete K",
    ]
  ) {
    const both = await project.axi(`${verb} --org ${org} -r ${project.fullName}`);
    both.fails("VALIDATION_ERROR", /not both/);
    assert.deepEqual(both.requests, []);
  }
  for (const flag of ["--repos app", "--visibility private"]) {
    (await project.axi(`secret set K -b v --org ${org} ${flag}`)).fails(
      "NOT_SUPPORTED",
      /cannot keep/,
    );
  }
  (await project.axi(`secret set K -b v --org ${org} --visibility all`)).ok();
  (await project.axi(`repo create new --private -r ${org}/new`)).fails(
    "VALIDATION_ERROR",
    /takes no --repo/,
  );
});

Deno.test("a corrected command hides the value, whatever the other words are", async () => {
  const project = await newProject();
  for (const line of ["secret set api", "secret set A --org api", "-l set secret set A"]) {
    const { stdout } = await project.axi(`${line} --body hunter2 --descriptio x`);
    assert.match(stdout, /--body <value> --description/);
  }
});
