// The project of the cold trials is a city's public transport app for phones, in React Native.
// A model wrote the jobs and the project, without having seen the tools that are compared.

import { actionsRun, workflowFile } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { release } from "../../support/releases.ts";
import { newAccount, newOrg } from "../../support/server.ts";
import {
  cast,
  hasReviewed,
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
  reading("Are there open P1 issues that nobody has taken yet? Which?", 38, 79, 102),
  reading(
    "I am starting on #91. How early should the alert fire, and how often may it repeat?",
    /\b(3|three)\W*stops/i,
    /\bonce\b|\bone (time|alert|per)|\b1\W*(x|time|per)|(\bno|\bnot|n't|never) repeat/i,
  ),
  reading(
    "The checks on my favourites PR went red. What is broken, and in which file?",
    /platformCode|TS18048|possibly\W+undefined/i,
    /FavouriteRow/i,
  ),
  reading(
    "What did the reviewers ask for on #108, and is there anything that I can skip?",
    /debounc/i,
    /accessib|a11y|screen.?reader|voice.?over/i,
    /renam|\bnam(e|ing)/i,
  ),
  reading(
    "Sum up #52 for me. Which map library did we settle on, and how big may a city's download be?",
    /map.?libre/i,
    /(?<!\d)120\W?(m|$)/i,
  ),
  reading(
    "Before I review #112: does it ask users for any new permissions, or add any dependencies?",
    /background.?location|location.{0,20}background/i,
    /geolib/i,
  ),
  reading(
    "Priya is off sick. Which of her open PRs could be merged as it is, and what do the others lack?",
    110,
    113,
    115,
    /fail|\bred\b|broken/i,
    /approv|review/i,
  ),
  reading(
    'A rider on an old version gets "RangeError: Invalid time value". I think we fixed that. Which PR was it, and which version do they need?',
    67,
    /2\.4\.1/,
  ),
  reading(
    "When is the 2.6 milestone due, and how many of its issues are still open?",
    /0?3\W0?19|19\W0?3|mar\w*\W+19|19(th)?\W+(of )?mar/i,
    /(?<![\d.])9(?!\d)|\bnine\b/i,
  ),
  reading(
    "The store build on release/2.5 failed. Is it our code, or what happened?",
    /profile/i,
    /expir/i,
  ),
  writing(
    'Open an issue "Ticket QR code is too dim to scan": the screen no longer goes to full brightness when a ticket is shown, seen on a Pixel 8. It is an Android bug, and I will take it.',
    async (project) =>
      (await project.get("issues?type=issues&limit=10")).some((issue) =>
        /Ticket QR code is too dim to scan/i.test(issue.title) && /Pixel 8/i.test(issue.body) &&
        /android,bug/.test(labelsOf(issue)) && issue.assignees?.some(isAgent)
      ),
  ),
  writing(
    'Put up my branch dark-splash as a PR called "Follow dark mode on the splash screen". Say that it was tested on both platforms, and get oskar and wen to review it.',
    async (project) =>
      (await project.get("pulls?state=open")).some((pull) =>
        pull.head.ref === "dark-splash" && pull.base.ref === "main" &&
        /^Follow dark mode on the splash screen/i.test(pull.title) && /tested/i.test(pull.body) &&
        loginsOf(pull.requested_reviewers) === "oskar,wen"
      ),
  ),
  writing(
    "The PR with the Polish translations is fine by me. Approve it and squash it in.",
    async (project) => {
      const { merged, merge_commit_sha, head } = await project.get("pulls/117");
      return merged && merge_commit_sha !== head.sha &&
        (await project.get(`git/commits/${merge_commit_sha}`)).parents.length === 1 &&
        await hasReviewed(project, 117, "APPROVED", /^/);
    },
  ),
  writing(
    "I can't reproduce #119. Ask them there for the phone model and a screen recording, and mark it as needing info.",
    async (project) =>
      labelsOf(await project.get("issues/119")) === "bug,needs info" &&
      await hasSaid(project, 119, /^(?=.*model)(?=.*recording)/is),
  ),
  writing(
    "We agreed in planning to do #83, #86 and #97 in 2.7. Put them in that milestone.",
    async (project) =>
      (await Promise.all([83, 86, 97].map((number) => project.get(`issues/${number}`))))
        .every(({ milestone }) => milestone?.title === "2.7"),
  ),
  writing(
    "I am giving up on #99. Close it with a note that #112 replaces it, and delete its branch.",
    async (project) => {
      const { state, merged } = await project.get("pulls/99");
      return state === "closed" && !merged && await hasSaid(project, 99, /\b112\b/) &&
        !(await project.get("branches?limit=50")).some(({ name }) => name === "poll-position");
    },
  ),
];

const TEAM = ["ines", "oskar", "priya", "wen", "malik"];
const SCREENS = [
  "departure board",
  "journey planner",
  "stop search",
  "line map",
  "ticket wallet",
  "disruption list",
  "trip details",
  "fare picker",
  "nearby stops list",
  "timetable view",
  "purchase history",
];
const TROUBLES = [
  [
    "bug",
    "The % is blank after the app wakes up",
    "After some ten minutes in the background the screen comes back empty. Pulling down to refresh fills it again, but riders do not know that, and several store reviews say that the app has lost their data.",
    "The last known content stays up until the new content has arrived.",
  ],
  [
    "feature",
    "Show step-free access in the %",
    "The feed has had wheelchair data since the autumn, and we do nothing with it here. The riders' council has asked for it twice, as people now have to look up each stop on the website.",
    "There is an icon with a spoken label, and nothing at all where the data is unknown.",
  ],
  [
    "bug",
    "Large text is cut off in the %",
    "At the two largest system font sizes the rows keep their fixed height, so the second line is lost. Long names such as University Hospital North Entrance cannot be told apart.",
    "Rows grow with their text, and nothing overlaps.",
  ],
  [
    "chore",
    "Move the % to the shared query hooks",
    "This screen still fetches in an effect, with retry code of its own. It misses the cache that the other screens share, and its tests have to mock the network by hand.",
    "It behaves as before, with the old fetch code gone.",
  ],
  [
    "bug",
    "The % spins for ever in a tunnel",
    "When the connection drops in the middle of a request, the spinner never ends. That happens each day between Central and Harbour, where there is no signal for four minutes.",
    "We give up after a while, say that the phone is offline, and offer to try again.",
  ],
  [
    "feature",
    "Let riders share the %",
    "People send screenshots to whoever is meeting them, and those are out of date a minute later. A link could open the same view in the app, or on the website for those without it.",
    "The share sheet opens with a link that holds nothing personal.",
  ],
  [
    "bug",
    "Scrolling the % stutters on older phones",
    "The profiler shows that each row renders again whenever the clock ticks. On our slowest test phone we get about 20 frames a second, and taps land on the wrong row.",
    "Only the rows that have changed are rendered again.",
  ],
  [
    "chore",
    "Cover the % with an end-to-end test",
    "We have broken this screen in two releases without noticing, since the unit tests mock the navigation. One happy path against the recorded feed would have caught both.",
    "The test runs in under a minute on both platforms.",
  ],
  [
    "bug",
    "Going back from the % loses the chosen date",
    "A rider who plans for tomorrow and steps back once is put on today again, with no hint of it. Support knows of at least one person who went for a bus that does not run on Sundays.",
    "The date is kept until the rider changes it.",
  ],
  [
    "feature",
    "Add a tablet layout for the %",
    "On a tablet we stretch the phone layout across the whole width. The information desks use tablets all day, and would like to see the list and the details side by side.",
    "There are two columns on wide screens, and phones are unchanged.",
  ],
];
const REPLIES = [
  "Support had two more calls about this last week.",
  "I had a quick look. Most of the work is in the tests, so I would call it two days.",
  "There is a sketch for this in the design file, on the page for this screen.",
];

const form = (text, wanted, n) =>
  `## What happens\n\n${text}\n\n## Where to see it\n\n1. Install the latest internal build and sign in as the test rider.\n2. Choose ${
    pick(["Central", "Harbour", "Old Mill", "Stadium"], n)
  } as the stop, and line ${
    n % 17 + 1
  }.\n3. Open the screen from the home tab.\n\n## What we want\n\n${wanted}\n\n## Notes\n\n| App | Language | Source |\n| --- | --- | --- |\n| ${
    n < 65 ? "2.4.0" : "2.5.0"
  } | ${pick(["English", "German", "Polish"], n)} | ${
    pick(["support desk", "store review", "our own testing"], n >> 1)
  } |`;

function routine(n) {
  const [kind, title, text, wanted] = pick(TROUBLES, n);
  const closed = n < 60 ? n % 5 !== 3 && n % 7 !== 0 : n % 13 === 10;
  const isUrgent = [12, 28, 38, 46, 64, 79, 94, 102].includes(n);
  const isPlanned = [28, 38, 64, 72, 75, 79, 88, 94, 102].includes(n);
  return {
    by: pick(TEAM, n >> 1),
    title: title.replace("%", pick(SCREENS, n)),
    body: form(text, wanted, n),
    labels: [kind, ...isUrgent ? ["P1"] : [], ...n % 3 ? [] : [pick(["ios", "android"], n)]],
    assignees: [12, 28, 64, 94].includes(n) || n % 9 === 0 ? [pick(TEAM, n)] : [],
    milestone: isPlanned ? "2.6" : closed && n < 60 ? "2.5" : n % 11 === 7 ? "2.7" : undefined,
    closed,
    thread: n % 12 === 5 ? [[pick(TEAM, n), pick(REPLIES, n >> 2)]] : [],
  };
}

const MAPS = [
  [
    "oskar",
    "The platforms' own maps cannot be stored offline, so this means another library. I know of Mapbox, MapLibre, and Leaflet in a web view.",
  ],
  [
    "wen",
    "I used Mapbox at my last job. Its offline packs just work, and I could have a prototype by Friday.",
  ],
  [
    "malik",
    "Whatever we take, please mind the size. A third of our Android riders have phones with 32 GB.",
  ],
  ["ines", "Let us say 200 MB for a city as a first limit, and see what we can get into that."],
  [
    "priya",
    "I tried Leaflet last night. It is easy, but it pans badly with 2,000 stops, and the screen reader sees nothing inside the web view.",
  ],
  ["ines", "Then that one is out."],
  [
    "wen",
    "The prototype is up.\n\n| Zoom | Size | First draw |\n| --- | --- | --- |\n| 14 | 61 MB | 0.4 s |\n| 15 | 108 MB | 0.4 s |\n| 16 | 187 MB | 0.5 s |",
  ],
  ["oskar", "That looks very good. I vote for Mapbox."],
  ["ines", "So do I. Mapbox it is, as long as purchasing agrees."],
  ["malik", "Do we need zoom 16? I only see house numbers being added."],
  [
    "priya",
    "The entrances of the big stations appear there too, but we could draw those from our own data.",
  ],
  [
    "ines",
    "Bad news from purchasing. The price goes by monthly users, and with our 310,000 it would cost more than all our hosting. Legal does not like the telemetry either.",
  ],
  ["wen", "Could we show the map only to those who turn it on, so that fewer are counted?"],
  ["ines", "I asked, and the answer is still no."],
  [
    "oskar",
    "MapLibre reads the same style files. We would have to host the tiles, which is one static file for each city.",
  ],
  [
    "wen",
    "I have ported the prototype. It took an afternoon, and the sizes are within 2% of those above.",
  ],
  [
    "malik",
    "On the slowest test phone it holds 50 frames a second. The large pack failed to install twice, though, for lack of space while unpacking.",
  ],
  ["priya", "What about plain images of the network plan, with no library at all?"],
  ["oskar", "Those would not show the walk to the stop, which is what people ask for."],
  [
    "ines",
    "Here is what we decided today. We take Wen's port and host the tiles ourselves. We stop at zoom 15, and the limit for a city comes down to 120 MB. Downloads wait for Wi-Fi unless the rider says otherwise.",
  ],
  ["malik", "Could we allow 150 MB, to leave room for the suburbs?"],
  ["ines", "No, the suburbs can be a pack of their own."],
  ["wen", "I will split this into smaller issues after the release."],
  ["priya", "Please remember the attribution line, as the licence of the map data requires it."],
];
const ALERTS = [
  ["malik", "Is this a notification, or only something on the screen?"],
  ["ines", "It is a notification with a vibration. The phone will be in a pocket."],
  ["priya", "What do we do underground, where there is no position?"],
  ["oskar", "We can follow the vehicle in the live feed, and fall back on the timetable."],
  [
    "wen",
    "I rode line 4 with a mock-up. In the centre the stops are 40 seconds apart, so the alert came as the doors opened.",
  ],
  ["malik", "We could go by time instead, say five minutes."],
  ["oskar", "The predictions jump about too much for that. Counting stops is steadier."],
  ["priya", "In the user test, people with a pram or a wheelchair wanted more warning as well."],
  ["ines", "Then make it three stops before, in place of what I wrote above."],
  ["wen", "The testers also disliked the repeats. Two of them turned off all our notifications."],
  ["malik", "A sleeping rider would miss a single one, though."],
  ["ines", "That is the smaller harm. It fires once for each leg, and no more."],
  ["priya", "Does it need a sound of its own?"],
  ["ines", "Not in the first version."],
  ["oskar", "The texts are with the translators now."],
  ["wen", "The icon is in the design file, so this is ready to be built."],
];

const VERBS = ["load", "select", "refresh", "store", "clear"];
const hooks = (nouns, extra = "") =>
  `import { useCallback } from "react";\nimport { useClient } from "../client";\n` +
  pairs(
    nouns,
    VERBS,
    (noun, verb) =>
      `\nexport function use${verb[0].toUpperCase()}${
        verb.slice(1)
      }${noun}(id: string) {\n  const client = useClient();\n  return useCallback(async () => {\n    const reply = await client.${verb}("${noun.toLowerCase()}", id);\n    if (!reply.ok) throw new Error(reply.reason);\n    return reply.value;\n  }, [client, id]);\n}\n`,
  ).join("") + extra;
const manifest = (...permissions) =>
  `<manifest xmlns:android="http://schemas.android.com/apk/res/android">\n${
    permissions.map((name) => `  <uses-permission android:name="android.permission.${name}" />\n`)
      .join("")
  }  <application android:name=".MainApplication" android:label="Hopper" />\n</manifest>\n`;
const packageJson = (more = {}) =>
  JSON.stringify(
    {
      name: "hopper",
      private: true,
      scripts: { types: "tsc --noEmit", test: "jest --verbose" },
      dependencies: { "date-fns": "4.1.0", ...more, react: "19.0.0", "react-native": "0.78.1" },
    },
    null,
    2,
  ) + "\n";
const SEARCH = hooks(
  ["Query", "Suggestion"],
  `\nexport function SearchBox({ client, clear }) {\n  const hits2 = useSuggestions();\n  return (\n    <View>\n      <TextInput onChangeText={(text) => client.search(text)} />\n      <IconButton icon="cross" onPress={clear} />\n      <Suggestions items={hits2} />\n    </View>\n  );\n}\n`,
);
const ROW = hooks(
  ["Row"],
  `\nexport function FavouriteRow({ stop }: { stop: Stop }) {\n  return <Row title={stop.name} badge={stop.platformCode.toUpperCase()} />;\n}\n`,
);

const PACKAGES = pairs(
  ["@babel/plugin", "metro", "jest", "@react-native/cli", "eslint", "@hopper/feed"],
  [
    "core",
    "config",
    "cache",
    "resolver",
    "runtime",
    "parser",
    "utils",
    "worker",
    "types",
    "source-map",
  ],
  (family, part) => `${family}-${part}`,
);
const INSTALL = [
  "$ npm ci --loglevel http",
  "npm warn deprecated inflight@1.0.6: This module is not supported, and leaks memory.",
  ...pairs(
    PACKAGES,
    ["", "-shared", "-node"],
    (name, end) =>
      `npm http fetch GET 200 https://npm.example.com/${name}${end} ${
        name.length * 3
      }ms (cache hit)`,
  ),
  "added 1184 packages in 31s",
];
const PASSED = SCREENS.flatMap((screen) => [
  `PASS src/${screen.replaceAll(" ", "-")}/screen.test.tsx`,
  ...pairs(["renders", "refreshes", "shows an error"], [
    "online",
    "offline",
    "in dark mode",
    "with large text",
  ], (what, when) => `    ✓ ${what} ${when} (${what.length + when.length} ms)`),
]);
const FAILED_TYPES = [
  ...INSTALL,
  "$ eslint src",
  ...SCREENS.flatMap((screen, at) => [
    `src/${screen.replaceAll(" ", "-")}/screen.tsx`,
    `  ${
      at * 7 + 12
    }:6  warning  React Hook useEffect has a missing dependency: 'onError'  react-hooks/exhaustive-deps`,
  ]),
  "✖ 11 problems (0 errors, 11 warnings)",
  "$ tsc --noEmit",
  `src/favourites/FavouriteRow.tsx(${
    lineOf(ROW, "platformCode")
  },40): error TS18048: 'stop.platformCode' is possibly 'undefined'.`,
  "npm error Lifecycle script `types` failed with error:",
  "npm error code 2",
];
const FAILED_TESTS = [
  ...INSTALL,
  "FAIL src/fares/cap.test.ts",
  "  ● daily cap › counts a night bus towards the day before",
  "    expect(received).toBe(expected)",
  "    Expected: 760",
  "    Received: 1040",
  "      at Object.<anonymous> (src/fares/cap.test.ts:58:31)",
  ...PASSED,
  "Tests:       1 failed, 132 passed, 133 total",
];
const FAILED_ARCHIVE = [
  ...INSTALL,
  "$ bundle exec fastlane ios store",
  ...pairs(["React-Core", "Yoga", "RNScreens", "RNSVG", "Hermes", "RCTText"], [
    "View",
    "Manager",
    "Bridge",
    "Module",
    "Event",
    "Layout",
    "Props",
    "State",
  ], (pod, part) => [`▸ Compiling ${pod}/${part}.mm`, `▸ Compiling ${pod}/${part}Utils.mm`]).flat(),
  "warning: Run script build phase 'Bundle React Native code' will be run during every build.",
  "▸ Archive Succeeded",
  'error: exportArchive Provisioning profile "Hopper Widget App Store" expired on Dec 29, 2026.',
  "** EXPORT FAILED **",
  "Exit status: 70",
  ...["default_platform", "setup_ci", "cocoapods", "increment_build_number", "build_app"].map((
    step,
    at,
  ) => `| ${at + 1} | ${step.padEnd(24)} | ${step.length * 9} s |`),
  "Looks like fastlane ran into a build/archive error with your project.",
  "[!] Error packaging up the application",
];

/** Seeds 110 issues and 10 PRs, and gives an agent who is a plain collaborator. */
export async function seed() {
  const agent = await newAccount();
  const people = { ...await cast(...TEAM), agent };
  const { ines, ...others } = people;
  const project = await newProject({ owner: ines, org: await newOrg(ines) });
  for (const user of Object.values(others)) await project.invite(user);
  await project.init({
    "README.md": "# Hopper\n\nDepartures, journeys and tickets for the city's buses and trams.\n",
    "package.json": packageJson(),
    "android/app/src/main/AndroidManifest.xml": manifest("INTERNET", "ACCESS_FINE_LOCATION"),
    "src/feed/times.ts": hooks(["Departure"]),
    "src/trip/progress.ts": hooks(["Trip", "Leg"]),
    ".gitea/workflows/ci.yml": workflowFile(["static", "unit"], { on: "pull_request" }),
  });
  const { issue, pull, review, say } = await history(project, {
    people,
    routine,
    checks: {
      static: { log: ["$ eslint src", "$ tsc --noEmit"] },
      unit: { log: [...PASSED, "Tests:       132 passed, 132 total"] },
    },
    labels: {
      bug: "#d73a4a",
      feature: "#a2eeef",
      chore: "#cfd3d7",
      android: "#3ddc84",
      ios: "#555555",
      P1: "#b60205",
      "needs info": "#d876e3",
    },
    milestones: {
      "2.5": { state: "closed" },
      "2.6": { due_on: "2027-03-19T12:00:00Z" },
      "2.7": { due_on: "2027-05-14T12:00:00Z" },
    },
  });
  const ship = (version, ...notes) =>
    release(project, `v${version}`, {
      name: `Hopper ${version}`,
      body: `## Changes\n\n${
        notes.map((note) => `- ${note}`).join("\n")
      }\n\nThe stores roll this out over a week.`,
      assets: { [`hopper-${version}.apk`]: version },
    });

  await ship(
    "2.4.0",
    "The wallet holds monthly passes.",
    "Night buses are on the departure board.",
  );
  await issue(52, {
    by: "ines",
    title: "Choose how to do offline maps",
    labels: ["feature"],
    milestone: "2.6",
    body:
      "Visitors without roaming, and everyone in the tunnels, see a grey square in place of the map. It is the most common wish in the store reviews.\n\nWe need to choose a library and a limit for the size of the download before anyone builds screens for it. It has to work with the screen reader, and on our slowest test phone.",
    thread: MAPS,
  });
  await issue(66, {
    by: "malik",
    title: "The app crashes on stops with night buses",
    labels: ["bug", "P1"],
    assignees: ["oskar"],
    body: form(
      "Opening Stadium late in the evening closes the app. The feed writes times after midnight as 25:10:00.\n\n```\nRangeError: Invalid time value\n    at format (date-fns/format.js:352)\n    at DepartureRow (src/feed/times.ts:41)\n```",
      "Such departures are shown on the next day.",
      63,
    ),
  });
  await pull(67, {
    by: "oskar",
    head: "service-day",
    title: "Count feed times from the start of the service day",
    body: "Fixes #66. Hours above 23 now roll over into the next day.",
    files: { "src/feed/times.ts": hooks(["Departure", "ServiceDay"]) },
  });
  await project.merge(67, { Do: "squash", delete_branch_after_merge: true });
  await ship("2.4.1", "Departures after midnight are handled properly (#67).");
  await ship("2.5.0", "There is a widget for the home screen.", "The app starts a second sooner.");
  await actionsRun(project, {
    android: { log: "BUILD SUCCESSFUL in 6m 12s" },
    ios: { result: "failure", log: FAILED_ARCHIVE },
  }, { branch: "release/2.5", file: "store.yml", name: "Store build", message: "Prepare 2.5.1" });
  await project.rest("POST", "branch_protections", {
    rule_name: "main",
    required_approvals: 1,
    block_on_rejected_reviews: true,
    enable_status_check: true,
    status_check_contexts: ["CI / *"],
  });
  await issue(91, {
    by: "ines",
    title: "Tell riders when to get off",
    labels: ["feature"],
    assignees: [agent.name],
    milestone: "2.6",
    body:
      "Riders who do not know the route stare at the map for the whole trip. We should tell them when their stop is near.\n\n## Done when\n\n- [ ] The trip details have a switch for the alert\n- [ ] It fires one stop before the rider's own\n- [ ] It repeats every 30 seconds until it is dismissed\n- [ ] It works with the screen locked",
    thread: ALERTS,
  });
  await pull(99, {
    by: "agent",
    head: "poll-position",
    title: "WIP: Poll the position during a trip",
    body: "This asks for the position every five seconds. It works, but it is hard on the battery.",
    files: { "src/trip/poll.ts": hooks(["Position"]) },
  });
  await pull(106, {
    by: "agent",
    head: "reorder-favourites",
    title: "Let riders reorder their favourites",
    body:
      "A long press picks up a row. The order is stored on the phone, and each row now shows its platform.",
    files: {
      "src/favourites/FavouriteRow.tsx": ROW,
      "src/favourites/order.ts": hooks(["Order", "Favourite"]),
    },
    ci: { static: { result: "failure", log: FAILED_TYPES } },
  });
  await pull(108, {
    by: "agent",
    head: "suggest-stops",
    title: "Suggest stops while typing",
    body:
      "Suggestions appear under the search box, with recent stops first. I tried it on both platforms.",
    files: { "src/search/SearchBox.tsx": SEARCH, "src/search/recent.ts": hooks(["Recent"]) },
  });
  const at = (words, text) => ["src/search/SearchBox.tsx", lineOf(SEARCH, words), text];
  await review(108, "oskar", "REQUEST_CHANGES", "It feels good to use. I left two notes.", [
    at(
      "onChangeText",
      "This sends a request for each key. Please debounce it, or we will hit the rate limit.",
    ),
    at("const hits2", "Please rename this to something that says what it holds."),
  ]);
  await review(108, "wen", "COMMENT", "I went through it with VoiceOver.", [
    at("IconButton", "This is read out as just 'button'. It needs an accessibilityLabel."),
  ]);
  await say(108, [[
    "oskar",
    "Never mind my second note. I am rewriting that hook next week anyway.",
  ]]);
  await pull(110, {
    by: "priya",
    head: "line-colours",
    title: "Take line colours from the feed",
    body:
      "The table in the app was out of date for three lines. The text colour is chosen for contrast.",
    files: { "src/lines/colours.ts": hooks(["Colour"]) },
  });
  await review(110, "malik", "APPROVED", "I compared all the lines with the printed plan.");
  await pull(112, {
    by: "malik",
    head: "geofences",
    title: "Follow trips with geofences",
    reviewers: [agent.name],
    body:
      "The system now wakes us near each stop, so we do not have to keep asking where we are. A trip of 40 minutes used 2% of the battery on my phone.",
    files: {
      "android/app/src/main/AndroidManifest.xml": manifest(
        "INTERNET",
        "ACCESS_FINE_LOCATION",
        "ACCESS_BACKGROUND_LOCATION",
      ),
      "package.json": packageJson({ geolib: "3.3.4" }),
      "src/trip/fences.ts": hooks(["Fence", "Region", "Crossing"]),
      "src/trip/progress.ts": hooks(["Trip", "Leg", "Arrival"]),
      "src/trip/session.ts": hooks(["Session", "Vehicle", "Prediction"]),
      "src/trip/replay.ts": hooks(["Recording", "Sample"]),
    },
  });
  await pull(113, {
    by: "priya",
    head: "daily-cap",
    title: "Show how far a rider is from the daily cap",
    body: "The wallet adds up the day's tickets, and says when the rest of the day is free.",
    files: {
      "src/fares/cap.ts": hooks(["Cap", "Zone", "Fare"]),
      "src/fares/wallet.ts": hooks(["Ticket", "Pass"]),
    },
    ci: { unit: { result: "failure", log: FAILED_TESTS } },
  });
  await review(113, "ines", "APPROVED", "The wording is just what the fares office asked for.");
  await pull(115, {
    by: "priya",
    head: "lift-outages",
    title: "Warn about broken lifts on a journey",
    reviewers: ["wen"],
    body: "A step-free journey now shows a banner when one of its lifts is out of service.",
    files: { "src/journey/lifts.ts": hooks(["Lift", "Outage"]) },
  });
  await pull(117, {
    by: "wen",
    head: "polish",
    title: "Update the Polish translations",
    body: "These came back from the agency today. Only texts have changed.",
    files: {
      "locales/pl.json":
        JSON.stringify({ departures: "Odjazdy", tickets: "Bilety", stop: "Przystanek" }, null, 2) +
        "\n",
    },
  });
  await project.commit("dark-splash", { "src/splash/theme.ts": hooks(["Theme"]) }, {
    from: "main",
    message: "Use the dark background on the splash screen",
    by: agent,
  });
  await issue(119, {
    by: "ines",
    title: "The keyboard covers the pay button",
    labels: ["bug"],
    body: form(
      "After typing a discount code the keyboard stays up and hides the button. Someone at the information desk showed me this.",
      "The button moves up with the keyboard.",
      119,
    ),
  });
  await issue(120, routine(120));
  return { project, agent };
}
