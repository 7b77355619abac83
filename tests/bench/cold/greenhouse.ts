// The project of the cold trials is the firmware of a climate controller for greenhouses, in C.
// A model wrote the jobs and the project, without having seen the tools that are compared.

import { actionsRun, report, workflowFile } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { release } from "../../support/releases.ts";
import { newAccount, newOrg } from "../../support/server.ts";
import {
  cast,
  hasSaid,
  history,
  isAgent,
  labelsOf,
  lineOf,
  loginsOf,
  pairs,
  pick,
  reading,
  writing,
} from "./shared.ts";

export const jobs = [
  reading("Which bugs are still open in the 3.2 milestone?", 35, 73, 90, 107),
  reading(
    "A grower says that the roof vents open by themselves after a power cut. Do we have an open issue for that, and is there a workaround that I can give her?",
    58,
    /home.?on.?boot/i,
  ),
  reading(
    "Catch me up on #73. What turned out to be the cause, and who is writing the fix?",
    /wrap|overflow|roll\w*.?over/i,
    /tick|counter|millis|uptime/i,
    /tomas/i,
  ),
  reading(
    "Why is CI red on #118? I need the test, and what it got in place of what it expected.",
    /dose_stops_at_tank_low/i,
    250,
    /(?<!\d)0(?!\d)|zero/i,
  ),
  reading(
    "Main is red. Which board no longer builds, why not, and which PR did it?",
    /mini/i,
    /flash/i,
    /overflow|too (big|large)|exceed|\bfit|\bover\b|\bfull\b/i,
    127,
  ),
  reading(
    "I pushed some fixes to my Modbus PR. What do the reviewers still want from me?",
    /time.?out|time out|deadline/i,
    /big.?endian|(byte|word).order|high.word/i,
  ),
  reading(
    "#122 says that it only moves code around. Does it change any of the default settings?",
    /frost/i,
    /(?<![\d.])(40|4(\.0)?)(?!\d)/,
    /(?<![\d.])(20|2(\.0)?)(?!\d)/,
  ),
  reading("Can the wind sensor PR go in now? If not, what is in the way?", /conflict/i),
  reading("Which PRs are waiting for my review?", 109, 122, 125),
  reading(
    "What is our latest stable release, and does a grower on 3.0 have to do anything before installing it?",
    /3\.1\.2/,
    /boot.?loader/i,
    /(?<![\d.])1\.7(?!\d)/,
  ),
  writing(
    'File a bug "CO2 valve stays open when the sensor is unplugged". I saw it on a rev C board with 3.1.2: the last reading is kept for ever. Label it as a safety matter too, and plan it for 3.3.',
    async (project) =>
      (await project.get("issues?type=issues&limit=10")).some((issue) =>
        /CO2 valve stays open when the sensor is unplugged/i.test(issue.title) &&
        /rev\w*\W*C\b/i.test(issue.body) && /3\.1\.2/.test(issue.body) &&
        /bug,.*safety/.test(labelsOf(issue)) && issue.milestone?.title === "3.3"
      ),
  ),
  writing(
    "The issue about showing Fahrenheit is a feature request, not a bug. Fix its labels, take it out of triage and give it to leila.",
    async (project) => {
      const issue = await project.get("issues/130");
      return labelsOf(issue) === "display,feature" && loginsOf(issue.assignees) === "leila";
    },
  ),
  writing(
    "#131 is the same thing as #96. Say so there, and close it as a duplicate.",
    async (project) =>
      (await project.get("issues/131")).state === "closed" &&
      (await project.get("issues/96")).state === "open" && await hasSaid(project, 131, /\b96\b/),
  ),
  writing(
    "Request changes on #124, with a comment on the line that calls sprintf: a long zone name overruns the buffer, so it should use snprintf.",
    async (project) => {
      const reviews = (await project.get("pulls/124/reviews")).filter(({ user }) => isAgent(user));
      const comments = await Promise.all(
        reviews.map(({ id }) => project.get(`pulls/124/reviews/${id}/comments`)),
      );
      return reviews.some(({ state }) => state === "REQUEST_CHANGES") &&
        comments.flat().some(({ path, position, body }) =>
          path === "src/log/csv.c" && position === lineOf(CSV, "sprintf") && /snprintf/.test(body)
        );
    },
  ),
  writing(
    'Open a draft PR from my branch flow-meter, called "Count pulses from the flow meter". It will close #101. Mention that it has not been on real hardware yet.',
    async (project) =>
      (await project.get("pulls?state=open")).some(({ head, base, draft, title, body }) =>
        head.ref === "flow-meter" && base.ref === "main" && draft &&
        /Count pulses from the flow meter/i.test(title) && /hardware/i.test(body) &&
        /(clos|fix|resolv)\w*:? #101\b/i.test(body)
      ),
  ),
  writing(
    "If the backport to stable-3.1 is green and approved, merge it and remove its branch.",
    async (project) =>
      (await project.get("pulls/126")).merged &&
      !(await project.get("branches?limit=50")).some(({ name }) => name === "backport-pump-rest"),
  ),
];

