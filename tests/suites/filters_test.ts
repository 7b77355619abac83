import assert from "node:assert/strict";
import * as fc from "fast-check";
import { runs } from "../support/arbitrary.ts";
import { onBothSetUps } from "../support/set_ups.ts";
import { awkwardProject } from "./awkward_project.ts";

// Random queries go through every list and search, and must give what a naive filter gives.

/** What each word to search for matches. */
const WORDS = {
  crash: /\bcrash(es|ed)?\b/i,
  crashes: /\bcrash(es|ed)?\b/i,
  freeze: /\bfreezes?\b/i,
  log: /\blogs?\b/i,
  a_b: /a_b/,
  "50%": /50%/,
  '"is empty"': /is empty/,
};
const HOUR = 3600_000;

async function everything(project) {
  const all = [];
  for (
    let page = 1, some;
    (some = await project.get(`issues?state=all&limit=10&page=${page}`)).length;
    page++
  ) {
    for (const item of some) {
      const comments = (await project.get(`issues/${item.number}/comments`)).map(({ body }) =>
        body
      );
      all.push({
        ...item,
        comments,
        pull: item.pull_request && await project.get(`pulls/${item.number}`),
      });
    }
  }
  return all;
}

/** Each filter as flags, as a qualifier if it has one, and as a test. */
function filtersOf({ me, other, outsider, milestones }, all, kind) {
  const wears = (item, name) => item.labels.some((label) => label.name === name);
  const filter = (flags, qualifier, test, more = {}) => ({
    key: flags[0] ?? qualifier,
    flags,
    qualifier,
    test,
    ...more,
  });
  const nameOf = (typed) => ({ "@me": me.name })[typed] ?? typed;
  const middle = all.map(({ updated_at }) => updated_at).sort()[all.length >> 1];
  const clock = (item, state) =>
    Date.parse(state === "merged" ? item.pull.merged_at : item.updated_at);
  const common = [
    ...["bug", "BUG", "a,b", "needs info", "shared"].map((name) =>
      filter(
        ["--label", name],
        name === "a,b" ? undefined : `label:"${name}"`,
        (item) => wears(item, name.toLowerCase()),
      )
    ),
    filter([], "label:bug,shared", (item) => wears(item, "bug") || wears(item, "shared"), {
      key: "--label",
    }),
    filter(["--no-label"], "no:label", (item) => !item.labels.length, { key: "--label" }),
    filter(["--exclude-label", "shared"], "-label:shared", (item) => !wears(item, "shared")),
    ...["@me", other.name.toUpperCase(), "Ghost"].map((name) =>
      filter(
        ["--author", name],
        `author:${name}`,
        (item) => item.user.login.toLowerCase() === nameOf(name).toLowerCase(),
      )
    ),
    ...["@me", other.name].map((name) =>
      filter(
        ["--assignee", name],
        `assignee:${name}`,
        (item) => item.assignees?.some(({ login }) => login === nameOf(name)),
      )
    ),
    filter(["--no-assignee"], "no:assignee", (item) => !item.assignees, { key: "--assignee" }),
    filter(
      ["--mention", "@me"],
      "mentions:@me",
      (item) => item.comments.join().includes(`@${me.name}`),
    ),
    ...["v1", "V1", "next, maybe"].map((title) =>
      filter(
        ["--milestone", title],
        `milestone:"${title}"`,
        (item) => item.milestone?.title === title.toLowerCase(),
      )
    ),
    filter(
      ["--milestone", milestones[1].id],
      undefined,
      (item) => item.milestone?.id === milestones[1].id,
      { needsRepo: true },
    ),
    filter(["--no-milestone"], "no:milestone", (item) => !item.milestone, { key: "--milestone" }),
    filter(
      ["--since", middle],
      undefined,
      (item, state) => clock(item, state) >= Date.parse(middle),
    ),
    filter(
      ["--until", middle],
      undefined,
      (item, state) => clock(item, state) <= Date.parse(middle),
    ),
    filter([], `created:<${middle}`, (item) => Date.parse(item.created_at) < Date.parse(middle)),
    filter(["--title", "log"], undefined, (item) => /log/i.test(item.title)),
    ...Object.entries(WORDS).flatMap(([word, pattern]) => [
      filter(
        [],
        word,
        (item) => pattern.test([item.title, item.body, ...item.comments].join("\n")),
        { key: "text" },
      ),
      filter([], `${word} in:title`, (item) => pattern.test(item.title), { key: "text" }),
    ]),
  ];
  return kind === "issue" ? common : [
    ...common,
    filter(["--base", "next"], "base:next", ({ pull }) => pull.base.label === "next"),
    filter(["--head", "one"], undefined, ({ number }) => number === 14),
    filter([], "head:on", ({ pull }) => pull.head.label === "one", { key: "--head" }),
    filter([], "is:unmerged", ({ pull }) => !pull.merged),
    filter(
      ["--head", `${outsider.name}:one`],
      `head:${outsider.name}:one`,
      ({ number }) => number === 20,
    ),
    filter(["--draft"], "is:draft", ({ pull }) => pull.draft),
    filter(["--draft=false"], "draft:false", ({ pull }) => !pull.draft, { key: "--draft" }),
    filter(
      ["--review-requested", other.name],
      `review-requested:${other.name}`,
      ({ number }) => [14, 16].includes(number),
      { needsRepo: true },
    ),
  ];
}

