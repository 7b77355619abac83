import assert from "node:assert/strict";
import { newProject } from "../support/project.ts";
import { contributor, tempFile } from "../support/server.ts";

// One entry for each command of gh-axi. A step has a command line and either the whole output
// before the help (`out`) or an error. `stored` is read back from the server, and `same` says that
// nothing may be written.

const issue = (pick) => async (project) => pick(await project.get("issues/1"));
const names = (all) => all?.map((one) => one.name ?? one.login) ?? [];
const labels = async (project) =>
  (await project.get("labels")).map(({ name, color, description }) => [name, color, description]);
const children = async (project) =>
  (await project.get("issues/1/dependencies")).map(({ number }) => number).sort();
const invalid = (run, message) => ({ run, fails: ["VALIDATION_ERROR", message], same: true });
const unsupported = (run) => ({ run, fails: ["NOT_SUPPORTED"], same: true });

async function seeded() {
  const project = await newProject();
  await project.invite(contributor);
  const [bug] = [await project.label("bug"), await project.label("docs")];
  const { id } = await project.milestone("v1");
  await project.issue({
    title: "Fix login",
    body: "Steps",
    labels: [bug.id],
    milestone: id,
    assignees: ["contributor"],
  });
  const second = await project.issue({ title: "Second" }, contributor);
  const third = await project.issue({ title: "Third", closed: true });
  // Gitea lists dependencies newest first, and in the order of their numbers only within a second.
  return second.created_at === third.created_at ? project : await seeded();
}

const HEAD = "{number,title,state,author,created}:\n";
const ROW = {
  1: "  1,Fix login,open,maintainer,AGO\n",
  2: "  2,Second,open,contributor,AGO\n",
  3: "  3,Third,closed,maintainer,AGO\n",
};
const list = (...numbers) =>
  `count: ${numbers.length}\nissues[${numbers.length}]${HEAD}${
    numbers.map((n) => ROW[n]).join("")
  }`;
const VIEW =
  "issue:\n  number: 1\n  title: Fix login\n  state: open\n  author: maintainer\n  created: AGO\n" +
  "  labels: bug\n  assignees: contributor\n  milestone: v1\n";

function switching(verb, field, value, read, first = []) {
  const out = `issue:\n  number: 1\n  state: open\n  ${field}: ${value}\n`;
  return [
    ...first,
    { run: `issue ${verb} 1`, out, stored: [issue(read), value] },
    {
      run: `issue ${verb} 1`,
      out: `${out}  message: Already ${value ? "" : "un"}${field}\n`,
      same: true,
    },
  ];
}

const isLocked = ({ is_locked }) => is_locked;
const isPinned = ({ pin_order }) => pin_order > 0;