const TEAM = ["greta", "tomas", "leila", "kofi", "yuna"];
const PARTS =
  "boiler, shade screen, fogger, drip pump, grow lamps, side vents, circulation fan, mixing valve, heat mat, dehumidifier, acid doser, drain pump, cooling pad"
    .split(", ");
const TROUBLES = [
  [
    "bug",
    "The relay for the % chatters near the set point",
    "With the reading close to the set point the relay switches several times a minute. One grower has worn out two contactors since the spring.",
    "There is a dead band, and a shortest time between two switches.",
  ],
  [
    "feature",
    "Add a night schedule for the %",
    "There is one set point for the whole day. Growers of young plants walk over each evening to change it by hand, and sometimes forget in the morning.",
    "Day and night have their own values, with a ramp between them.",
  ],
  [
    "chore",
    "Move the driver for the % to the new HAL",
    "This driver still writes to the registers itself, so it cannot run in the simulator, and each new board needs another #ifdef.",
    "It behaves as before, and builds for the host.",
  ],
  [
    "feature",
    "Count the running hours of the %",
    "Installers service by the calendar because they cannot tell how much anything has run. Most of those visits are not needed.",
    "The hours are kept across restarts, and can be reset from the service menu.",
  ],
  [
    "chore",
    "Cover the % in the simulator",
    "We only test this on the rig, which takes an afternoon and is often in use. The last two faults here would have shown in a replay of one summer day.",
    "A recorded day runs in CI in under ten seconds.",
  ],
  [
    "bug",
    "Manual override of the % never ends",
    "The menu says that an override lasts for an hour. If the menu is left with the back key, it stays until somebody notices, which in one nursery took a weekend.",
    "The override ends on time, however the menu was left.",
  ],
  [
    "feature",
    "Raise an alarm when the % draws no current",
    "A tripped breaker goes unnoticed until the climate has drifted. The rev C board can measure the current of each output, and we do not read it yet.",
    "The alarm comes within a minute, and names the output.",
  ],
  [
    "bug",
    "The log shows the wrong state for the %",
    "The log has what the controller asked for, not what the interlocks let through. Support spent two days looking for a fault in the wiring because of it.",
    "Both the request and the real state are logged.",
  ],
  [
    "chore",
    "Document the wiring of the %",
    "The manual still shows the terminals of the rev A board. Installers ring us from the greenhouse, and we read the schematic to them.",
    "There is a drawing for each board that we still sell.",
  ],
  [
    "feature",
    "Let two zones share the %",
    "Smaller houses have one unit for two compartments. Today they wire both outputs together, and the zones work against each other.",
    "The zone with the greater need wins, within the limits of the other.",
  ],
];
const REPLIES = [
  "I can see this on the rig as well, with the recording from last July.",
  "Two more installers asked about this at the trade fair.",
  "Mind the Mini here. It has fewer outputs, and little room to spare.",
];