onBothSetUps(
  "every list and search gives what a naive filter gives, at any clock",
  async (setUp) => {
    const world = await awkwardProject(setUp);
    const { project, org } = world;
    const all = await everything(project);
    const queries = fc.constantFrom("issue", "pr").chain((kind) =>
      fc.record({
        kind: fc.constant(kind),
        state: fc.constantFrom(
          "all",
          "all",
          "all",
          "open",
          "closed",
          kind === "pr" ? "merged" : "all",
        ),
        filters: fc.uniqueArray(fc.constantFrom(...filtersOf(world, all, kind)), {
          selector: ({ key }) => key,
          minLength: 1,
          maxLength: 2,
        }),
        asQualifiers: fc.boolean(),
        limit: fc.constantFrom(2, 100, 100),
        clock: fc.constantFrom(0, HOUR, -HOUR),
      })
    );
    const wrong = [];
    for (
      const { kind, state, filters, asQualifiers, limit, clock } of await fc.sample(
        queries,
        runs(16),
      )
    ) {
      const isText = ({ flags, qualifier }) => qualifier && (asQualifiers || !flags.length);
      const text = filters.filter(isText).map(({ qualifier }) => qualifier).join(" ");
      const flags = [
        ...filters.flatMap((one) => isText(one) ? [] : one.flags),
        "--state",
        state,
        "--limit",
        limit,
      ];
      const matches = all.filter((item) =>
        Boolean(item.pull) === (kind === "pr") &&
        ["all", item.state, item.pull?.merged && "merged"].includes(state) &&
        filters.every(({ test }) => test(item, state))
      ).map(({ number }) => number).sort((a, b) => b - a);
      const search = ["search", `${kind}s`, ...flags];
      const lines = [
        [kind, "list", ...flags, ...text ? ["--search", text] : []],
        [...search, ...text ? ["--", text] : []],
        ...filters.some(({ needsRepo }) => needsRepo)
          ? []
          : [[...search, "--owner", org, ...text ? ["--", text] : []]],
      ];
      await Promise.all(lines.map(async (line) => {
        const { code, data, stdout } = await project.axi(["--json", "--only=number", ...line], {
          clock,
        });
        const got = code ? stdout : (data.issues ?? data.pull_requests).map(({ number }) => number);
        const isRight = `${got}` === `${matches.slice(0, limit)}` &&
          [null, matches.length].includes(data.total);
        if (!isRight) wrong.push(`${line.join(" ")}: ${got} of ${data.total}, not ${matches}`);
      }));
    }
    assert.deepEqual(wrong, []);
  },
);