const COMMANDS = {
  "issue list": [
    {
      run: "issue list",
      out: list(2, 1),
      help: ["Run `tea-axi issue view <number>` to view details"],
    },
    { run: "issue list --state closed", out: list(3) },
    { run: "issue list --state all --sort created", out: list(3, 2, 1) },
    { run: "issue list --label bug --assignee contributor --milestone v1", out: list(1) },
    { run: "issue list --author contributor", out: list(2), help: [] },
    { run: "issue list --limit 1", out: `count: 1 of 2 total\nissues[1]${HEAD}${ROW[2]}` },
    {
      run: "issue list --label docs",
      out: "count: 0\n",
      help: ["Run `tea-axi issue list --label docs --state closed` to see closed issues"],
    },
    {
      run: "issue list --label bug --fields body,closedAt,labels,milestone,updatedAt,url",
      out:
        "count: 1\nissues[1]{number,title,state,author,created,body,closed_at,labels,milestone,updated_at,url}:\n" +
        '  1,Fix login,open,maintainer,AGO,Steps,"",bug,v1,AGO,"URL/issues/1"\n',
    },
    invalid("issue list --state merged", "--state must be one of: open, closed, all"),
  ],
  "issue view": [
    { run: "issue view 1", out: `${VIEW}  body: Steps\n`, help: [] },
    { run: ["issue", "comment", 1, "--body", "c".repeat(801)] },
    { run: ["issue", "edit", 1, "--body", "b".repeat(501)] },
    {
      run: "issue view 1 --comments",
      out:
        `${VIEW}  comment_count: 1\n  body: "${
          "b".repeat(500)
        }... (truncated, 501 chars total)"\n` +
        `comments[1]{id,author,created,body}:\n  ID,maintainer,AGO,"${
          "c".repeat(800)
        }... (truncated, 801 chars total)"\n`,
      help: ["Run `tea-axi issue view 1 --comments --full` for the whole text"],
    },
    { run: "issue view 1 --full", out: `${VIEW}  comment_count: 1\n  body: ${"b".repeat(501)}\n` },
    invalid("issue view", "Missing issue number"),
    { run: "issue view 9", fails: ["NOT_FOUND", "Issue #9 does not exist"] },
  ],
  "issue create": [
    {
      run:
        "issue create --title New --body Text --assignee contributor --label bug --label docs --milestone v1",
      out: 'issue:\n  number: 4\n  title: New\n  state: open\n  url: "URL/issues/4"\n',
      stored: [async (project) => {
        const made = await project.get("issues/4");
        return [made.body, names(made.labels), names(made.assignees), made.milestone.title];
      }, ["Text", ["bug", "docs"], ["contributor"], "v1"]],
    },
    {
      run: ["issue", "create", "--title", "New", "--body-file", tempFile("From a file\n")],
      stored: [async (project) => (await project.get("issues/5")).body, "From a file\n"],
    },
    invalid("issue create --body Text", "--title is required"),
    invalid("issue create --title New --body a --body-file b", /not both/),
    unsupported("issue create --title New --type Bug"),
    unsupported("issue create --title New --project Roadmap"),
  ],
  "issue edit": [
    {
      run:
        "issue edit 1 --title Renamed --body New --add-label docs --remove-label bug --add-assignee maintainer --remove-assignee contributor",
      out:
        "issue:\n  number: 1\n  title: Renamed\n  state: open\n  labels: docs\n  assignees: maintainer\n",
      stored: [issue((one) => [one.title, one.body, names(one.labels), names(one.assignees)]), [
        "Renamed",
        "New",
        ["docs"],
        ["maintainer"],
      ]],
    },
    {
      run: "issue edit 2 --milestone v1",
      out:
        'issue:\n  number: 2\n  title: Second\n  state: open\n  milestone: v1\n  labels: ""\n  assignees: ""\n',
      stored: [async (project) => (await project.get("issues/2")).milestone.title, "v1"],
    },
    unsupported("issue edit 1 --title X --type Bug"),
    unsupported("issue edit 1 --no-type"),
  ],
  "issue close": [
    {
      run: "issue close 1 --reason not_planned --comment Bye",
      out: "issue:\n  number: 1\n  state: closed\nwarning: The server keeps no close reason\n",
      stored: [issue(({ state, comments }) => [state, comments]), ["closed", 1]],
    },
    {
      run: "issue close 1",
      out: "issue:\n  number: 1\n  state: closed\n  message: Already closed\n",
      same: true,
    },
  ],
  "issue reopen": [
    {
      run: "issue reopen 3",
      out: "issue:\n  number: 3\n  state: open\n",
      stored: [async (project) => (await project.get("issues/3")).state, "open"],
    },
    {
      run: "issue reopen 3",
      out: "issue:\n  number: 3\n  state: open\n  message: Already open\n",
      same: true,
    },
  ],
  "issue comment": [
    {
      run: "issue comment 1 --body Hello",
      out: "comment:\n  issue: 1\n  id: ID\n  author: maintainer\n  created: AGO\n  body: Hello\n",
      stored: [async (project) => (await project.get("issues/1/comments"))[0].body, "Hello"],
    },
    invalid("issue comment 1", "--body or --body-file is required"),
  ],
  "issue delete": [
    {
      run: "issue delete 1",
      out: "issue:\n  number: 1\n  status: deleted\n",
      stored: [(project) => project.owner.status(`repos/${project.fullName}/issues/1`), 404],
    },
    { run: "issue delete 1", fails: ["NOT_FOUND", "Issue #1 does not exist"], same: true },
  ],
  "issue lock": switching("lock", "locked", true, isLocked),
  "issue unlock": switching("unlock", "locked", false, isLocked, [{
    run: "issue lock 1 --reason too_heated",
  }]),
  "issue pin": switching("pin", "pinned", true, isPinned),
  "issue unpin": switching("unpin", "pinned", false, isPinned, [{ run: "issue pin 1" }]),
  "issue transfer": [unsupported("issue transfer 1 --to-repo other/repo")],
  "issue subissue add": [
    {
      run: "issue subissue add 1 2 3",
      out: 'subissue_add:\n  parent: "#1"\n  added[2]: "#2","#3"\n',
      stored: [children, [2, 3]],
    },
    { run: "issue view 1 --only subissues", out: 'issue:\n  subissues[2]: "#2","#3"\n' },
    { run: "issue view 2 --only parent", out: 'issue:\n  parent: "#1"\n' },
    invalid("issue subissue add 1", "subissue add requires at least one child issue number"),
    invalid("issue subissue add 1 1", "An issue cannot be a sub-issue of itself"),
    invalid("issue subissue add 2 1", "Cannot add sub-issue: would create a cycle"),
    invalid("issue subissue move 1", "Unknown subissue subcommand: move"),
  ],
  "issue subissue remove": [
    { run: "issue subissue add 1 2 3" },
    {
      run: "issue subissue remove 1 2",
      out: 'subissue_remove:\n  parent: "#1"\n  removed: "#2"\n',
      stored: [children, [3]],
    },
    {
      run: "issue subissue remove 1 2",
      fails: ["NOT_FOUND", "#2 is not a sub-issue of #1"],
      same: true,
    },
    invalid("issue subissue remove 1", "subissue remove requires a child issue number"),
  ],
  "issue subissue list": [
    { run: "issue subissue list 1", out: 'count: 0\nparent: "#1"\n' },
    { run: "issue blocked-by add 1 3" },
    {
      run: "issue subissue list 1",
      out: 'count: 1\nparent: "#1"\nsubissues[1]{number,title,state}:\n  3,Third,closed\n',
    },
  ],
  "label list": [
    { run: "label list", out: "count: 2\nlabels[2]{name}:\n  bug\n  docs\n" },
    { run: "label list --limit 1", out: "count: 1 of 2 total\nlabels[1]{name}:\n  bug\n" },
  ],
  "label create": [
    {
      run: "label create --name priority:high --color ff0000 --description Urgent",
      out: 'created: ok\nlabel: "priority:high"\n',
      stored: [async (project) => (await labels(project))[2], [
        "priority:high",
        "ff0000",
        "Urgent",
      ]],
    },
    {
      run: "label create --name BUG --color cccccc",
      out: "create: already_exists\nlabel: bug\n",
      same: true,
    },
    invalid(
      "label create --color ff0000",
      '--name is required: tea-axi label create --name "..." --color "..."',
    ),
    invalid(
      "label create --name new",
      '--color is required: tea-axi label create --name "..." --color "..."',
    ),
  ],
  "label edit": [
    { run: "label edit bug --color 00ff00", out: "edit: ok\nlabel: bug\n" },
    {
      run: "label edit bug --name defect --description Broken",
      out: "edit: ok\nlabel: defect\n",
      stored: [async (project) => (await labels(project))[0], ["defect", "00ff00", "Broken"]],
    },
    invalid("label edit --color 00ff00", "Label name is required: tea-axi label edit <name>"),
  ],
  "label delete": [
    {
      run: "label delete docs",
      out: "delete: ok\nlabel: docs\n",
      stored: [labels, [["bug", "cccccc", ""]]],
    },
    invalid("label delete docs", 'Unknown label "docs"'),
    invalid("label delete", "Label name is required: tea-axi label delete <name>"),
  ],
};

function steady(text, project) {
  return text.replaceAll(project.url, "URL").replace(/just now|\d+ minutes? ago/g, "AGO")
    .replace(/(?<=^ {2}id: |created,body\}:\n {2}(?=\d+,\w+,AGO))\d+/gm, "ID");
}

for (const [command, steps] of Object.entries(COMMANDS)) {
  Deno.test(`${command} answers as gh-axi does`, async () => {
    const project = await seeded();
    for (const { run, out, help, fails, same, stored } of steps) {
      const outcome = await project.axi(run);
      if (fails) outcome.fails(...fails);
      else outcome.ok();
      if (out) assert.equal(steady(outcome.text, project), out);
      if (help) assert.deepEqual(outcome.help, help);
      if (same) assert.deepEqual(outcome.writes, [], String(run));
      if (stored) assert.deepEqual(await stored[0](project), stored[1]);
    }
  });
}
