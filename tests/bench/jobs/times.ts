import { path } from "./job.ts";
import { time, TIMED } from "./tools.ts";

/** `tea api` makes the requests of a plain answer, in rounds that go side by side. */
const bare = (...rounds) =>
  rounds.map((round) =>
    round.length > 1
      ? `${round.map((endpoint) => `tea api ${path(endpoint)} &`).join(" ")} wait`
      : `tea api ${path(round[0])}`
  ).join("; ");

const alike = (line) => ({
  gitea: `gitea-axi ${line}`,
  forgejo: `forgejo-axi ${line}`,
  axi: `tea-axi ${line}`,
});

function everyday({ thread: { number: issue }, coupons: { number: pull, head }, issues, pulls }) {
  const quiet = issues[1].number;
  return {
    "issue list": { tea: "tea i", api: bare(["issues?type=issues"]), ...alike("issue list") },
    "issue view --comments": {
      tea: `tea i ${issue} --comments`,
      api: bare([`issues/${issue}`, `issues/${issue}/comments`]),
      ...alike(`issue view ${issue} --comments`),
      forgejo: `forgejo-axi issue view ${issue}`,
    },
    "issue comment": {
      tea: `tea c ${quiet} Thanks`,
      api: `${bare([`issues/${quiet}`])}; tea api -X POST ${
        path(`issues/${quiet}/comments`)
      } -f body=Thanks`,
      ...alike(`issue comment ${quiet} --body Thanks`),
    },
    "pr list": {
      tea: "tea pr",
      api: bare(
        ["pulls?state=open"],
        [
          ...pulls.filter(({ isReviewed }) => isReviewed).map(({ number }) =>
            `pulls/${number}/reviews`
          ),
          "branches/main",
        ],
      ),
      ...alike("pr list"),
      forgejo: "forgejo-axi pr list --fields number,title,state,review_decision",
    },
    "pr view": {
      tea: `tea pr ${pull}`,
      api: bare([`pulls/${pull}`, `pulls/${pull}/reviews`], [
        `commits/${head.sha}/status`,
        "branches/main",
        `issues/${pull}/dependencies`,
      ]),
      ...alike(`pr view ${pull}`),
    },
    "pr checks": {
      tea: `tea pr ${pull}`,
      api: bare([`pulls/${pull}`], [`commits/${head.sha}/status`, "branches/main"]),
      ...alike(`pr checks ${pull}`),
    },
  };
}

/** Each tool's median milliseconds for six everyday commands. The tools take turns. */
export async function timeEveryday(shop, runs) {
  const pulls = (await shop.repo.get("pulls?state=open")).map(({ number, requested_reviewers }) => (
    { number, isReviewed: requested_reviewers?.length > 0 }
  ));
  const rows = [];
  for (const [name, lines] of Object.entries(everyday({ ...shop, pulls }))) {
    const times = Object.fromEntries(TIMED.map((tool) => [tool, []]));
    for (let run = 0; run < runs; run++) {
      for (const turn of TIMED.keys()) {
        const tool = TIMED[(turn + run) % TIMED.length];
        times[tool].push(await time(lines[tool], shop.checkout));
      }
    }
    const median = (tool) => times[tool].toSorted((a, b) => a - b)[runs >> 1];
    rows.push({ name, ms: Object.fromEntries(TIMED.map((tool) => [tool, median(tool)])) });
  }
  return rows;
}
