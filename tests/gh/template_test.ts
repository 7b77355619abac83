// The expected texts are what gh 2.102 printed for the same templates and the same document.
import assert from "node:assert/strict";
import { compileTemplate } from "../../src/surfaces/gh/template.ts";
import { gh, readOnlyProject, refusal } from "./project.ts";

const DOCUMENT = {
  ...{ n: 3, f: 1.5, s: "Fix the login", no: null, ok: true, m: { a: "x" } },
  l: [{ name: "bug" }, { name: "needs triage" }],
};

const filled = (source) => compileTemplate(source)(DOCUMENT);

Deno.test("a template prints what gh's does", () => {
  assert.equal(
    filled("{{.n}} {{.f}} {{.s}} {{.no}} {{.nosuch}} {{.ok}} {{.m.a}}"),
    "3 1.5 Fix the login <no value> <no value> true x",
  );
  assert.equal(filled('{{range .l}}{{.name}}{{"\\n"}}{{end}}'), "bug\nneeds triage\n");
  assert.equal(filled("b {{- .n }} {{range .no -}} x{{end}}"), "b3 ");
});

Deno.test("a template that is wrong, or beyond what is supported, is refused", () => {
  for (
    const source of ["{{len .l}}", "{{if .ok}}a{{end}}", "{{end}}", "{{.n", "{{}}", "{{range .l}}"]
  ) assert.throws(() => compileTemplate(source), /takes only fields.*Use --jq/, source);
  for (const source of ["{{.no.x}}", "{{.s.x}}", "{{.m}}", "{{range .s}}{{end}}"]) {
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
  assert.deepEqual(refusal(write, /--template takes only/).writes, []);
  refusal(
    await gh(project, "pr list -t x"),
    /^cannot use `--template` without specifying `--json`/,
  );
});