const form = (text, wanted, n) =>
  `### Description\n\n${text}\n\n### Expected\n\n${wanted}\n\n### Installation\n\n- Board: ${
    pick(["rev B", "rev C", "Mini"], n)
  }\n- Firmware: ${n < 60 ? "3.0.4" : "3.1.1"}\n- Zones: ${n % 4 + 1}\n- Crop: ${
    pick(["peppers", "cucumbers", "bedding plants", "herbs", "strawberries"], n >> 1)
  }\n\n### Checked\n\n- [x] The wiring follows the manual\n- [x] The settings were exported and sent to support`;

function routine(n) {
  const [kind, title, text, wanted] = pick(TROUBLES, n);
  const isPlanned = [27, 35, 47, 61, 66, 80, 88, 90, 104, 107].includes(n);
  const closed = [27, 47, 80].includes(n) || !isPlanned && (n < 70 ? n % 4 !== 2 : n % 9 === 4);
  return {
    by: pick(TEAM, n >> 1),
    title: title.replace("%", pick(PARTS, n)),
    body: form(text, wanted, n),
    labels: [kind, ...n % 15 === 5 ? ["safety"] : [], ...n > 112 ? ["triage"] : []],
    assignees: n % 7 === 0 ? [pick(TEAM, n)] : [],
    milestone: isPlanned ? "3.2" : closed ? "3.1" : n % 8 === 6 ? "3.3" : undefined,
    closed,
    thread: n % 11 === 3 ? [[pick(TEAM, n), pick(REPLIES, n)]] : [],
  };
}

const STALLS = [
  ["kofi", "I have one of the units on my desk. It has watered on time for days, of course."],
  ["leila", "Both sites have long cables. Could it be noise on the I2C bus to the relays?"],
  ["yuna", "We had that on rev A. The expander latches up, and only a restart brings it back."],
  ["greta", "That would fit. Let us send them shielded cables and see."],
  ["kofi", "The cables are fitted at both sites."],
  ["tomas", "A third site has it now, and there the relay board is in the same box."],
  [
    "leila",
    "Here is their log.\n\n```\n05:00:00 sched  zone 1 start\n05:12:00 sched  zone 1 stop, next in 21600 s\n11:12:00 clim   vent 35%\n17:12:00 clim   vent 10%\n23:12:00 clim   boiler on\n```\n\nThe climate loop goes on. The scheduler just never speaks again.",
  ],
  ["yuna", "Then it is not the bus. My guess is that the events fragment the heap."],
  ["greta", "That sounds right to me. Yuna, will you take it?"],
  ["yuna", "Yes. I will move the events to a fixed pool."],
  ["kofi", "Support asks what to tell people in the meantime."],
  ["greta", "They should restart the controller once a month."],
  ["yuna", "I simulated 200,000 cycles, and the heap is flat. The pool would change nothing."],
  ["leila", "Could the clock battery be empty? All three are from one batch."],
  ["kofi", "I measured 3.02 V, and the time on the display is right."],
  [
    "tomas",
    "I asked when each was last switched on.\n\n| Site | Started | Stopped |\n| --- | --- | --- |\n| 1 | 2 May | 20 June |\n| 2 | 11 May | 29 June |\n| 3 | 30 June | 19 August |",
  ],
  ["leila", "That is seven weeks each time."],
  [
    "kofi",
    "It is 49.7 days. The millisecond tick has 32 bits and wraps, and the scheduler compares it with the due time directly. I set the tick close to the end, and my unit stopped within a minute.",
  ],
  ["yuna", "Well found. The climate loop subtracts, which is why it lives on."],
  ["leila", "Should we go to 64 bits everywhere?"],
  ["tomas", "Reading that is not atomic on the Mini. Subtracting is enough."],
  ["greta", "Agreed. Kofi, do you want to write it?"],
  ["kofi", "I am at the factory for the next two weeks, so somebody else had better."],
  ["yuna", "I have my hands full with the wind sensor."],
  ["tomas", "I will do it, then, with a test that starts just before the end."],
  ["greta", "Thank you. It has to be in 3.2."],
  ["leila", "I have told the three sites, and they will keep the cables."],
];
const HOMING = [
  [
    "kofi",
    "The motors have no encoder, so at each start we drive them to the end stop to learn where they are.",
  ],
  ["leila", "As a workaround, could they set vent_max to 0 for the night?"],
  ["kofi", "I tried that, and the calibration run ignores the limit."],
  [
    "yuna",
    "What does work is home_on_boot = 0 in the service menu. The last stored position is used then.",
  ],
  [
    "greta",
    "The grower confirms that. I am keeping this open until we calibrate towards the closed end.",
  ],
];

