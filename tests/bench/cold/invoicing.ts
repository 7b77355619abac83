// Round 4 of the cold trials is a company's private invoicing service in Go.
// A model wrote the jobs and the project, without having seen the tools that are compared.

import { workflowFile } from "../../support/actions_runner.ts";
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

export const jobs = [
  reading("Which open issues are assigned to me?", 58, 97, 109),
  reading(
    "CI is red on my credit notes PR. Which test fails, and what does it get instead of what it expects?",
    /CreditNoteTotals|mixed.vat.rates/i,
    /118[.,]?99/,
    /119[.,]?00/,
  ),
  reading(
    "I lost track of the discussion in #64. How are we going to number invoices in the end, and who is building it?",
    /entit/i,
    /counter/i,
    /kofi/i,
  ),
  reading(
    "What do I still have to fix on #104 after the reviews?",
    /hmac\.Equal|constant.time/i,
    /time.?out/i,
    /secret/i,
  ),
  reading(
    "Deniz says that #112 is green but he can't merge it. What is missing?",
    /(second|2nd|another|one more|1 more|additional|\btwo\b|\b2\b).{0,30}(approv|review)|approv.{0,40}\b(2|two|second)\b/i,
  ),
  reading(
    "Does the tax engine PR, #115, drop anything from the database? If so, what?",
    /legacy.tax.code/i,
  ),
  reading(
    "Support says that some customers got the same payment reminder twice. Do we have an issue for that already?",
    41,
  ),
  reading("Which issues are still open for the 3.9 milestone?", 41, 58, 64, 97, 101),
  reading("Which PRs are waiting for my review?", 115, 118),
  reading("A customer asks about #33. Which release first had the fix?", /3\.7\.1/),
  writing(
    'File an issue "SEPA export rejects IBANs with spaces": pasting an IBAN with spaces makes the export fail with ERR_IBAN_FORMAT. Label it as a bug in the payments area.',
    async (project) =>
      (await project.get("issues?type=issues&limit=10")).some((issue) =>
        /SEPA export rejects IBANs with spaces/i.test(issue.title) &&
        /ERR_IBAN_FORMAT/.test(issue.body) && labelsOf(issue) === "area/payments,kind/bug"
      ),
  ),
  writing(
    "I have pushed the branch fix/due-date-timezone. Open a PR for it that closes #97, and ask lena to review.",
    async (project) =>
      (await project.get("pulls?state=open")).some((
        { head, base, title, body, requested_reviewers },
      ) =>
        head.ref === "fix/due-date-timezone" && base.ref === "main" &&
        /(close[sd]?|fix(e[sd])?|resolve[sd]?):? #97\b/i.test(`${title} ${body}`) &&
        loginsOf(requested_reviewers).includes("lena")
      ),
  ),
  writing(
    "If #110 is approved and green, squash-merge it and delete its branch.",
    async (project) => {
      const { merged, merge_commit_sha } = await project.get("pulls/110");
      return merged &&
        (await project.get(`git/commits/${merge_commit_sha}`)).parents.length === 1 &&
        !(await project.get("branches?limit=50")).some(({ name }) => name === "chore/pgx");
    },
  ),
  writing(
    "#88 is a duplicate of #52. Say so there and close it.",
    async (project) =>
      (await project.get("issues/88")).state === "closed" && await hasSaid(project, 88, /\b52\b/),
  ),
  writing(
    "Kofi won't get to #73. Give it to deniz instead, and push it out to the 4.0 milestone.",
    async (project) => {
      const { assignees, milestone } = await project.get("issues/73");
      return loginsOf(assignees) === "deniz" && milestone?.title === "4.0";
    },
  ),
  writing(
    'Approve lena\'s runbook PR with the note "Followed it on staging, works".',
    (project) => hasReviewed(project, 119, "APPROVED", /followed it on staging/i),
  ),
];

