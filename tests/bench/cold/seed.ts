import { Account } from "../../../scripts/lib/account.ts";
import { actionsRun } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { release } from "../../support/releases.ts";
import { newAccount, newOrg, server } from "../../support/server.ts";

const PARTS = ["forecast", "radar", "station", "export", "alerts", "login", "map"];
const SYMPTOMS = [
  "is slow after midnight",
  "shows a blank page",
  "loses the unit setting",
  "needs a dark theme",
  "should be documented",
];
const PROSE =
  "Seen on the staging server with the default settings. It happens about one time in three, and the log shows nothing unusual. ";
const source = (name, count, changed = {}) =>
  Array.from(
    { length: count },
    (_, n) => changed[n] ?? `export const ${name}${n} = convert(readings[${n}], "metric");`,
  ).join("\n") + "\n";

const LOG = [
  ...Array.from({ length: 900 }, (_, n) => `tests/test_parse.py::test_sample[${n}] PASSED`),
  "tests/test_wind.py::test_gust_rounding FAILED",
  "=================================== FAILURES ===================================",
  "______________________________ test_gust_rounding ______________________________",
  ">       assert gust(12.5) == 13",
  "E       assert 12 == 13",
  "tests/test_wind.py:41: AssertionError",
  "========================= 1 failed, 900 passed in 4.1s =========================",
  "  ❌  Failure - Main pytest",
];

let people;

/** A private weather service with 40 issues and 7 PRs, and an agent who is a plain collaborator. */
export async function seedWeather() {
  const [ines, omar, priya] = await (people ??= Promise.all(
    ["ines", "omar", "priya"].map((name) => Account.create(server, name)),
  ));
  const agent = await newAccount();
  const project = await newProject({ owner: ines, org: await newOrg(ines), private: true });
  for (const user of [omar, priya, agent]) await project.invite(user);
  await project.init({
    "README.md": "# Weather\n",
    "src/wind.js": source("wind", 200),
    "config/limits.json": '{\n  "stations": 250,\n  "retries": 3\n}\n',
  });
  await release(project, "v2.3.0", {
    name: "Autumn",
    body: "Adds radar tiles.",
    assets: { "weather.tar.gz": "x" },
  });
  const label = {};
  for (const name of ["bug", "feature", "docs", "urgent", "wontfix"]) {
    label[name] = (await project.label(name)).id;
  }
  const milestone = (await project.milestone("v2.4", { due_on: "2027-03-15T23:59:59Z" })).id;
  for (let n = 1; n <= 40; n++) {
    await project.issue({
      title: `The ${PARTS[n % 7]} ${SYMPTOMS[n % 5]}`,
      body: PROSE.repeat(1 + n % 3),
      labels: n % 11
        ? [
          [label.bug, label.bug, label.bug, label.feature, label.docs][n % 5],
          ...n % 13 ? [] : [label.urgent],
        ]
        : [],
      assignees: n % 4 ? [] : [n % 8 ? "omar" : "priya"],
      milestone: n % 6 ? undefined : milestone,
    }, [ines, omar, priya][n % 3]);
    if (n % 9 === 0) await project.rest("PATCH", `issues/${n}`, { state: "closed" });
  }
  await project.rest("PATCH", "issues/14", { assignees: [agent.name] });
  const thread = [
    "Can you share the settings?",
    PROSE,
    "I can reproduce it.",
    "Should we cache it?",
    PROSE,
    "Decision: we keep a cache of 90 seconds.",
  ];
  for (const [at, text] of thread.entries()) {
    await project.comment(17, text, [omar, priya, ines][at % 3]);
  }
  await project.comment(9, "The cause was a leap second in the barometer feed.", omar);
  await project.comment(23, "Still there in v2.3.0.", priya);
  await project.attach("issues/31", "trace.txt", "station id 7741 timed out\n");
  const pull = (title, head, files, by, more = {}) =>
    project.pull({ title, head, files, body: PROSE, ...more }, by);
  await pull(
    "Add pressure trends",
    "pressure",
    { "src/pressure.js": source("pressure", 20) },
    omar,
  );
  await project.merge(41, { Do: "squash" });
  const big = {
    "src/radar.js": source("radar", 400, { 310: "export const TILE_TIMEOUT_MS = 4500;" }),
    "src/tiles.js": source("tile", 150),
    "docs/radar.md": "# Radar\n",
  };
  await pull("Rework the radar tiles", "radar", big, priya, { reviewers: [agent.name] });
  await pull("Fix the export's units", "units", { "src/export.js": source("row", 12) }, agent);
  await project.rest("POST", "pulls/43/reviews", {
    event: "REQUEST_CHANGES",
    body: "One thing.",
    comments: [{ path: "src/export.js", new_position: 5, body: "Use the user's locale here." }],
  }, omar);
  await pull("Update the README", "readme", { "README.md": "# Weather\n\nForecasts.\n" }, omar, {
    body: "Closes #4",
  });
  await project.rest("POST", "pulls/44/reviews", { event: "APPROVED" }, priya);
  await pull("WIP: Try another map", "map", { "src/map.js": source("map", 5) }, priya);
  await pull("Speed up alerts", "alerts", { "src/alerts.js": source("alert", 8) }, omar, {
    body: "Closes #25",
  });
  await actionsRun(project, { lint: {}, pytest: { result: "failure", log: LOG } }, {
    pull: { title: "Round the gusts", head: "gusts" },
  });
  await project.commit("stations", { "src/stations.js": source("station", 6) }, {
    from: "main",
    by: agent,
    message: "List the stations",
  });
  await project.commit("spike", { "spike.txt": "x\n" }, { from: "main", by: omar });
  return { project, agent };
}
