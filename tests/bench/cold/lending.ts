// The project of the cold trials is the lending system of a group of public libraries, in Python.
// A model wrote the jobs and the project, without having seen the tools that are compared.

import { report, workflowFile } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { release } from "../../support/releases.ts";
import { newAccount, newOrg } from "../../support/server.ts";
import {
  cast,
  hasReviewed,
  hasSaid,
  history,
  labelsOf,
  lineOf,
  loginsOf,
  pairs,
  pick,
  reading,
  writing,
} from "./shared.ts";

/** A job whose answer must name these issues or PRs, and no others. */
const listing = (ask, ...numbers: number[]) => ({
  ask: `${ask} Just their numbers, please.`,
  check: (_, answer) => {
    const named = new Set(answer.match(/(?<!\d|\d\.)\d{2,3}(?!\d)/g)?.map(Number));
    return named.size === numbers.length && numbers.every((number) => named.has(number));
  },
});

export const jobs = [
  listing("Which open issues in the 5.0 milestone does nobody have yet?", 38, 74, 93, 106),
  reading(
    "A librarian tells me that people get the same overdue email twice. Didn't we fix that? Find me the issue, and the version that she needs.",
    52,
    /4\.7\.1/,
  ),
  reading(
    "I lost track of #67. How long will we keep the loan history in the end, and who is building it?",
    /(?<!\d)45(?!\d)|forty.five/i,
    /noor/i,
  ),
  reading(
    "CI failed on my PR about closing days. Which test is it, and what are the two values that differ?",
    /due_date_skips_easter_monday/i,
    /03-29|3, ?29|29(th)? Mar|Mar\w* 29/i,
    /03-30|3, ?30|30(th)? Mar|Mar\w* 30/i,
  ),
  reading(
    "#119 is red, and Emil thinks that it is just flaky. Is it? What exactly goes wrong?",
    /null/i,
    /home_branch/i,
  ),
  reading(
    "What does Ines still want changed in #112 before she approves it?",
    /\block|for.update/i,
    /\blog/i,
    /\bPIN/i,
  ),
  reading(
    "Does the big catalogue PR drop anything from the database? If so, which columns?",
    /shelf_note/i,
    /legacy_barcode/i,
  ),
  reading(
    "Is #121 ready to merge? If not, who or what is holding it up, and why?",
    /bram/i,
    /translat|gettext|i18n|english/i,
  ),
  listing("Which of depbot's open PRs are failing CI?", 123, 125),
  reading(
    "What is the newest stable release, and which PostgreSQL does it need at least?",
    /4\.8\.0/,
    15,
  ),
  writing(
    'Open a bug "Receipts cut off long titles". At the Harbour branch, anything after 32 characters is lost. It belongs to circulation and to 5.1, and you can assign it to me.',
    async (project) =>
      (await project.get("issues?type=issues&limit=10")).some((issue) =>
        /Receipts cut off long titles/i.test(issue.title) && /Harbour/i.test(issue.body) &&
        /\b32\b/.test(issue.body) && labelsOf(issue) === "bug,circulation" &&
        issue.milestone?.title === "5.1" && /^user-[^,]*$/.test(loginsOf(issue.assignees))
      ),
  ),
  writing(
    "On the new report about the scanner that beeps and does nothing, ask which scanner model and which browser they use, and swap its triage label for needs-info.",
    async (project) =>
      labelsOf(await project.get("issues/129")) === "bug,needs-info" &&
      await hasSaid(project, 129, /^(?=.*model)(?=.*browser)/is),
  ),
  writing(
    "We won't do #88. Close it as wontfix, and explain that the last branch gave up its fax machine in December.",
    async (project) => {
      const issue = await project.get("issues/88");
      return issue.state === "closed" && labelsOf(issue) === "feature,wontfix" &&
        await hasSaid(project, 88, /^(?=.*fax)(?=.*December)/is);
    },
  ),
  writing(
    "Approve Noor's PR about the large print filter, and say that I tried it on staging.",
    (project) => hasReviewed(project, 126, "APPROVED", /staging/i),
  ),
  writing(
    'I pushed isbn-hyphens. Open a PR for it, "Ignore hyphens when searching by ISBN", that closes #97, and plan it for 5.1.',
    async (project) =>
      (await project.get("pulls?state=open&limit=50")).some((pull) =>
        pull.head.ref === "isbn-hyphens" && pull.base.ref === "main" && !pull.draft &&
        /Ignore hyphens when searching by ISBN/i.test(pull.title) &&
        /(clos|fix|resolv)\w*:? #97\b/i.test(pull.body) &&
        pull.milestone?.title === "5.1"
      ),
  ),
  writing(
    "Squash-merge #127 if its checks have passed, and delete the branch.",
    async (project) => {
      const { merged, merge_commit_sha: sha, head } = await project.get("pulls/127");
      return merged && sha !== head.sha &&
        (await project.get(`git/commits/${sha}`)).parents.length === 1 &&
        !(await project.get("branches?limit=50")).some(({ name }) => name === "slip-date");
    },
  ),
];

