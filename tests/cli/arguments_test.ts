import assert from "node:assert/strict";
import * as fc from "fast-check";
import { flagName, parseDate, VERSION } from "../../src/core/mod.ts";
import { awkwardText, runs } from "../support/arbitrary.ts";
import { faked, NOW } from "../support/fake.ts";
import { newProject } from "../support/project.ts";
import { allVerbs } from "../support/scenario.ts";

async function sentBody(line, options) {
  return (await faked([...line, "--dry-run", "--json"], { "GET .": { has_issues: true } }, options))
    .ok().data.requests[0].body;
}

Deno.test("flags go anywhere, in either form, and a value may start with a dash", async () => {
  for (
    const line of [
      ["issue", "create", "--title", "T", "--body", "--help"],
      ["--title=T", "issue", "--body=--help", "create"],
      ["-R", "o/r", "issue", "-t", "T", "create", "-b--help", "--full=false"],
      ["issue", "create", "-t=T", "--description", "--help", "--yes"],
    ]
  ) assert.deepEqual(await sentBody(line), { title: "T", body: "--help" }, line.join(" "));
  assert.deepEqual(await sentBody(["issue", "create", "-t", "=T", "-b", ""]), {
    title: "=T",
    body: "",
  });
});

Deno.test("a bad flag, word or value is exit 2, and tea is never run", async () => {
  for (
    const [line, message] of Object.entries({
      "issue close 1 --comentt x": /^Unknown flag --comentt$/,
      "issue create -t x stray": /^Unexpected argument "stray"$/,
      "issue create -t ' '": /^--title must not be empty$/,
      "issue create -t": /^--title needs a value$/,
      "issue create": /^--title is required$/,
      "issue create -t a -t b": /takes one value/,
      "issue create -t a -b b -F -": /not both/,
      "issue close": /^Missing issue number$/,
      "issue close 1e1": /^Invalid issue number/,
      "issue close 0": /1 or more/,
      "issue close 1 --json=maybe": /is a switch/,
      "issue close 1 -r ../x": /must be owner\/name/,
      "issue close 1 --timeout 0": /--timeout/,
      "issue close 1 --format text --json": /disagree/,
      "whoami --__proto__": /Unknown flag/,
      "whoami --fields nam": /Unknown field/,
      [`issue close ${Array.from({ length: 201 }, (_, at) => at + 1)}`]: /the limit is 200/,
    })
  ) assert.deepEqual((await faked(line)).fails("VALIDATION_ERROR", message).spawns, [], line);
});

Deno.test("a mistyped flag, and GitHub's URL, get the corrected command", async () => {
  assert.deepEqual((await faked("issue list --stat closed")).help, [
    "fix: tea-axi issue list --state closed",
  ]);
  assert.deepEqual(
    (await faked("pr view https://git.example.com/o/r/pull/12 --json")).data.help,
    ["fix: tea-axi pr view https://git.example.com/o/r/pulls/12 --json"],
  );
  assert.equal((await faked("issue list -l bug")).help[0], "fix: tea-axi issue list --label bug");
});

Deno.test("gh's --json with fields prints just those", async () => {
  assert.deepEqual(
    (await faked("whoami --json login,id", { "GET /user": { login: "me", id: 4, email: "x" } }))
      .data,
    {
      login: "me",
      id: 4,
    },
  );
});

Deno.test("--version is one x.y.z and nothing else", async () => {
  for (const flag of ["-v", "-V", "--version", "issue list -v"]) {
    assert.equal((await faked(flag)).stdout, `${VERSION}\n`);
  }
  assert.match(VERSION, /^\d\.\d+\.\d+$/);
});

Deno.test("a body file reads the same with a BOM, keeps its line ends, and is refused unless it is UTF-8", async () => {
  const from = (content) => ({ files: { "/home/me/r/body.md": content } });
  const line = ["issue", "create", "-t", "x", "-F", "body.md"];
  assert.equal((await sentBody(line, from("\ufeffé\r\nb\n"))).body, "é\r\nb\n");
  assert.equal(
    (await sentBody(["issue", "create", "-t", "x", "-F", "-"], { stdin: "a\n" })).body,
    "a\n",
  );
  for (
    const [bytes, cause] of [
      [Uint8Array.of(0xff, 0xfe, 97, 0), /UTF-16/],
      [Uint8Array.of(97, 0, 98, 0), /NUL bytes/],
      [Uint8Array.of(99, 0xe9), /Latin-1/],
      [new Uint8Array(16 * 2 ** 20 + 1).fill(97), /over the limit of 16 MB/],
      [undefined, /No such file/],
    ]
  ) (await faked(line, {}, from(bytes))).fails("VALIDATION_ERROR", cause);
  (await faked("issue create -t x -F -")).fails("VALIDATION_ERROR", "Nothing is piped to stdin");
});

