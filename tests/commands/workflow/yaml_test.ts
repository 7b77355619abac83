import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";

const JOBS = "jobs:\n  job:\n    runs-on: nowhere\n    steps:\n      - run: 'true'\n";
const dispatch = (input) => `on:\n  workflow_dispatch:\n    inputs:\n      env:\n${input}\n${JOBS}`;

const ACCEPTED = {
  bracket: dispatch("        type: choice\n        options: [\n          a, b\n        ]"),
  margin: dispatch("        type: choice\n        options: [\na,\nb]").replaceAll("\n", "\r\n"),
  quote: dispatch('        description: "two\n  lines"#note'),
  tag: dispatch("        default: !!int 3"),
  merge: `env: &shared\n  type: choice\n${dispatch("        <<: *shared\n        options: [a]")}`,
  documents: `\ufeff---\n${dispatch("        type: string")}---\n`,
};

Deno.test("a workflow that Gitea runs is not refused for its YAML", async () => {
  const project = await newProject();
  await project.init(Object.fromEntries(
    Object.entries(ACCEPTED).map(([name, text]) => [`.gitea/workflows/${name}.yml`, text]),
  ));
  for (const name of Object.keys(ACCEPTED)) {
    (await project.axi(`workflow run ${name} -f env=a`)).ok();
  }
  assert.equal((await project.get("actions/runs")).total_count, Object.keys(ACCEPTED).length);
});

Deno.test("an input that is required in YAML's other words, with a null default, must be given", async () => {
  const project = await newProject();
  await project.init({
    ".gitea/workflows/a.yml": dispatch("        required: yes\n        default: ~"),
  });
  (await project.axi("workflow run a")).fails("VALIDATION_ERROR", "Missing required input: env");
});