const TEAM = ["ines", "bram", "noor", "emil", "sanna"];
const BRANCHES = ["Central", "Harbour", "Millfield", "Old Town", "Northgate", "the mobile library"];
const PAGES =
  "hold queue, list of overdue loans, patron search, transit list, list of new arrivals, fee ledger, stocktake sheet, list of lost items, room calendar, order basket, serials register, weeding list, list of school loans"
    .split(", ");
const TROUBLES = [
  [
    "bug",
    "The % forgets its filters on the second page",
    "After a click on Next, the entries of all the branches are back. Staff do not always notice, and go looking for things that are on the other side of town.",
    "The filters stay until they are cleared.",
  ],
  [
    "feature",
    "Export the % as a spreadsheet",
    "The council asks for these figures every quarter. At present somebody copies them from the screen, fifty rows at a time.",
    "There is a download with the same rows and columns as the page.",
  ],
  [
    "bug",
    "The % is slow on Saturday mornings",
    "It takes up to twenty seconds while the queue at the desk grows. The server makes one query for each row.",
    "The page opens within a second, however long it is.",
  ],
  [
    "chore",
    "Move the % to the new templates",
    "This is one of the last pages on the old layout, so we still have to ship two style sheets and a copy of jQuery.",
    "It looks like the other pages, and the old template is gone.",
  ],
  [
    "feature",
    "Make the % usable by keyboard",
    "A colleague who cannot use a mouse has to ask for help here. The focus jumps to the top after each action.",
    "Every action can be reached with Tab, in the order of the page.",
  ],
  [
    "bug",
    "The % sorts accented names last",
    "Åberg and Özdemir come after Zimmer. Volunteers conclude that the entry is missing, and make a second one.",
    "Names are sorted as the language of the library has it.",
  ],
  [
    "chore",
    "Test the permissions of the %",
    "Nothing shows that a volunteer cannot see or change more here than intended. We have got that wrong on other pages.",
    "Each role has a test for reading and for writing.",
  ],
  [
    "feature",
    "Let staff leave notes in the %",
    "The morning shift leaves sticky notes on the monitor for the afternoon. They fall off, and the other branches never see them.",
    "A note shows who wrote it and when.",
  ],
  [
    "bug",
    "The % prints without its last column",
    "On A4 the right edge is missing. Turning the paper helps, but the printers at the desks do not remember that.",
    "It fits the width of the paper.",
  ],
  [
    "chore",
    "Describe the % in the staff handbook",
    "New colleagues learn this from whoever is on duty, and by now each branch uses it in a different way.",
    "There is a page with pictures, linked from the help button.",
  ],
];
const REPLIES = [
  "This came up again at the meeting of the branch managers.",
  "I get the same on staging, with last month's copy of the data.",
  "Please talk to the desk staff at Central first. They use this the most.",
];

const form = (text, wanted, n) =>
  `### What happens\n\n${text}\n\n### What should happen\n\n${wanted}\n\n### Where\n\n- Branch: ${
    pick(BRANCHES, n)
  }\n- Version: ${n < 55 ? "4.7.0" : n < 100 ? "4.7.1" : "4.8.0"}\n- Role: ${
    pick(["librarian", "volunteer", "manager"], n >> 1)
  }\n\n### Before sending\n\n- [x] I have searched the other issues\n- [x] This report holds no names or card numbers of patrons`;

const UNOWNED = [38, 74, 93, 106];
const OWNED = [22, 45, 59, 71, 82, 99, 103];
const DONE = [17, 31, 64, 85];

