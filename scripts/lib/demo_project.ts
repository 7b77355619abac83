import { Account } from "./account.ts";
import type { Server } from "./gitea.ts";
import { eventually, Repository } from "./repository.ts";
import { StandInRunner, workflowFile } from "./runner.ts";

const CART = `export function total(items) {
  const sum = items.reduce((all, item) => all + item.price * item.count, 0);
  return sum;
}

export function withDiscount(amount, percent) {
  return amount - amount * percent / 100;
}
`;

const COUPON = `import { withDiscount } from "./cart.js";

export function redeem(amount, coupon, today) {
  if (coupon.expires < today) return amount;
  return withDiscount(amount, coupon.percent);
}
`;

const FAILING_LOG = `::group::Run npm test
> pantry@1.2.0 test
> jest
::endgroup::
PASS test/cart.test.js
  ✓ shows an error for an empty cart (3 ms)
FAIL test/coupon.test.js
  ● redeem › ignores a coupon on the day that it expires

    expect(received).toBe(expected)

    Expected: 40
    Received: 36

      at Object.<anonymous> (test/coupon.test.js:18:41)

Tests:       1 failed, 23 passed, 24 total
::error::Process completed with exit code 1.
Cleaning up container for job test
Job failed`;

export interface Demo {
  repo: Repository;
  runner: StandInRunner;
  /** A user with write access, and a token that has only the scopes of a bot's work. */
  agent: Account;
  /** A checkout of `main`, which tells tea-axi the repository. */
  checkout: string;
}

/** A small project with three issues, a PR whose check fails, and a protected `main`. */
export async function seedDemo(server: Server): Promise<Demo> {
  const [maintainer, contributor, agent] = [
    await Account.create(server, "maintainer"),
    await Account.create(server, "contributor"),
    await Account.create(server, "agent"),
  ];
  await maintainer.rest("POST", "orgs", { username: "acme" });
  const about = { name: "pantry", description: "A small web shop", default_branch: "main" };
  await maintainer.rest("POST", "orgs/acme/repos", about);
  const repo = new Repository(maintainer, "acme/pantry");
  for (const user of [contributor, agent]) await repo.invite(user);
  await repo.init({
    "README.md": "# pantry\n\nA small web shop.\n",
    "src/cart.js": CART,
    ".gitea/workflows/ci.yml": workflowFile(["test"], { on: "pull_request" }),
  });
  await repo.rest("POST", "branch_protections", { rule_name: "main", required_approvals: 1 });
  await repo.rest("POST", "releases", {
    tag_name: "v1.2.0",
    name: "1.2.0",
    body: "Adds discounts.",
  });

  const bug = (await repo.label("bug", { color: "#d73a4a" })).id;
  const feature = (await repo.label("enhancement", { color: "#a2eeef" })).id;
  const milestone = (await repo.milestone("v1.3")).id;
  await repo.issue({
    title: "Cart total is off by a fraction of a cent",
    body: "The attached order comes to 3.3000000000000003.",
    labels: [bug],
    milestone,
  });
  await repo.attach("issues/1", "order.json", '[{ "price": 1.1, "count": 3 }]\n');
  await repo.comment(1, "Round once, at the end, in `total`.", contributor);
  await repo.issue({
    title: "Coupons with an expiry date",
    labels: [feature],
    assignees: [contributor.name],
    milestone,
  });
  await repo.issue({ title: "Search misses names with accents", labels: [bug] }, contributor);

  const runner = await StandInRunner.register(repo);
  const files = { "src/coupon.js": COUPON };
  const fields = {
    title: "Add coupons",
    body: "Closes #2",
    head: "coupons",
    reviewers: [agent.name],
  };
  const { number, head } = await repo.pull({ ...fields, files }, contributor);
  const task = await runner.take();
  await eventually(async () => (await repo.get(`commits/${head.sha}/status`)).total_count > 0);
  await runner.finish(task, "failure", FAILING_LOG);
  await repo.rest("POST", `pulls/${number}/reviews`, {
    event: "COMMENT",
    comments: [{ path: "src/coupon.js", new_position: 4, body: "This should be <=." }],
  });

  const narrow = await agent.withScopes(
    "write:issue",
    "write:repository",
    "read:user",
    "read:organization",
  );
  return { repo, runner, agent: narrow, checkout: await repo.clone(narrow) };
}