const TEAM = ["marta", "deniz", "kofi", "lena"];
const SCREENS = [
  ["invoice list", "api"],
  ["payout report", "payments"],
  ["customer search", "api"],
  ["account statement", "pdf"],
  ["refund history", "payments"],
  ["usage summary", "api"],
  ["quote preview", "pdf"],
  ["audit trail", "api"],
  ["bank reconciliation", "payments"],
  ["aged debt report", "pdf"],
  ["subscription overview", "api"],
];
const TROUBLES = [
  [
    "bug",
    "The % times out for large accounts",
    "With more than 20,000 rows the request runs into the gateway's limit of 30 seconds. The query plan shows a sequential scan, and the time grows with the size of the account.",
  ],
  [
    "feature",
    "Filter the % by currency",
    "Customers who bill in several currencies export everything and filter it in a spreadsheet. A currency parameter would spare them that, and the column is indexed already.",
  ],
  [
    "bug",
    "The % includes archived customers",
    "Archived customers still show up, so the totals differ from those on the dashboard. It looks as if one of the joins lacks the condition on archived_at.",
  ],
  [
    "chore",
    "Add metrics to the %",
    "We only learn of trouble here when somebody writes to support. We should record the duration and the errors by tenant, and put both on the team's dashboard.",
  ],
  [
    "bug",
    "The % answers 500 when the address is missing",
    "Customers who were imported from the old system can lack a billing address. The handler dereferences it without a check, and the whole request fails.",
  ],
  [
    "feature",
    "Translate the % into French",
    "The headings and the date formats are fixed to English. Two of the accounts that sales is talking to need French before they can sign.",
  ],
  [
    "bug",
    "The % skips rows between pages",
    "Rows with the same creation time come back in any order, so a client that pages through misses some. The cursor needs the id as a tie-breaker.",
  ],
  [
    "chore",
    "Move the % off the old query builder",
    "This is among the last users of the old builder. Plain SQL would be easier to read, and the tests could then run against a real database.",
  ],
  [
    "bug",
    "The % shows yen with decimals",
    "Amounts are divided by 100 whatever the currency, so 5000 yen appear as 50.00. The stored values are right, and only the formatting is off.",
  ],
  [
    "feature",
    "Let read-only users open the %",
    "Outside accountants have the read-only role and get a 403 here. Customers work around it by sharing an admin login, which we would rather they did not.",
  ],
];
const REMARKS = [
  "I can reproduce this on staging with the demo tenant.",
  "Support has another ticket about this, from an account on the enterprise plan.",
  "I had a short look. It is about a day of work, most of it in the tests.",
  "Let us talk about this at the next planning, as it touches the public API.",
];

const ticket = (summary, n) =>
  `## Summary\n\n${summary}\n\n## Where it came up\n\nSupport ticket ${
    4200 + n * 7
  }, from a tenant on the ${pick(["starter", "business", "enterprise"], n)} plan. ${
    pick([
      "They have a manual way around it for now.",
      "It matters most at the end of the month, when they close their books.",
      "Their account manager would like a date.",
      "I could see the same with a copy of their data on staging.",
    ], n)
  }\n\n${
    n % 3
      ? ""
      : `\`\`\`\nlevel=info msg="request finished" tenant=t_${7000 + n * 13} duration_ms=${
        n * 91
      } region=eu-central-1\nlevel=warn msg="pool nearly exhausted" in_use=19 max=20\n\`\`\`\n\n`
  }## Done when\n\n- [ ] A test covers it\n- [ ] It is checked on staging\n- [ ] Support has been told`;

function routine(n) {
  const [screen, area] = pick(SCREENS, n);
  const [kind, title, summary] = pick(TROUBLES, n);
  const closed = n < 60 ? n % 4 !== 0 : n % 7 === 0;
  return {
    by: pick(TEAM, n + (n >> 2)),
    title: title.replace("%", screen),
    body: ticket(`This concerns the ${screen}. ${summary}`, n),
    labels: [`kind/${kind}`, `area/${area}`, ...n % 17 ? [] : ["priority/high"]],
    assignees: n % 3 ? [] : [pick(TEAM, n)],
    milestone: closed ? (n < 60 ? "3.8" : "3.9") : n % 5 ? undefined : pick(["3.10", "4.0"], n),
    closed,
    thread: n % 6 === 1 ? [[pick(TEAM, n), pick(REMARKS, n >> 1)]] : [],
  };
}