function routine(n) {
  const [kind, title, text, wanted] = pick(TROUBLES, n);
  const isPlanned = [...UNOWNED, ...OWNED, ...DONE].includes(n);
  const closed = isPlanned ? DONE.includes(n) : n < 60 ? n % 3 !== 0 : n % 7 === 2;
  return {
    by: pick(TEAM, n >> 1),
    title: title.replace("%", pick(PAGES, n)),
    body: form(text, wanted, n),
    labels: [kind, ...n % 13 < 2 ? ["circulation"] : [], ...n > 107 ? ["triage"] : []],
    assignees: OWNED.includes(n) || !isPlanned && n % 8 === 0 ? [pick(TEAM, n)] : [],
    milestone: isPlanned ? "5.0" : closed ? "4.8" : n % 6 === 3 ? "5.1" : undefined,
    closed,
    thread: n % 10 === 4 ? [[pick(TEAM, n >> 2), pick(REPLIES, n)]] : [],
  };
}

const RETENTION = [
  ["bram", "The simplest thing is to cut the link to the patron when the item comes back."],
  ["sanna", "Then we cannot tell who had a book when the next reader finds it soaked."],
  ["emil", "How often does that happen, and how late do we hear of it?"],
  [
    "sanna",
    "These are last year's claims.\n\n| Noticed after | Claims |\n| --- | --- |\n| up to a week | 212 |\n| up to a month | 61 |\n| up to six weeks | 19 |\n| later | 3 |",
  ],
  ["noor", "The home delivery service uses the history so as not to bring the same novel twice."],
  ["ines", "Those readers can opt in. This is about everybody who has not."],
  ["emil", "The yearly statistics need the loans too."],
  ["bram", "They need the age group and the branch, and we can copy those to the loan."],
  ["emil", "At the mobile library that could still point to one person."],
  ["bram", "True. We can leave out any group of fewer than five."],
  ["sanna", "The managers would like a year, to be on the safe side."],
  ["ines", "We will not get a year past the council. I propose 90 days."],
  ["bram", "I can live with that, and I can build it."],
  ["ines", "Decided, then: 90 days, and Bram builds it."],
  ["noor", "What about loans with an unpaid fee?"],
  ["ines", "They stay until it is paid or waived."],
  ["emil", "Remember the backups. They go back 14 days on top of whatever we choose."],
  [
    "bram",
    "I tried it on staging.\n\n```\nUPDATE 4183220\nTime: 1312044.118 ms (21:52.044)\n```\n\nThe first run has to go in batches, or the desks will stand still.",
  ],
  ["sanna", "The data protection officer has answered. She finds no reason for more than 30 days."],
  ["noor", "Did she see the table of claims?"],
  ["sanna", "She has now, and would accept 45 days, but not one more."],
  ["emil", "The managers will ask for 60."],
  ["ines", "They can ask. We take the most that she accepts, and my earlier figure is void."],
  ["bram", "I have been moved to the kiosks until summer, so I have to hand this back."],
  ["emil", "I could do it, but not before April."],
  ["noor", "That is too late. I will take it over, and start from Bram's query."],
  ["ines", "Thank you, it is yours."],
  ["sanna", "I will have the privacy notice reprinted once this is live."],
];
const REMINDERS = [
  ["emil", "Both workers run the nightly job, and neither knows of the other."],
  ["ines", "Can we get this into 4.7.0?"],
  ["emil", "That went out yesterday. I have a fix that marks a notice before it is sent."],
  ["ines", "It is released in 4.7.1. Central has had no repeats for a week, so I am closing this."],
];

const source = (nouns, extra = "") =>
  "from django.db import transaction\n\nfrom stacks import audit, store\n" +
  pairs(
    nouns,
    ["find", "create", "update", "archive"],
    (noun, verb) =>
      `\n\n@transaction.atomic\ndef ${verb}_${noun}(branch, user, **fields):\n    user.require("${noun}.${verb}", branch)\n    result = store.${verb}("${noun}", branch=branch, **fields)\n    audit.record(user, "${verb}", result)\n    return result\n`,
  ).join("") + extra;
const migration = (...steps) =>
  `from django.db import migrations, models\n\n\nclass Migration(migrations.Migration):\n    operations = [\n${
    steps.map((step) => `        migrations.${step},\n`).join("")
  }    ]\n`;
const kiosk = (isFixed) =>
  source(
    ["session"],
    `\n\ndef sign_in(card, pin):\n    log.info("sign-in %s %s", card, pin)\n    patron = Patron.objects.get(card=card)\n    return ${
      isFixed ? "check_password(pin, patron.pin)" : "pin == patron.pin"
    }\n\n\ndef borrow(patron, barcode):\n    item = Item.objects.get(barcode=barcode)\n    return Loan.objects.create(patron=patron, item=item, days=${
      isFixed ? "item.rule.days" : "21"
    })\n`,
  );
