import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { reader } from "../../support/server.ts";

Deno.test("a lone template is found wherever Gitea's page looks, by file, name or as the default", async () => {
  const project = await newProject();
  await project.init({
    ".gitea/issue_template.md": "## Steps\n\n---\n\nMore\n---\n",
    ".github/ISSUE_TEMPLATE.md":
      "\ufeff---\r\nname: Report\r\nabout: A fault\r\n---\r\n## Seen\r\n",
    ".github/issue_template.yml":
      "name: Form\nabout: x\nbody:\n- type: input\n  attributes: {label: Version}\n",
  });
  for (
    const [given, body] of [
      ["default", "## Steps\n\n---\n\nMore\n---\n"],
      [".gitea/issue_template.md", "## Steps\n\n---\n\nMore\n---\n"],
      ["report", "## Seen\r\n"],
      ["Form", "### Version"],
    ]
  ) {
    const { stdout } = (await project.axi(`issue create --title x --template ${given} -q .number`))
      .ok();
    assert.equal((await project.get(`issues/${Number(stdout)}`)).body, body);
  }
  (await project.axi("issue create --title x --template other")).fails("VALIDATION_ERROR");
  (await (await newProject()).axi("issue create --title x --template default")).fails(
    "VALIDATION_ERROR",
  );
});

const FRONT =
  '---\nname: Bug\nabout: A bug\ntitle: "[Bug]: "\nlabels: bug, gone\nassignees: [maintainer]\n---\n';

const summary = (
  { title, body, labels, assignees },
) => [title, body, labels.map(({ name }) => name), assignees?.map(({ login }) => login)];

Deno.test("a template gives its title prefix, labels and assignees, and names what it cannot", async () => {
  const project = await newProject();
  await project.init({ ".gitea/ISSUE_TEMPLATE/bug.md": `${FRONT}## Steps\n` });
  for (const name of ["bug", "ui"]) await project.label(name);
  const { data } = (await project.axi("issue create -t Crash -T bug --label ui", { tea: "old" }))
    .ok();
  assert.match(data.warning, /label "gone" was left out/);
  assert.deepEqual(summary(await project.get("issues/1")), ["[Bug]: Crash", "## Steps\n", [
    "bug",
    "ui",
  ], ["maintainer"]]);
  const outsider =
    (await project.axi("issue create -t '[bug]: Hang' -T bug -b Mine", { as: reader })).ok();
  assert.match(outsider.data.warning, /need write access/);
  assert.deepEqual(summary(await project.get("issues/2")), ["[bug]: Hang", "Mine", [], undefined]);
});

Deno.test("a PR's template or form is found in any folder, and follows the commits of --fill", async () => {
  const project = await newProject();
  await project.init({
    ".forgejo/pull_request_template.md": `${FRONT}\n## Checklist\n`,
    ".github/PULL_REQUEST_TEMPLATE.yaml":
      "name: Form\nabout: x\nbody:\n- type: input\n  attributes: {label: Why}\n",
  });
  await project.label("bug");
  for (const branch of ["one", "two"]) {
    await project.commit(branch, { a: branch }, { from: "main", message: "Mend it\n\nIt broke." });
  }
  (await project.axi("pr create -H one --fill -T default")).ok();
  assert.deepEqual(summary(await project.get("pulls/1")), [
    "[Bug]: Mend it",
    "It broke.\n\n## Checklist\n",
    ["bug"],
    ["maintainer"],
  ]);
  const draft = await project.axi("pr create -H two -t 'WIP: T' -T default --dry-run --json");
  assert.equal(draft.data.requests[0].body.title, "WIP: [Bug]: T");
  (await project.axi("pr create -H two -t T -T form")).ok();
  assert.equal((await project.get("pulls/2")).body, "### Why");
});

Deno.test("a template counts however it was saved, and its prefix is a whole word", async () => {
  const project = await newProject();
  await project.label("bug");
  const text = (name) => `---\nname: ${name}\nabout: A fault\ntitle: Bug\nlabels: bug\n---\nText\n`;
  await project.init({
    ".gitea/ISSUE_TEMPLATE/a.md": text("Windows").replaceAll("\n", "\r\n"),
    ".gitea/ISSUE_TEMPLATE/b.md": `\ufeff${text("Marked")}`,
    ".gitea/ISSUE_TEMPLATE/c.md": text("Mixed").replace("---\nText", "---\r\nText"),
    ".gitea/ISSUE_TEMPLATE/d.md": text("Unquoted").replace("Bug", "[Bug]"),
  });
  for (const name of ["Windows", "Marked", "Mixed", "Unquoted"]) {
    const wanted = `${name === "Unquoted" ? "[Bug]" : "Bug"} bugle call`;
    const { data } = (await project.axi(`issue create -t "bugle call" -T ${name}`)).ok();
    const { title, body, labels } = await project.get(`issues/${data.issue.number}`);
    assert.deepEqual([title, body.trim(), labels.length], [wanted, "Text", 1], name);
  }
});

Deno.test("a PR's default template is the lone one, and never one of a folder", async () => {
  const project = await newProject();
  await project.init({ ".github/PULL_REQUEST_TEMPLATE/release.md": "## Release\n" });
  await project.commit("topic", { a: "a" }, { from: "main" });
  const create = () => project.axi("pr create -H topic -t T -T default");
  (await create()).fails("VALIDATION_ERROR", 'Unknown template "default"');
  await project.commit("main", { ".github/pull_request_template.md": "## Usual\n" });
  (await create()).ok();
  assert.equal((await project.get("pulls/1")).body, "## Usual\n");
});

Deno.test("a template's prefix is a whole word in letters beyond ASCII too", async () => {
  const project = await newProject();
  const cases = [
    ["Fehler", "Fehlerübersicht leer", "Fehler Fehlerübersicht leer"],
    ["Баг", "Багаж пуст", "Баг Багаж пуст"],
    ["Баг", "баг в меню", "баг в меню"],
    ["缺陷", "缺陷登录失败", "缺陷登录失败"],
  ];
  await project.init(Object.fromEntries(cases.map(([prefix], at) => [
    `.gitea/ISSUE_TEMPLATE/${at}.md`,
    `---\nname: t${at}\nabout: A fault\ntitle: ${prefix}\n---\nText\n`,
  ])));
  for (const [at, [, title, wanted]] of cases.entries()) {
    (await project.axi(["issue", "create", "-t", title, "-T", `t${at}`])).ok();
    assert.equal((await project.get(`issues/${at + 1}`)).title, wanted);
  }
});

Deno.test("a form's box that is for the page alone stays out of the body", async () => {
  const project = await newProject();
  const options = "[{label: I have searched, visible: [form]}, {label: It is urgent}]";
  await project.init({
    ".gitea/ISSUE_TEMPLATE/form.yaml":
      `name: Form\nabout: x\nbody:\n- type: checkboxes\n  attributes: {label: Terms, options: ${options}}\n`,
  });
  (await project.axi("issue create -t T -T form")).ok();
  assert.equal((await project.get("issues/1")).body, "### Terms\n\n- [ ] It is urgent");
});
