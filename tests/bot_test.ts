import assert from "node:assert/strict";
import { seedDemo } from "../scripts/lib/demo_project.ts";
import { botStory } from "../scripts/lib/demo_story.ts";
import { withGitea } from "../scripts/lib/gitea.ts";
import { axi } from "./support/axi.ts";

Deno.test("a bot with write access and a narrow token takes an issue to its merge, unattended", () =>
  withGitea(async (server) => {
    const demo = await seedDemo(server);
    const { repo, agent, checkout } = demo;
    const said = {};
    for (const { argv, meanwhile, exits = 0 } of botStory(demo)) {
      // The others act only once the call waits, so a call that returns too soon fails the test.
      let acted;
      const onPause = () => acted ??= meanwhile?.();
      const { code, stdout } = await axi([...argv], { as: agent, cwd: checkout, onPause });
      const line = argv.join(" ");
      assert.equal(code, exits, `${line}\n${stdout}`);
      assert.ok(argv[0] !== "api" && (acted || !meanwhile), `${line}\n${stdout}`);
      (said[argv.slice(0, 2).join(" ")] ??= []).push(stdout);
    }

    // Each step of the bot follows from what an earlier answer told it.
    assert.match(said["issue view"][0], /order\.json/);
    assert.deepEqual(JSON.parse(Deno.readTextFileSync(`${checkout}/order.json`)), [{
      price: 1.1,
      count: 3,
    }]);
    assert.match(said["commit create"][0], /^ {2}pr: 5$/m);
    assert.match(said["pr checks"][0], /Expected: 3\.3\n.*Received: 3\n/);
    const [checks, changes, approval] = said["pr wait"];
    assert.match(checks, /checks: pass/);
    assert.match(changes, /src\/cart\.js:3\] Say why it is 100\./);
    assert.match(approval, /review: approved/);
    assert.doesNotMatch(approval, /Say why/);

    const [issue, pull, branches] = await Promise.all(
      ["issues/1", "pulls/5", "branches"].map((one) => repo.get(one)),
    );
    assert.deepEqual([issue.state, issue.assignee.login, pull.merged_by.login], [
      "closed",
      "agent",
      "agent",
    ]);
    assert.deepEqual(branches.map(({ name }) => name).sort(), ["coupons", "main"]);
    assert.match(
      await repo.get("raw/src/cart.js"),
      /Math\.round\(sum \* 100\) \/ 100; \/\/ To whole cents\./,
    );
  }));
