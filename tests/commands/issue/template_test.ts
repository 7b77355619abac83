import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";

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