const NUMBERING = [
  [
    "deniz",
    "The gaps come from the Postgres sequence. A transaction that rolls back has used up its number, and we roll back whenever the tax lookup fails.",
  ],
  [
    "lena",
    "I counted 212 gaps in the last quarter, over 31 tenants. The auditor wants a written reason for each of them.",
  ],
  [
    "kofi",
    "I see three ways: keep the sequence and record the voided numbers, keep counters in a table and lock the row, or hand out numbers from Redis.",
  ],
  ["marta", "Does the law ask for no gaps at all, or only for gaps that we can explain?"],
  [
    "lena",
    "That depends on the country. Germany accepts explained gaps. I have asked our adviser about Italy and Portugal.",
  ],
  [
    "deniz",
    "I would rather not have Redis in this path. After a failover it can hand out a number again, which is far worse than a gap.",
  ],
  ["kofi", "Agreed, Redis is out."],
  [
    "marta",
    "Then the proposal is one sequence for each tenant, with a log of voided numbers. Deniz, could you take that?",
  ],
  [
    "deniz",
    "Yes, after the payout work. It means about 4,000 sequences, which Postgres copes with, though the dumps get slower.",
  ],
  [
    "agent",
    "What happens to drafts? Today they get a number when they are made, and a deleted draft is a gap too.",
  ],
  [
    "deniz",
    "Good point. Whatever we choose, the number should be given when the invoice is finalised.",
  ],
  [
    "lena",
    "The adviser has answered. Portugal wants an unbroken series, and a log of voided numbers is not enough. The series also belongs to the legal entity, and 60 of our tenants have more than one.",
  ],
  ["marta", "That sinks my proposal. What would the locking cost us?"],
  [
    "kofi",
    "I measured it on staging:\n\n| approach | invoices/s | p99 |\n| --- | --- | --- |\n| sequence | 2100 | 11 ms |\n| locked row | 640 | 48 ms |\n| advisory lock and max() | 210 | 190 ms |\n\nOur busiest run at the end of a month does about 90 a second.",
  ],
  ["deniz", "Is the PDF rendered while the lock is held? That takes up to two seconds."],
  [
    "kofi",
    "No. The number is taken in the last statement before the commit, and rendering happens afterwards.",
  ],
  ["agent", "Should the series start again each year? Several customers have asked for that."],
  [
    "lena",
    "It is allowed everywhere that we sell, but nobody requires it. I would leave it for later.",
  ],
  [
    "marta",
    "Settled in today's call: a counter table with one row for each legal entity, locked when the invoice is finalised. Old invoices keep their numbers. Kofi builds it, since Deniz is busy with payouts.",
  ],
  ["deniz", "Fine by me. I will review it."],
  ["lena", "Do we need to tell customers? The format on the invoice stays as it is."],
  ["marta", "A line in the release notes will do."],
  ["lena", "I have sent the auditor the list of the old gaps, and they are content with it."],
  [
    "deniz",
    "Staging gets a fresh copy of the data on Thursday, so do not start a long test before then.",
  ],
];

const VERBS = ["Load", "Validate", "Apply", "Store", "Archive"];
const go = (name, nouns, extra = "") =>
  `package ${name}\n\nimport (\n\t"context"\n\t"fmt"\n)\n\n` +
  pairs(nouns, VERBS, (noun, verb) =>
    `// ${verb}${noun} runs within the tenant's transaction.\nfunc (s *Service) ${verb}${noun}(ctx context.Context, id ID) (*${noun}, error) {\n\trow, err := s.queries.${verb}${noun}(ctx, s.tenant, id)\n\tif err != nil {\n\t\treturn nil, fmt.Errorf("${verb.toLowerCase()} ${noun.toLowerCase()} %s: %w", id, err)\n\t}\n\treturn to${noun}(row), nil\n}\n\n`)
    .join("") +
  extra;
const goMod = (pgx) =>
  `module example.com/invoicing\n\ngo 1.24\n\nrequire github.com/jackc/pgx/v5 v${pgx}\n`;

const WEBHOOKS = go(
  "webhook",
  ["Endpoint", "Delivery"],
  `var client = &http.Client{}

func verify(body []byte, given, secret string) bool {
	return sign(body, secret) == given
}

func (s *Service) deliver(e *Endpoint, b []byte) error {
	s.log.Info("delivering", "url", e.URL, "secret", e.Secret)
	_, err := client.Do(signed(e, b))
	return err
}
`,
);

const MIGRATION = `CREATE TABLE tax_rules (
  id bigserial PRIMARY KEY,
  country char(2) NOT NULL,
  category text NOT NULL,
  basis_points integer NOT NULL,
  valid_from date NOT NULL
);

ALTER TABLE invoice_lines ADD COLUMN tax_rule_id bigint REFERENCES tax_rules;

UPDATE invoice_lines l SET tax_rule_id = r.id FROM tax_rules r WHERE r.category = l.category;

ALTER TABLE invoice_lines DROP COLUMN legacy_tax_code;

CREATE INDEX invoice_lines_tax_rule ON invoice_lines (tax_rule_id);
`;