Deno.test("a date reads the same in every clear spelling, and an ambiguous one is refused", () => {
  const read = (text, side = "past") => parseDate(text, "--since", NOW, side).toISOString();
  for (
    const text of [
      "2027-01-03",
      " 2027/1/3",
      "20270103",
      "3 Jan 2027",
      "January 3, 2027",
      "2027-01-03T01:00+01:00",
      "2027-01-03 00:00:00Z",
    ]
  ) {
    assert.equal(read(text), "2027-01-03T00:00:00.000Z", text);
  }
  assert.deepEqual(
    [read("7d"), read("1 week ago", "future"), read("1D", "future")].map((iso) => iso.slice(8, 10)),
    ["03", "03", "11"],
  );
  assert.deepEqual(
    ["3 Jan 2027", "2027-01-03T00:00Z", "yesterday", "7d"].map((text) => read(text, "until")),
    [
      "2027-01-03T23:59:59.000Z",
      "2027-01-03T00:00:00.000Z",
      "2027-01-09T23:59:59.000Z",
      read("7d"),
    ],
  );
  assert.throws(() => read("03/01/2027"), /cannot be told apart/);
  for (const text of ["2027-02-30", "2027-13-01", "soon", "3 Foo 2027"]) {
    assert.throws(() => read(text), /is not a date/, text);
  }
});

Deno.test("no argument list makes the parser throw", async () => {
  const verbs = (await allVerbs()).filter(({ name }) => name !== "mcp");
  const lines = fc.constantFrom(...verbs).chain(({ name, command }) => {
    const flags = [
      ...Object.keys(command.flags ?? {}).map(flagName),
      "repo",
      "jq",
      "only",
      "login",
      "format",
      "constructor",
    ];
    const word = fc.oneof(
      fc.constantFrom(
        ...flags.map((flag) => `--${flag}`),
        "--",
        "-",
        "1",
        "-q",
        "-ab",
        "https://",
        "toString",
      ),
      awkwardText,
    );
    return fc.array(word, { maxLength: 5 }).map((
      rest,
    ) => [...name.split(" ").filter(Boolean), ...rest]);
  });
  const tea = () => Promise.resolve({ code: 0, stderr: "HTTP/1.1 403 Forbidden\n\n" });
  await fc.assert(
    fc.asyncProperty(lines, async (argv) => {
      const { code, stdout, data } = await faked(argv, {}, { tea }).then((outcome) =>
        outcome.code ? outcome : { code: 0 }
      );
      if (code) assert.doesNotMatch(data.code ?? "", /^(UNKNOWN)$/, stdout);
    }),
    runs(3000),
  );
});

Deno.test("the version never stands in for a write, or for a call with other words", async () => {
  for (const line of ["pr merge -v", "run view 1 -v", "release create --version 1.2"]) {
    (await faked(line)).fails("VALIDATION_ERROR", /go alone/);
  }
});

Deno.test("a second value from stdin is not told that nothing is piped", async () => {
  const project = await newProject();
  const outcome = await project.axi("api markdown -F Text=@- -F Context=@-", { stdin: "text" });
  outcome.fails("VALIDATION_ERROR", "stdin is already in use");
});

Deno.test("a flag's value that is spelt like a noun or a verb does not choose the command", async () => {
  const project = await newProject();
  await project.issue({ labels: [(await project.label("release")).id] });
  assert.equal((await project.axi("--label release issue list -q .count")).stdout, "1\n");
  (await project.axi("issue --comment reopen close 1")).ok();
  const [{ state }, [{ body }]] = await Promise.all(
    ["issues/1", "issues/1/comments"].map((path) => project.get(path)),
  );
  assert.deepEqual([state, body], ["closed", "reopen"]);
});

Deno.test("a list keeps its order when its flag is spelt both short and long", async () => {
  const project = await newProject();
  const line = "api markdown -f a[]=1 --raw-field a[]=2 -f=a[]=3 --dry-run --json";
  assert.deepEqual((await project.axi(line)).ok().data.requests[0].body.a, ["1", "2", "3"]);
});