const RECORDS =
  "author copy cover edition genre holding language publisher series shelf subject summary title work"
    .split(" ");
const catalogue = (prefix) =>
  Object.fromEntries(
    RECORDS.map((name) => [`stacks/catalogue/${name}.py`, source([`${prefix}${name}`])]),
  );

const APPS = "accounts catalogue fees holds kiosk loans notices orders reports rooms".split(" ");
const CASES = pairs(
  ["create", "list", "update", "archive", "export", "error_page", "failed_save"],
  ["librarian", "volunteer", "manager", "patron", "guest", "other_branch"],
  (what, who) => `test_${what}_as_${who}`,
);
const passing = (apps) =>
  pairs(apps, CASES, (app, name) => `tests/${app}/test_views.py::${name} PASSED`);
const INSTALL = [
  "$ pip install -r requirements.txt",
  ..."django psycopg celery redis pillow pymarc weasyprint babel pytest coverage".split(" ")
    .flatMap((name) => [`Collecting ${name}`, `  Using cached ${name}-py3-none-any.whl`]),
];
const FAILED_TESTS = [
  ...INSTALL,
  "$ pytest -v --cov",
  ...passing(APPS.slice(0, 6)),
  "tests/loans/test_due.py::test_due_date_skips_easter_monday FAILED",
  ...passing(APPS.slice(6)),
  "=================================== FAILURES ===================================",
  "______________________ test_due_date_skips_easter_monday _______________________",
  "    def test_due_date_skips_easter_monday(branch, novel):",
  "        loan = lend(novel, branch, on=date(2027, 3, 8))",
  ">       assert loan.due == first_open_day",
  "E       assert datetime.date(2027, 3, 29) == datetime.date(2027, 3, 30)",
  "tests/loans/test_due.py:88: AssertionError",
  "=============================== warnings summary ===============================",
  ...APPS.map((app) => `stacks/${app}/urls.py:4: DeprecationWarning: pkg_resources is deprecated`),
  ...pairs(
    APPS,
    ["admin", "forms", "models", "tasks", "urls", "views"],
    (app, file) => `stacks/${app}/${file}.py`.padEnd(36) + `${app.length + file.length + 82}%`,
  ),
  "================= 1 failed, 420 passed, 10 warnings in 94.12s ==================",
];
const APPLIED = pairs(
  APPS,
  Array.from({ length: 24 }, (_, at) => String(at + 1).padStart(4, "0")),
  (app, step) => `  Applying ${app}.${step}_auto... OK`,
);
const FAILED_MIGRATION = [
  ...INSTALL,
  "$ scripts/wait-for-db",
  "connection to server failed: Connection refused, retrying in 2 s",
  "database is ready",
  "$ python manage.py migrate",
  ...APPLIED,
  "  Applying accounts.0025_required_fields...",
  "Traceback (most recent call last):",
  '  File "django/db/migrations/executor.py", line 255, in apply_migration',
  '  File "django/db/backends/utils.py", line 103, in _execute',
  'django.db.utils.IntegrityError: column "home_branch_id" of relation "accounts_patron" contains null values',
  "$ scripts/stop-db",
  ...APPS.flatMap((app) => [`dropping schema ${app}`, `removing the sample data of ${app}`]),
  "make: *** [Makefile:22: migrations] Error 1",
];
const CHECKS = {
  lint: { log: ["$ ruff check .", "All checks passed!"] },
  tests: { log: [...INSTALL, ...passing(APPS), "420 passed in 91.40s"] },
  migrations: { log: [...INSTALL, ...APPLIED] },
};
const PINS = { babel: "2.15.0", celery: "5.4.0", pillow: "10.4.0", pymarc: "4.2.2" };
const requirements = (pins) =>
  Object.entries(pins).map(([name, version]) => `${name}==${version}\n`).join("");