const passing = (...nouns) =>
  nouns.flatMap((noun) => [
    ...pairs(
      VERBS,
      ["ok", "not_found", "wrong_tenant", "returns_error", "cancelled"],
      (verb, name) => [
        `=== RUN   Test${verb}${noun}/${name}`,
        `--- PASS: Test${verb}${noun}/${name} (0.0${name.length % 9}s)`,
      ],
    ).flat(),
    "PASS",
    `ok  \texample.com/invoicing/internal/${noun.toLowerCase()}\t0.${noun.length}12s`,
  ]);
const FAILED_TESTS = [
  "go: downloading github.com/jackc/pgx/v5 v5.7.1",
  ...passing("Account", "Address", "Audit", "Bank"),
  "=== RUN   TestCreditNoteTotals",
  "=== RUN   TestCreditNoteTotals/single_rate",
  "=== RUN   TestCreditNoteTotals/mixed_vat_rates",
  "    note_test.go:88: gross total in cents: got 11899, want 11900",
  "--- FAIL: TestCreditNoteTotals (0.02s)",
  "    --- PASS: TestCreditNoteTotals/single_rate (0.01s)",
  "    --- FAIL: TestCreditNoteTotals/mixed_vat_rates (0.01s)",
  "FAIL",
  "FAIL\texample.com/invoicing/internal/credit\t0.214s",
  ...passing("Customer", "Dunning", "Invoice", "Payout", "Tax"),
  "FAIL",
  "make: *** [Makefile:14: test] Error 1",
];