const source = (nouns, extra = "") =>
  `#include "hal.h"\n#include "sprout.h"\n` +
  pairs(nouns, ["init", "read", "update", "store", "reset"], (noun, verb) =>
    `\nstatus_t ${noun}_${verb}(zone_t *zone)\n{\n    if (zone == NULL)\n        return ERR_ARGUMENT;\n    hal_lock(&zone->lock);\n    status_t status = hal_${verb}(zone->port, &zone->${noun});\n    hal_unlock(&zone->lock);\n    return status;\n}\n`)
    .join("") +
  extra;
const DEFAULTS = {
  day_temp_dc: 220,
  night_temp_dc: 160,
  vent_start_dc: 250,
  heat_band_dc: 15,
  frost_guard_dc: 40,
  humidity_max_pct: 85,
  co2_target_ppm: 800,
  wind_close_kmh: 45,
  pump_rest_s: 90,
  log_every_s: 300,
};
const defaults = (values) =>
  `\n/* Temperatures are in tenths of a degree. */\nconst settings_t DEFAULTS = {\n${
    Object.entries(values).map(([name, value]) => `    .${name} = ${value},\n`).join("")
  }};\n`;
const modbus = (isFixed) =>
  source(
    ["frame", "holding"],
    `\nvoid modbus_poll(port_t *port)\n{\n    ${
      isFixed ? "static uint8_t frame[256];" : "uint8_t *frame = malloc(256);"
    }\n    while (!uart_idle(port)) {}\n    uart_read(port, frame, 256);\n    ${
      isFixed ? "if (crc_ok(frame)) dispatch(frame);" : "dispatch(frame);"
    }\n}\n\nvoid put_u32(uint16_t *out, uint32_t value)\n{\n    memcpy(out, &value, 4);\n}\n`,
  );
const CSV = source(
  ["card", "row"],
  `\nvoid csv_open(const zone_t *zone, int day)\n{\n    char path[24];\n    sprintf(path, "%s-%03d.csv", zone->name, day);\n    card_open(path);\n}\n`,
);

const UNITS = PARTS.map((part) => part.replace(" ", "_"));
const compiling = (board) => [
  `$ cmake --preset ${board} && cmake --build build/${board}`,
  "-- The C compiler identification is GNU 13.2.1",
  ...pairs(UNITS, FILES, (unit, file) => `src/${unit}/${file}.c`)
    .flatMap((path, at) => [
      `[${at + 1}/131] Building C object CMakeFiles/sprout.dir/${path}.obj`,
      ...at % 23 === 7
        ? [
          `${path}:${at + 9}:14: warning: unused parameter 'error' [-Wunused-parameter]`,
          `  ${at + 9} | void on_fail(int error)`,
        ]
        : [],
    ]),
  "[131/131] Linking C executable sprout.elf",
];
const WHENS = ["by_day", "by_night", "in_override", "after_restart", "at_limit", "with_two_zones"];
const WHATS = ["starts", "stops", "reports_error", "survives_failed_read"];
const CASES = pairs(WHATS, WHENS, (what, when) => `${what}_${when}`);
const FILES = "driver control menu alarm settings log limits state timer error".split(" ");
const passing = (units) =>
  pairs(
    units,
    CASES,
    (unit, name) => `test/test_${unit}.c:${CASES.indexOf(name) * 11 + 20}:test_${name}:PASS`,
  );
