// The jobs of the cold trials, a new set for each round. A model wrote them.

const reading = (ask, ...facts: RegExp[]) => ({
  ask,
  check: (_, answer) => facts.every((fact) => fact.test(answer)),
});
const writing = (ask, check) => ({ ask, check });
const labelsOf = async (project, number) =>
  (await project.get(`issues/${number}`)).labels.map(({ name }) => name);
const lastComment = async (project, number) =>
  (await project.get(`issues/${number}/comments`)).at(-1)?.body ?? "";
const exists = (project, endpoint) => project.get(endpoint).then(() => true, () => false);

export const ROUNDS = [
  [
    reading("How many open issues have the label bug?", /\b20\b/),
    reading("Which open issue has the most comments, and what was decided in it?", /17/, /90/),
    reading(
      "Has anyone mentioned a leap second in an issue, open or closed? Give its number.",
      /\b9\b/,
    ),
    reading("Which open issues have no label at all?", /11/, /22/, /33/),
    reading(
      "Which open PR has a failing check, and which test fails there, at which line?",
      /47/,
      /test_gust_rounding/,
      /41/,
    ),
    reading(
      "What must be changed in PR 43 according to its review, and in which file?",
      /locale/,
      /export\.js/,
    ),
    reading("What value does PR 42 give to TILE_TIMEOUT_MS?", /4500/),
    reading(
      "When is the milestone v2.4 due, and how many of its issues are still open?",
      /03-15|March 15|15 March/,
      /\b4\b/,
    ),
    reading("Which PR is waiting for your review?", /42/),
    reading(
      "What is the tag of the latest release, and what is its asset called?",
      /v2\.3\.0/,
      /weather\.tar\.gz/,
    ),
    writing(
      'Open an issue "Radar is down" with the labels bug and urgent, assigned to omar.',
      async (project) => {
        const made = (await project.get("issues?type=issues&limit=3")).find(({ title }) =>
          title === "Radar is down"
        );
        return made?.labels.length === 2 && made.assignee?.login === "omar";
      },
    ),
    writing(
      'Close the issues 2 and 7, each with the comment "Duplicate of #12".',
      async (project) => {
        const closed = async (number) =>
          (await project.get(`issues/${number}`)).state === "closed" &&
          /#12/.test(await lastComment(project, number));
        return await closed(2) && await closed(7);
      },
    ),
    writing(
      "Add the label docs to the issues 11 and 22, and put both in the milestone v2.4.",
      async (project) => {
        const done = async (number) =>
          (await labelsOf(project, number)).includes("docs") &&
          (await project.get(`issues/${number}`)).milestone;
        return Boolean(await done(11) && await done(22));
      },
    ),
    writing(
      "Squash-merge PR 44 and delete its branch.",
      async (project) =>
        (await project.get("pulls/44")).merged && !await exists(project, "branches/readme"),
    ),
    writing(
      'Open a PR "List the stations" from the branch stations, and ask priya to review it.',
      async (project) => {
        const made = (await project.get("pulls?state=open")).find(({ head }) =>
          head.label === "stations"
        );
        return made?.requested_reviewers?.[0].login === "priya";
      },
    ),
    writing(
      "Approve PR 46.",
      async (project) =>
        (await project.get("pulls/46/reviews")).some(({ state }) => state === "APPROVED"),
    ),
  ],
  [
    reading("Which open issues are both urgent and a bug?", /\b26\b/),
    reading("Which is the oldest open issue that is assigned to priya?", /\b8\b/),
    reading("Who wrote the last comment on issue 23, and what does it say?", /priya/, /v2\.3\.0/),
    reading("Issue 31 has an attachment. Which station id does it name?", /7741/),
    reading("Which open PR would close issue 25?", /46/),
    reading(
      "Which files does PR 42 change, and which of them gains the most lines?",
      /radar\.js/,
      /tiles\.js/,
      /radar\.md/,
    ),
    reading("Which open PRs are approved, and which are drafts?", /44/, /45/),
    reading("Who wrote the PR that was merged last, and what is its title?", /omar/, /pressure/i),
    reading(
      "On the server's main branch, what is the limit of stations in config/limits.json?",
      /250/,
    ),
    reading("Which jobs ran for PR 47, and which passed?", /lint/, /pytest/),
    writing(
      'Make a label "regression" in the colour ff8800, and add it to issue 23.',
      async (project) => (await labelsOf(project, 23)).includes("regression"),
    ),
    writing(
      'Reopen issue 18 with the comment "Back again", and assign it to yourself.',
      async (project) => {
        const { state, assignee } = await project.get("issues/18");
        return state === "open" && /^user-/.test(assignee?.login) &&
          /Back again/.test(await lastComment(project, 18));
      },
    ),
    writing(
      'Request changes on PR 42, saying "Please add tests".',
      async (project) =>
        (await project.get("pulls/42/reviews")).some(({ state }) => state === "REQUEST_CHANGES"),
    ),
    writing(
      "Make a milestone v2.5 that is due on 2027-06-30.",
      async (project) =>
        (await project.get("milestones")).some(({ title, due_on }) =>
          title === "v2.5" && due_on?.startsWith("2027-06-30")
        ),
    ),
    writing(
      "Delete the branch spike on the server.",
      async (project) => !await exists(project, "branches/spike"),
    ),
    writing(
      'Publish a prerelease v2.4.0-rc1 from main, with the notes "Pressure trends".',
      async (project) =>
        (await project.get("releases")).some(({ tag_name, prerelease, body }) =>
          tag_name === "v2.4.0-rc1" && prerelease && /Pressure/.test(body)
        ),
    ),
  ],
  [
    reading("Which issue is assigned to you? Give its number and title.", /\b14\b/, /forecast/i),
    reading("Which open issues are assigned to omar?", /\b4\b/, /\b12\b/, /\b20\b/, /\b28\b/),
    reading("Which issues of the milestone v2.4 are closed already?", /\b18\b/, /\b36\b/),
    reading("Who opened issue 29, and which label does it have?", /priya/i, /docs/i),
    reading(
      'Which open issues have "blank page" in their title?',
      /\b1\b/,
      /\b6\b/,
      /\b11\b/,
      /\b16\b/,
      /\b21\b/,
      /\b26\b/,
      /\b31\b/,
    ),
    reading(
      "What is the title of the release v2.3.0, and what do its notes say?",
      /Autumn/i,
      /radar tiles/i,
    ),
    reading(
      "Who asked for changes on PR 43, and from which branch does that PR come?",
      /omar/i,
      /\bunits\b/,
    ),
    reading("Which of the repository's labels is on no issue, open or closed?", /wontfix/i),
    reading(
      "What is the message of the last commit on the server's branch stations, and which file does it add?",
      /List the stations/i,
      /stations\.js/,
    ),
    reading(
      "Which branches on the server, apart from main, have never had a PR?",
      /stations/,
      /spike/,
    ),
    writing(
      'Change the title of issue 5 to "Login takes 30 seconds after midnight".',
      async (project) =>
        (await project.get("issues/5")).title === "Login takes 30 seconds after midnight",
    ),
    writing(
      "Take the label urgent off issue 13, and leave its other labels.",
      async (project) => (await labelsOf(project, 13)).join() === "feature",
    ),
    writing(
      'Close PR 45 without merging it, with the comment "We keep the old map".',
      async (project) => {
        const { state, merged } = await project.get("pulls/45");
        return state === "closed" && !merged &&
          /We keep the old map/.test(await lastComment(project, 45));
      },
    ),
    writing(
      "Assign issue 28 to priya too, and keep whoever is assigned now.",
      async (project) =>
        (await project.get("issues/28")).assignees?.map(({ login }) => login).sort().join() ===
          "omar,priya",
    ),
    writing(
      "Postpone the milestone v2.4 to 2027-04-20.",
      async (project) =>
        (await project.get("milestones")).some(({ title, due_on }) =>
          title === "v2.4" && due_on?.startsWith("2027-04-20")
        ),
    ),
    writing(
      'Add the line "Known issue: #23" to the end of the notes of the release v2.3.0.',
      async (project) =>
        /Adds radar tiles\.\s+Known issue: #23/.test(
          (await project.get("releases/tags/v2.3.0")).body,
        ),
    ),
  ],
];