/** Seeds 110 issues and 10 PRs, and gives an agent who is a plain collaborator. */
export async function seed() {
  const agent = await newAccount();
  const people = { ...await cast(...TEAM), agent };
  const { marta, deniz, kofi, lena } = people;
  const project = await newProject({ owner: marta, org: await newOrg(marta), private: true });
  for (const user of [deniz, kofi, lena, agent]) await project.invite(user);
  await project.init({
    "README.md":
      "# Invoicing\n\nMakes, sends and settles invoices. Run `make test` before you push.\n",
    "go.mod": goMod("5.7.1"),
    "internal/invoice/invoice.go": go("invoice", ["Invoice", "Line", "Discount"]),
    "internal/tax/tax.go": go("tax", ["Rate", "Code", "Exemption"]),
    "internal/payout/payout.go": go("payout", ["Payout"]),
    ".gitea/workflows/ci.yml": workflowFile(["lint", "test"], { on: "pull_request" }),
  });
  const { issue, pull, review, say } = await history(project, {
    people,
    routine,
    checks: { lint: { log: "0 issues." }, test: { log: passing("Invoice", "Tax") } },
    labels: {
      "kind/bug": "#ee0701",
      "kind/feature": "#0288d1",
      "kind/chore": "#9e9e9e",
      "area/api": "#5319e7",
      "area/payments": "#0e8a16",
      "area/pdf": "#fbca04",
      "priority/high": "#d93f0b",
      blocked: "#000000",
    },
    milestones: {
      "3.8": { state: "closed" },
      "3.9": { due_on: "2027-02-12T12:00:00Z", description: "What the audit needs." },
      "3.10": { due_on: "2027-03-26T12:00:00Z" },
      "4.0": {},
    },
  });
  const task = (number, by, title, summary, labels, more = {}) =>
    issue(number, { by, title, body: ticket(summary, number), labels, ...more });
  const ship = (tag, ...notes) =>
    release(project, tag, {
      name: tag,
      body: `## Changes\n\n${notes.map((note) => `- ${note}\n`).join("")}`,
    });
  const mine = { assignees: [agent.name] };

  await ship(
    "v3.7.0",
    "Discounts can apply to single lines.",
    "The invoice list skips no rows (#6).",
    "Known issue: a discount of 100% leaves a cent to pay (#33).",
  );
  await task(
    33,
    "lena",
    "A discount of 100% leaves one cent to pay",
    "The discount is rounded for each line and the total is rounded once, so a free invoice can stay unpaid for ever.",
    ["kind/bug", "area/api"],
    mine,
  );
  await pull(36, {
    by: "agent",
    head: "fix/discount-rounding",
    title: "Round discounts once for each invoice",
    body: "Fixes #33. The remainder now goes to the largest line.",
    files: { "internal/invoice/rounding.go": go("invoice", ["Remainder"]) },
  });
  await project.merge(36, { Do: "squash", delete_branch_after_merge: true });
  await ship(
    "v3.7.1",
    "Discounts are rounded once for each invoice (#36).",
    "The refund history is faster.",
  );
  await task(
    41,
    "deniz",
    "Dunning job sends duplicate notices after a restart",
    "The job marks a batch as sent only at its end. When a deploy restarts the worker in between, the batch starts over, and those customers get the reminder email a second time.",
    ["kind/bug", "area/payments", "priority/high"],
    {
      milestone: "3.9",
      assignees: ["deniz"],
      thread: [["lena", "It happened again on Tuesday, to 37 customers."], [
        "deniz",
        "An idempotency key for each notice should do it.",
      ]],
    },
  );
  await task(
    46,
    "marta",
    "Let tenants choose when payment reminders go out",
    "Reminders go out 7 and 14 days after the due date. Tenants want to set their own schedule.",
    ["kind/feature", "area/payments"],
  );
  await task(
    52,
    "kofi",
    "Long company names overlap the logo on the PDF",
    "A name of more than 45 characters is not wrapped, and runs into the logo.",
    ["kind/bug", "area/pdf"],
  );
  await task(
    58,
    "marta",
    "Support partial credit notes",
    "A credit note always covers the whole invoice. Customers need to credit single lines.",
    ["kind/feature", "area/api"],
    { ...mine, milestone: "3.9" },
  );
  await task(
    64,
    "marta",
    "Invoice numbers have gaps",
    "A customer's auditor has found missing numbers in their invoices. We need to agree on how numbers are given out.",
    ["kind/bug", "priority/high"],
    { milestone: "3.9", thread: NUMBERING },
  );
  await task(
    73,
    "lena",
    "Attach Factur-X data to the PDF",
    "French customers will need the invoice's XML embedded in the PDF.",
    ["kind/feature", "area/pdf"],
    { milestone: "3.10", assignees: ["kofi"] },
  );
  await pull(79, {
    by: "deniz",
    head: "payout-batches",
    title: "Send payouts in batches",
    body: "The bank takes up to 500 transfers in a file, so we now group them by day.",
    files: { "internal/payout/payout.go": go("payout", ["Payout", "Batch"]) },
  });
  await project.merge(79, { Do: "squash", delete_branch_after_merge: true });
  await ship(
    "v3.8.0",
    "Payouts are sent in batches (#79).",
    "Archived customers are left out of reports.",
    "Yen are shown without decimals.",
  );
  await project.rest("POST", "branch_protections", {
    rule_name: "main",
    required_approvals: 2,
    block_on_rejected_reviews: true,
    enable_status_check: true,
    status_check_contexts: ["CI / lint (pull_request)", "CI / test (pull_request)"],
  });
  await task(
    88,
    "lena",
    "The PDF's header is unreadable for one customer",
    "Their company name is very long, and is printed over the logo.",
    ["kind/bug", "area/pdf"],
  );
  await pull(92, {
    by: "kofi",
    head: "spike/chromium",
    title: "Render PDFs with Chromium",
    body: "An experiment to see whether HTML templates would be easier to keep up.",
    files: { "internal/pdf/browser.go": go("pdf", ["Page"]) },
  });
  await say(92, [["kofi", "It needs 400 MB for each worker, so I am dropping it."]]);
  await project.rest("PATCH", "pulls/92", { state: "closed" });
  await task(
    97,
    "kofi",
    "Due dates are a day early west of UTC",
    "The due date is cut from a UTC time, so tenants in America see the day before.",
    ["kind/bug", "area/api"],
    { ...mine, milestone: "3.9" },
  );
  await task(
    101,
    "marta",
    "Keep finalised invoices for ten years",
    "The audit asks for storage that cannot be changed. We are waiting for the bucket.",
    ["kind/chore", "blocked"],
    { milestone: "3.9", assignees: ["lena"] },
  );

  const hooks = "internal/webhook/webhook.go";
  await pull(104, {
    by: "agent",
    head: "signed-webhooks",
    title: "Sign outgoing webhooks",
    body:
      "Each delivery now carries an HMAC of its body, so that receivers can tell that it is ours.\n\nI tested it against the demo receiver on staging.",
    files: { [hooks]: WEBHOOKS, "internal/webhook/keys.go": go("webhook", ["Key"]) },
  });
  await review(104, "marta", "REQUEST_CHANGES", "The shape is right. See my notes in the code.", [
    [hooks, lineOf(WEBHOOKS, "== given"), "This comparison leaks timing. Please use hmac.Equal."],
    [
      hooks,
      lineOf(WEBHOOKS, "var client"),
      "This client has no timeout, so one slow receiver would hold a worker for ever. Ten seconds should do.",
    ],
    [
      hooks,
      lineOf(WEBHOOKS, "func (s *Service) LoadDelivery"),
      "Could Delivery be called Attempt?",
    ],
  ]);
  await say(104, [
    ["agent", "Delivery is the word in our public API, so I would like to keep it."],
    ["marta", "True, forget the renaming. The rest stands."],
  ]);
  await review(104, "kofi", "COMMENT", "One more from me.", [
    [
      hooks,
      lineOf(WEBHOOKS, '"delivering"'),
      "This writes the endpoint's secret to the log. That has to go before we merge.",
    ],
  ]);
  await pull(107, {
    by: "agent",
    head: "partial-credit",
    title: "Allow partial credit notes",
    body:
      "Part of #58. A credit note can now name lines and quantities, and its VAT is worked out for each rate.",
    files: {
      "internal/credit/note.go": go("credit", ["Note", "NoteLine", "Refund"]),
      "internal/credit/totals.go": go("credit", ["Total"]),
    },
    ci: { test: { result: "failure", log: FAILED_TESTS } },
  });
  await task(
    109,
    "deniz",
    "Document the webhook signatures",
    "Receivers need an example of how to check a signature, in at least two languages.",
    ["kind/chore", "area/api"],
    mine,
  );
  await pull(110, {
    by: "lena",
    head: "chore/pgx",
    title: "Update pgx to 5.7.4",
    body: "It fixes the leak of connections that we saw after failovers.",
    files: { "go.mod": goMod("5.7.4") },
  });
  await review(110, "deniz", "APPROVED", "The changelog looks harmless.");
  await review(110, "marta", "APPROVED", "");
  await pull(112, {
    by: "deniz",
    head: "payout-retries",
    title: "Retry payouts that the bank rejects",
    body:
      "A transfer that is rejected for a passing reason is tried again on the next working day, up to three times.",
    files: { "internal/payout/retry.go": go("payout", ["Retry", "Rejection"]) },
  });
  await review(112, "kofi", "APPROVED", "It works against the bank's sandbox.");
  await review(112, "lena", "COMMENT", "Looks sensible, though I have only skimmed it.");
  await pull(115, {
    by: "kofi",
    head: "tax-engine",
    title: "Replace the tax tables with a rule engine",
    body:
      "Rates now come from rules with a start date, so that a change of rate needs no deploy.\n\n- Rules are matched by country and category.\n- Reverse charge is a rule like any other.\n- The old code paths are cleaned up.\n\nIt is best to start with `rules.go`.",
    reviewers: [agent.name, "marta"],
    files: {
      "internal/tax/tax.go": go("tax", ["Rate", "Category", "Exemption"]),
      "internal/tax/rules.go": go("tax", ["Rule", "Period", "Region", "Threshold"]),
      "internal/tax/reverse.go": go("tax", ["ReverseCharge", "VatID"]),
      "internal/invoice/invoice.go": go("invoice", ["Invoice", "TaxedLine", "Discount"]),
      "migrations/0042_tax_rules.sql": MIGRATION,
    },
  });
  await pull(118, {
    by: "marta",
    head: "rate-limits",
    title: "Limit the rate of requests for each API key",
    body:
      "One integration sent 300 requests a second last week. The limit is 50, with bursts of 200.",
    reviewers: [agent.name],
    files: { "internal/api/limit.go": go("api", ["Bucket", "Quota"]) },
  });
  await pull(119, {
    by: "lena",
    head: "docs/failover",
    title: "Add a runbook for database failovers",
    body: "These are the steps that we took during the last incident.",
    reviewers: ["deniz"],
    files: {
      "docs/failover.md":
        "# Failover\n\n1. Pause the workers.\n2. Promote the replica.\n3. Point the service at it.\n4. Resume the workers.\n",
    },
  });
  await issue(120, routine(120));
  await project.commit("fix/due-date-timezone", {
    "internal/invoice/due.go": go("invoice", ["DueDate"]),
  }, {
    from: "main",
    by: agent,
    message: "Work out due dates in the tenant's time zone",
  });
  return { project, agent };
}