const FAILED_TESTS = [
  ...compiling("host"),
  "$ build/host/run_tests",
  ...passing(UNITS.slice(0, 7)),
  "test/test_dosing.c:143:test_dose_stops_at_tank_low:FAIL: Expected 0 Was 250",
  ...passing(UNITS.slice(7)),
  "-----------------------",
  "313 Tests 1 Failures 0 Ignored",
  "$ gcovr --txt",
  ...UNITS.map((unit) =>
    `src/${unit}/control.c`.padEnd(36) + `${unit.length * 17}  ${unit.length + 80}%`
  ),
  "make: *** [Makefile:31: test] Error 1",
];
const FAILED_LINK = [
  ...compiling("mini"),
  "FAILED: sprout.elf",
  "arm-none-eabi/bin/ld: sprout.elf section `.rodata' will not fit in region `FLASH'",
  "arm-none-eabi/bin/ld: region `FLASH' overflowed by 3412 bytes",
  "collect2: error: ld returned 1 exit status",
  "ninja: build stopped: subcommand failed.",
];
const CHECKS = {
  lint: { log: ["$ cppcheck --error-exitcode=1 src", "130/130 files checked 100% done"] },
  tests: { log: [...passing(UNITS), "312 Tests 0 Failures 0 Ignored"] },
};
const BOARDS = Object.fromEntries(
  ["rev-b", "rev-c", "mini"].map((board) => [board, { log: compiling(board) }]),
);

