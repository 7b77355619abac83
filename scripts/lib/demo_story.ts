import type { Demo } from "./demo_project.ts";
import { eventually } from "./repository.ts";

/** One call of the bot. */
export interface Step {
  argv: readonly string[];
  /** What CI or the maintainer does while the call waits. */
  meanwhile?(): Promise<unknown>;
  /** The exit code, where it is not 0. */
  exits?: number;
}

const BRANCH = "round-total";
const PULL = "5";

/** CI: runs the cart of the pushed commit on the order of the attachment. */
async function runCi({ repo, runner }: Demo): Promise<void> {
  const task = await runner.take();
  await eventually(async () => (await repo.get(`commits/${task.sha}/status`)).total_count > 0);
  const source = await repo.get(`raw/src/cart.js?ref=${task.sha}`);
  const { total } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const sum = total([{ price: 1.1, count: 3 }]);
  if (sum === 3.3) return await runner.finish(task, "success", "PASS test/cart.test.js");
  await runner.finish(task, "failure", [
    "FAIL test/cart.test.js",
    "  ● total › three jars at 1.10",
    "    Expected: 3.3",
    `    Received: ${sum}`,
  ]);
}

function commit(message: string, old: string, now: string): string[] {
  const edit = ["--replace", "src/cart.js", "--old", old, "--new", now];
  return ["commit", "create", "-m", message, "--branch", BRANCH, ...edit];
}

/** A bot takes issue 1 from its report to a merged fix, and touches no clone on the way. */
export function botStory(demo: Demo): Step[] {
  const review = (event: string, body: string, comments: object[] = []) => (): Promise<unknown> =>
    demo.repo.rest("POST", `pulls/${PULL}/reviews`, { event, body, comments });
  const ci = (): Promise<void> => runCi(demo);
  const remark = { path: "src/cart.js", new_position: 3, body: "Say why it is 100." };
  return [
    { argv: ["issue", "list", "--label", "bug"] },
    { argv: ["issue", "edit", "1", "--add-assignee", "@me"] },
    { argv: ["issue", "view", "1", "--comments"] },
    { argv: ["issue", "download", "1"] },
    { argv: ["repo", "file", "src/cart.js"] },
    {
      argv: [
        ...commit("Round the cart total\n\nFixes #1", "return sum;", "return Math.round(sum);"),
        ...["--pr", "--reviewer", "maintainer"],
      ],
    },
    { argv: ["pr", "checks", PULL, "--watch", "--log-failed"], meanwhile: ci, exits: 1 },
    { argv: commit("Keep the cents", "round(sum)", "round(sum * 100) / 100") },
    { argv: ["pr", "wait", PULL, "--for", "checks"], meanwhile: ci },
    {
      argv: ["pr", "wait", PULL, "--for", "review"],
      meanwhile: review("REQUEST_CHANGES", "Nearly there.", [remark]),
    },
    { argv: commit("Explain the rounding", "100) / 100;", "100) / 100; // To whole cents.") },
    { argv: ["pr", "comment", PULL, "--body", "It rounds to whole cents, and now says so."] },
    { argv: ["pr", "wait", PULL, "--for", "review"], meanwhile: review("APPROVED", "Thanks.") },
    { argv: ["pr", "merge", PULL, "--squash", "--watch"], meanwhile: ci },
    { argv: ["branch", "delete", "--merged"] },
    { argv: ["pr", "view", PULL, "--json", "-q", ".merged"] },
  ];
}