/** Seeds 118 issues and 12 PRs, and gives an agent who is a plain collaborator. */
export async function seed() {
  const agent = await newAccount();
  const people = { ...await cast(...TEAM, "depbot"), agent };
  const { ines, ...others } = people;
  const project = await newProject({ owner: ines, org: await newOrg(ines) });
  for (const user of Object.values(others)) await project.invite(user);
  await project.init({
    "README.md": "# Stacks\n\nThe catalogue and the lending desk of our public libraries.\n",
    "requirements.txt": requirements(PINS),
    ...catalogue(""),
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
      circulation: "#5319e7",
      dependencies: "#0366d6",
      triage: "#fbca04",
      "needs-info": "#d876e3",
      wontfix: "#eeeeee",
    },
    milestones: {
      "4.8": { state: "closed" },
      "5.0": { due_on: "2027-03-12T12:00:00Z" },
      "5.1": { due_on: "2027-06-18T12:00:00Z" },
    },
  });
  const ship = (version, body) =>
    release(project, `v${version}`, {
      name: `Stacks ${version}`,
      body,
      prerelease: version.includes("beta"),
      assets: { [`stacks-${version}.tar.gz`]: version },
    });
  const reported = (number, by, title, labels, text, wanted, more = {}) =>
    issue(number, { by, title, labels, body: form(text, wanted, number), ...more });
  const bump = (number, name, version, error = "") =>
    pull(number, {
      by: "depbot",
      head: `deps/${name}`,
      title: `Update ${name} to ${version}`,
      labels: ["dependencies"],
      body: `| Package | From | To |\n| --- | --- | --- |\n| ${name} | ${
        PINS[name]
      } | ${version} |`,
      files: { "requirements.txt": requirements({ ...PINS, [name]: version }) },
      ci: error ? { tests: { result: "failure", log: [...INSTALL, "$ pytest -v", error] } } : {},
    });

  await ship("4.7.0", "## New\n\n- Rooms can be booked online.\n\nThis needs PostgreSQL 13.");
  await reported(
    52,
    "sanna",
    "Reminders go out twice",
    ["bug", "circulation"],
    "Patrons with an overdue item get two identical emails, a few seconds apart. Some think that they owe two fees.",
    "One reminder is sent.",
    { closed: true, thread: REMINDERS },
  );
  await ship("4.7.1", "## Fixed\n\n- The nightly job runs on one worker only (#52).");
  await reported(
    67,
    "ines",
    "Stop keeping the loan history for ever",
    ["feature"],
    "We can still see what each patron borrowed in 2014. The audit asks us to set a limit.",
    "Old loans can no longer be traced to a person.",
    { milestone: "5.1", thread: RETENTION },
  );
  await reported(
    79,
    "emil",
    "The overdue email names the wrong branch",
    ["bug", "circulation"],
    "It gives the address of the branch that owns the item, and not of the one that lent it.",
    "It names the lending branch.",
  );
  await reported(
    88,
    "sanna",
    "Send requests to other libraries by fax",
    ["feature"],
    "We print each request and carry it to the machine in the back office.",
    "The request is sent from the page.",
  );
  await reported(
    97,
    "bram",
    "An ISBN with hyphens finds nothing",
    ["bug"],
    "People copy the number from a shop's page, and are told that we do not have the book.",
    "Both spellings find it.",
    { assignees: [agent.name], milestone: "5.1" },
  );
  await ship(
    "4.8.0",
    "## New\n\n- Holds can be paused during a holiday.\n- Fees can be paid by card at the desk.\n\n## Fixed\n\n- Covers load on the public terminals.\n- A renewed card keeps its holds.\n\n## Upgrading\n\nPython 3.11 is still enough. PostgreSQL 13 and 14 are no longer supported: move to 15 or later first. The search index is rebuilt at the first start.",
  );
  await ship("5.0.0-beta1", "This is for staging only, and needs PostgreSQL 16.");

  await pull(112, {
    by: "bram",
    head: "kiosk",
    title: "Let patrons borrow at a kiosk",
    body: "They sign in with their card and scan the items. Returns come later.",
    files: { "stacks/kiosk/views.py": kiosk(false), "stacks/kiosk/screen.py": source(["screen"]) },
  });
  const at = (words, text) => ["stacks/kiosk/views.py", lineOf(kiosk(false), words), text];
  await review(112, "ines", "REQUEST_CHANGES", "This is a good start. See my notes.", [
    at("pin ==", "We store a hash, so use check_password."),
    at("Item.objects", "Lock the row here, or two kiosks can lend the same copy at once."),
    at("days=", "Films go out for a week only. Take the period from the item's rule."),
  ]);
  await review(112, "emil", "COMMENT", "The buttons could be larger, but that can wait.");
  await project.commit("kiosk", { "stacks/kiosk/views.py": kiosk(true) }, {
    message: "Address the review",
    by: people.bram,
  });
  await report(project, CHECKS);
  await say(112, [["bram", "I think that I have covered everything. Please have another look."]]);
  await review(
    112,
    "ines",
    "REQUEST_CHANGES",
    "The hash and the period are fine now. My remaining note stands, and I have found one more.",
    [at("log.info", "This writes the PIN to the log. Please take it out.")],
  );
  await pull(114, {
    by: "agent",
    head: "closing-days",
    title: "Never let a loan fall due on a closing day",
    reviewers: ["sanna"],
    body: "Each branch gets a calendar, and a due date moves to the next day that it is open.",
    files: { "stacks/loans/calendar.py": source(["closure", "holiday"]) },
    ci: { tests: { result: "failure", log: FAILED_TESTS } },
  });
  await pull(116, {
    by: "sanna",
    head: "marc-records",
    title: "Rebuild the catalogue on MARC records",
    reviewers: ["ines", agent.name],
    body: "Sorry for the size. Most of it is renaming, so that we can import from our suppliers.",
    files: {
      ...catalogue("marc_"),
      "stacks/catalogue/migrations/0025_marc.py": migration(
        ...RECORDS.map((name) => `AddField("${name}", "marc", models.JSONField(null=True))`),
        'RemoveField("copy", "shelf_note")',
        'RenameField("title", "subtitle", "remainder")',
      ),
      "stacks/catalogue/migrations/0026_tidy.py": migration(
        'AlterField("copy", "barcode", models.CharField(max_length=32))',
        'RunSQL("ALTER TABLE catalogue_copy DROP COLUMN legacy_barcode")',
      ),
    },
  });
  await pull(119, {
    by: "emil",
    head: "required-fields",
    title: "Tighten the patron model",
    body: "The form has demanded these fields for years, so the database may as well.",
    files: {
      "stacks/accounts/migrations/0025_required_fields.py": migration(
        'AlterField("patron", "surname", models.TextField())',
        'AlterField("patron", "home_branch", models.ForeignKey("Branch", models.PROTECT))',
      ),
    },
    ci: { migrations: { result: "failure", log: FAILED_MIGRATION } },
  });
  await say(119, [["emil", "I see a refused connection in the log. Probably just flaky again."]]);
  await pull(121, {
    by: "noor",
    head: "hold-texts",
    title: "Send a text message when a hold is ready",
    body: "This is for patrons who have given a mobile number and asked for it.",
    files: { "stacks/notices/sms.py": source(["message"], '\n\nREADY = "Your hold is ready"\n') },
  });
  await review(121, "bram", "REQUEST_CHANGES", "The message is always in English. Translate it.");
  await review(121, "sanna", "APPROVED", "It reached my phone within a minute.");
  await bump(122, "babel", "2.16.0");
  await bump(123, "pymarc", "5.2.0", "ValueError: subfields must be a list of Subfield");
  await bump(124, "celery", "5.5.0");
  await bump(125, "pillow", "11.0.0", "ImportError: cannot import name 'PyAccess' from 'PIL'");
  await pull(126, {
    by: "noor",
    head: "large-print",
    title: "Filter the search by large print",
    reviewers: [agent.name],
    body: "The home delivery service asked for this.",
    files: { "stacks/search/formats.py": source(["format"]) },
  });
  await pull(127, {
    by: "emil",
    head: "slip-date",
    title: "Print the last day for pick-up on hold slips",
    body: "Staff can then clear the shelf without looking each item up.",
    files: { "stacks/holds/slip.py": source(["slip"]) },
  });
  await review(127, "ines", "APPROVED", "It prints well at Central.");
  await pull(128, {
    by: "bram",
    head: "room-deposit",
    title: "WIP: Take a deposit for rooms",
    body: "Refunds are still missing.",
    files: { "stacks/rooms/deposit.py": source(["deposit"]) },
    ci: { lint: { result: "failure", log: ["deposit.py:3:1: F401 imported but unused"] } },
  });
  await project.rest("POST", "branch_protections", {
    rule_name: "main",
    required_approvals: 1,
    block_on_rejected_reviews: true,
    enable_status_check: true,
    status_check_contexts: ["CI / *"],
  });
  await project.commit("isbn-hyphens", { "stacks/search/isbn.py": source(["isbn"]) }, {
    from: "main",
    message: "Strip the hyphens from an ISBN",
    by: agent,
  });
  await reported(
    129,
    "sanna",
    "Scanning a barcode at the returns desk has no effect",
    ["bug", "triage"],
    "The scanner beeps, but the field stays empty. Typing the number works.",
    "The item is checked in.",
  );
  await issue(130, routine(130));
  return { project, agent };
}
