// The expected texts are what gh 2.102 printed for the same templates and the same document.
import assert from "node:assert/strict";
import { compileTemplate } from "../../src/surfaces/gh/template/mod.ts";
import { gh, readOnlyProject, refusal } from "./project.ts";

const DOCUMENT = {
  ...{ n: 3, f: 1.5, big: 12345678, s: "Fix the login", e: "", no: null, ok: true },
  ...{ at: "2024-03-05T14:07:09Z", m: { b: 1, a: "x" }, none: [] },
  l: [{ name: "bug", n: 1 }, { name: "needs triage", n: 22 }],
};

const filled = (source) => compileTemplate(source, Date.parse("2027-01-02T13:00:00Z"))(DOCUMENT);

Deno.test("a template prints what gh's does", () => {
  for (
    const [source, expected] of [
      [
        "{{.n}} {{.f}} {{.s}} {{.no}} {{.nosuch}} {{.ok}} {{.m}} {{.l}} {{.m.a}}",
        "3 1.5 Fix the login <no value> <no value> true map[a:x b:1] [map[n:1 name:bug] map[n:22 name:needs triage]] x",
      ],
      ['{{range .l}}{{.name}}{{"\\n"}}{{end}}', "bug\nneeds triage\n"],
      [
        "{{range $i, $x := .l}}{{if $i}}, {{end}}{{$i}}={{$x.name}} {{$.n}}{{end}}",
        "0=bug 3, 1=needs triage 3",
      ],
      [
        "{{range $k, $v := .m}}{{$k}}:{{$v}};{{end}}{{range .none}}x{{else}}none{{end}}",
        "a:x;b:1;none",
      ],
      [
        '{{if .e}}a{{else if eq .s "x" "Fix the login"}}b{{else}}c{{end}}{{with .m}}{{.a}}{{end}}{{with .no}}x{{else}}y{{end}}',
        "bxy",
      ],
      ["a  {{- /* c */ -}}  b {{- .n }} {{`r\\n}}`}}", "ab3 r\\n}}"],
      [
        '{{printf "#%v %-6s|%5s|%q %.0f %.2f %t %%" .n "a" "b" .s .big .f .ok}}',
        '#3 a     |    b|"Fix the login" 12345678 1.50 true %',
      ],
      [
        '{{.l | pluck "name" | join ", "}} {{len .l}} {{len .s}} {{(index .l 1).name}} {{index .m "a"}} {{slice .s 0 3}}',
        "bug, needs triage 2 13 needs triage x Fix",
      ],
      [
        '{{range .l}}{{tablerow (printf "#%v" .n | autocolor "green") .name .n}}{{end}}',
        "#1   bug           1\n#22  needs triage  22\n",
      ],
      ['{{tablerow "a" "b"}}{{tablerow "ccc" .no}}{{tablerender}}end', "a    b\nccc  \nend"],
      ['x{{tablerow .f .ok "a\\nb"}}y', "xy1.50  true  a\n"],
      [
        '{{timefmt "2006-01-02 15:04:05 Jan Mon January 2 3PM 06 MST Z07:00" .at}} {{timeago .at}}',
        "2024-03-05 14:07:09 Mar Tue March 5 2PM 24 UTC Z 2 years ago",
      ],
      [
        "{{truncate 8 .s}}|{{truncate 3 .s}}|{{truncate 50 .s}}|{{truncate 5 .no}}",
        "Fix t...|Fix|Fix the login|",
      ],
      ['{{contains "the" .s}} {{hasPrefix "Fix" .s}} {{hasSuffix "x" .s}}', "true true false"],
      [
        '{{and .ok .s}} {{or .e .no "z"}} {{not .none}} {{ne .s "a"}} {{gt (len .l) 1}} {{lt .f 2.0}}',
        "Fix the login z true true true true",
      ],
      [
        '{{$a := "x"}}{{range .l}}{{$a = .name}}{{end}}{{$a}} {{print .n .f "a" "b" .n}} {{println .n "a"}}',
        "needs triage 3 1.5ab3 3 a\n",
      ],
      [
        '{{color "red" .s}} {{hyperlink "http://x" "t"}}',
        "Fix the login \u001b]8;;http://x\u001b\\t\u001b]8;;\u001b\\",
      ],
      ["{{if and .no .no.x}}a{{end}}{{range .no}}x{{end}}", ""],
    ]
  ) assert.equal(filled(source), expected, source);
});

Deno.test("a template that is wrong, or beyond what is supported, is refused", () => {
  const unreadable =
    "{{nosuch .s}} {{if_.ok}} {{end}} {{.n {{}} {{(len_.l}} {{.n_.f}} {{if_.ok}}{{else}} {{range_.l}}{{break}}{{end}} {{$x}} {{and}} {{if_.ok}}{{else}}{{else}}{{end}}";
  for (const source of unreadable.split(/ (?=\{)/).map((one) => one.replace("_", " "))) {
    assert.throws(() => compileTemplate(source, 0), /--template cannot be read/, source);
  }
  for (const source of ["{{.no.x}}", "{{.s.x}}", "{{index .l 5}}", '{{printf "%x" .n}}']) {
    assert.throws(() => filled(source), /--template failed/, source);
  }
});

Deno.test("--template formats --json and the replies of api, and is read before any write", async () => {
  const project = await readOnlyProject();
  const printed = async (line) => (await gh(project, line)).ok().stdout;
  assert.equal(
    await printed("pr view 3 --json number,url -t '{{.number}} {{.url}}'"),
    `3 ${project.url}/pulls/3`,
  );
  assert.equal(
    await printed("issue list -s all --json title -t '{{range .}}{{.title}};{{end}}'"),
    "Old;Login  fails;",
  );
  assert.equal(await printed("api user -t {{.login}}"), "maintainer");
  assert.equal(
    (await project.axi("pr view 3 --json number --template {{.number}}")).ok().stdout,
    "3",
  );
  const write = await gh(project, "api repos/{owner}/{repo}/issues/1/comments -f body=x -t {{.id");
  assert.deepEqual(refusal(write, /--template cannot be read/).writes, []);
  refusal(
    await gh(project, "pr list -t x"),
    /^cannot use `--template` without specifying `--json`/,
  );
});