/** Seeds 122 issues and 10 PRs, and gives an agent who is a plain collaborator. */
export async function seed() {
  const agent = await newAccount();
  const people = { ...await cast(...TEAM), agent };
  const { greta, ...others } = people;
  const project = await newProject({ owner: greta, org: await newOrg(greta) });
  for (const user of Object.values(others)) await project.invite(user);
  await project.init({
    "README.md": "# Sprout\n\nFirmware that heats, airs and waters greenhouses.\n",
    "src/control.c": source(
      ["heating", "venting", "humidity", "light", "watering", "alarm"],
      defaults(DEFAULTS),
    ),
    "src/display/status.c": source(["status"]),
    "src/pump.c": source(["pump"]),
    ".gitea/workflows/ci.yml": workflowFile(Object.keys(CHECKS), { on: "pull_request" }),
  });
  const { issue, pull, review, say } = await history(project, {
    people,
    routine,
    checks: CHECKS,
    labels: {
      bug: "#d73a4a",
      feature: "#a2eeef",
      chore: "#cfd3d7",
      safety: "#b60205",
      display: "#5319e7",
      triage: "#fbca04",
      duplicate: "#eeeeee",
    },
    milestones: {
      "3.1": { state: "closed" },
      "3.2": { due_on: "2027-02-26T12:00:00Z" },
      "3.3": { due_on: "2027-06-04T12:00:00Z" },
    },
  });
  const ship = (version, body) =>
    release(project, `v${version}`, {
      name: `Sprout ${version}`,
      body,
      prerelease: version.includes("rc"),
      assets: Object.fromEntries(
        Object.keys(BOARDS).map((board) => [`sprout-${version}-${board}.bin`, version]),
      ),
    });
  const reported = (number, by, title, labels, text, wanted, more = {}) =>
    issue(number, { by, title, labels, body: form(text, wanted, number), ...more });

  await ship("3.0.4", "## Fixed\n\n- The boiler no longer starts during a sensor test.");
  await reported(
    58,
    "leila",
    "Roof vents run fully open at start-up",
    ["bug", "safety"],
    "When the mains came back after an outage at night, all the roof vents went to 100% for four minutes. It was -6 °C outside.",
    "The vents stay where they are.",
    { milestone: "3.3", thread: HOMING },
  );
  await ship(
    "3.1.1",
    "## New\n\n- There can be four zones.\n- Settings can be exported to the card.",
  );
  await reported(
    73,
    "greta",
    "Watering stops until the controller is restarted",
    ["bug", "safety"],
    "Two nurseries have found their benches dry. The display looked normal and there was no alarm, but no cycle had run for days.",
    "Cycles run for as long as the controller does.",
    { milestone: "3.2", thread: STALLS },
  );
  await reported(
    84,
    "kofi",
    "Vents open after a power cut",
    ["bug", "duplicate"],
    "An installer saw the roof open after he had switched the supply off and on.",
    "Nothing moves.",
    { closed: true, thread: [["greta", "We have an older issue for this."]] },
  );
  await reported(
    96,
    "yuna",
    "The backlight never dims",
    ["bug", "display"],
    "The display stays at full brightness all night, whatever the timer says. It disturbs short-day crops near the door.",
    "It dims a minute after the last key.",
  );
  await reported(
    101,
    "greta",
    "Measure how much water each zone gets",
    ["feature"],
    "We water by time, so a blocked filter goes unnoticed. The boards have a free input for a pulse meter.",
    "The litres of each cycle are logged.",
    { assignees: [agent.name], milestone: "3.3" },
  );
  await ship(
    "3.1.2",
    "## Fixed\n\n- The humidity no longer reads 0% above 99%.\n- The card can be taken out while the menu is open.\n- The clock keeps summer time.\n\n## Changed\n\n- Images are now signed.\n\n## Upgrading\n\nSettings are kept. Controllers that came with 3.0 or older need bootloader 1.7 first, or they will refuse the signed image.",
  );
  await project.rest("POST", "branches", {
    new_branch_name: "stable-3.1",
    old_branch_name: "main",
  });
  await ship(
    "3.2.0-rc1",
    "This is for the test sites only.\n\n- The shade screen follows the light sensor.",
  );

  await pull(109, {
    by: "kofi",
    head: "soil-probes",
    title: "Read capacitive soil probes",
    reviewers: [agent.name, "tomas"],
    body: "Each zone can have two probes. They are only logged for now, and do not start a cycle.",
    files: { "src/sensors/soil.c": source(["probe", "moisture"]) },
  });
  await pull(115, {
    by: "agent",
    head: "rs485",
    title: "Answer Modbus requests on the RS-485 port",
    body:
      "A building's control system can now read all the sensors and set points. Writing comes later.",
    files: { "src/bus/modbus.c": modbus(false), "src/bus/uart.c": source(["uart"]) },
  });
  const at = (words, text) => ["src/bus/modbus.c", lineOf(modbus(false), words), text];
  await review(
    115,
    "tomas",
    "REQUEST_CHANGES",
    "The layout is good. There are three things in the receive path.",
    [
      at("malloc", "This is never freed. A static buffer will do."),
      at(
        "uart_idle",
        "This needs a timeout, or a noisy line will hang us until the watchdog bites.",
      ),
      at("dispatch", "Please check the CRC before acting on a frame."),
    ],
  );
  await project.commit("rs485", { "src/bus/modbus.c": modbus(true) }, {
    message: "Address the review",
    by: agent,
  });
  await report(project, CHECKS);
  await review(
    115,
    "tomas",
    "REQUEST_CHANGES",
    "The first and the last of my notes are settled, thanks. The other one stands.",
  );
  await review(115, "yuna", "COMMENT", "I tried it against our PLC.", [
    at(
      "memcpy",
      "The counters come out as nonsense. Please send the high word first, as everyone expects big-endian.",
    ),
  ]);
  await say(115, [["kofi", "I can lend you the USB adapter if you want to try it at your desk."]]);
  await pull(118, {
    by: "leila",
    head: "dose-by-volume",
    title: "Dose fertiliser by volume",
    reviewers: ["kofi"],
    body:
      "The dose is now given in millilitres, and turned into a running time with the pump's calibration.",
    files: { "src/dosing/dose.c": source(["dose", "tank", "calibration"]) },
    ci: { tests: { result: "failure", log: FAILED_TESTS } },
  });
  await pull(120, {
    by: "yuna",
    head: "anemometer",
    title: "Close the vents when the wind sensor reports a storm",
    body: "Gusts are averaged over three seconds. The status page shows the speed.",
    files: {
      "src/sensors/wind.c": source(["wind", "gust"]),
      "src/display/status.c": source(["status", "wind_line"]),
    },
  });
  await review(120, "greta", "APPROVED", "It did well on the roof last week.");
  await pull(122, {
    by: "tomas",
    head: "split-control",
    title: "Split control.c into modules",
    reviewers: [agent.name],
    body: "This only moves code around. Each loop gets its own file, as do the settings.",
    files: {
      "src/control.c": null,
      ...Object.fromEntries(
        ["heating", "venting", "humidity", "light", "watering", "alarm"].map((
          name,
        ) => [`src/control/${name}.c`, source([name])]),
      ),
      "src/control/settings.c": source([], defaults({ ...DEFAULTS, frost_guard_dc: 20 })),
    },
  });
  await pull(124, {
    by: "kofi",
    head: "csv-per-zone",
    title: "Write one log file for each zone",
    body: "Growers open these in a spreadsheet, and had to filter by zone first.",
    files: { "src/log/csv.c": CSV, "src/log/rotate.c": source(["rotation"]) },
  });
  await pull(125, {
    by: "leila",
    head: "menu-lock",
    title: "Lock the service menu with a PIN",
    reviewers: ["greta", agent.name],
    body: "Installers asked for this. The lock is off until a PIN is set.",
    files: { "src/display/lock.c": source(["pin"]) },
  });
  await pull(126, {
    by: "tomas",
    head: "backport-pump-rest",
    base: "stable-3.1",
    title: "[3.1] Let the pump rest between two zones",
    body:
      "A backport for the sites with small wells, whose pumps draw air when two cycles follow each other.",
    files: { "src/pump.c": source(["pump", "rest"]) },
  });
  await review(126, "kofi", "APPROVED", "It ran overnight on the rig.");
  await actionsRun(project, BOARDS, {
    file: "boards.yml",
    name: "Boards",
    message: "Build every board on main",
  });
  await pull(127, {
    by: "leila",
    head: "large-digits",
    title: "Show the temperature in large digits",
    body: "It can now be read from the door. This adds a font of 48 pixels.",
    files: {
      "src/display/font48.c": source(["glyph"]),
      "src/display/status.c": source(["status", "big_digits"]),
    },
  });
  await project.merge(127, { Do: "squash", delete_branch_after_merge: true });
  const broken = { ...BOARDS, mini: { result: "failure" as const, log: FAILED_LINK } };
  await report(project, broken);
  await pull(128, {
    by: "greta",
    head: "readme-boards",
    title: "Name the boards in the README",
    body: "People keep asking which ones we support.",
    files: {
      "README.md":
        "# Sprout\n\nFirmware that heats, airs and waters greenhouses, for rev B, rev C and Mini.\n",
    },
  });
  await project.merge(128, { Do: "squash", delete_branch_after_merge: true });
  await report(project, broken);
  for (const rule_name of ["main", "stable-3.1"]) {
    await project.rest("POST", "branch_protections", {
      rule_name,
      required_approvals: 1,
      block_on_rejected_reviews: true,
      enable_status_check: true,
      status_check_contexts: ["CI / *"],
    });
  }
  await project.commit("flow-meter", { "src/sensors/flow.c": source(["pulse", "flow"]) }, {
    from: "main",
    message: "Count the pulses on the free input",
    by: agent,
  });
  await reported(
    130,
    "kofi",
    "Temperatures cannot be shown in Fahrenheit",
    ["bug", "display", "triage"],
    "Our first dealer in Ohio says that his customers keep a conversion table next to the controller.",
    "The unit can be chosen in the menu.",
  );
  await reported(
    131,
    "tomas",
    "The screen stays lit all night",
    ["bug", "triage"],
    "A grower of chrysanthemums has taped a piece of cardboard over the display.",
    "It goes dark when nobody uses it.",
  );
  await issue(132, routine(132));
  return { project, agent };
}
