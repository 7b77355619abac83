import assert from "node:assert/strict";
import { axi } from "../../support/axi.ts";
import { faked, reply } from "../../support/fake.ts";
import { maintainer, newOrg, reader } from "../../support/server.ts";

Deno.test("a member sees each team's access to code, and an outsider is told what is hidden", async () => {
  const name = await newOrg();
  await maintainer.rest("POST", `orgs/${name}/teams`, {
    name: "Dev",
    units_map: { "repo.code": "write", "repo.issues": "read" },
  });
  const { teams } = (await axi(`org view ${name} --json`, { as: maintainer })).ok().data;
  assert.deepEqual(teams.map(({ name, code, repos }) => [name, code, repos]).sort().reverse(), [[
    "Owners",
    "owner",
    "all",
  ], ["Dev", "write", "some"]]);
  const { data } = (await axi(`org view ${name} --json`, { as: reader })).ok();
  assert.deepEqual([data.teams, data.members], [null, []]);
  assert.match(data.warning, /Could not see teams, nor private members/);
  (await axi("org view nobody-here", { as: maintainer })).fails("NOT_FOUND", /Organisation/);
});

Deno.test("a bare value says on stderr that it has only the first members", async () => {
  const page = (earlier) =>
    reply(200, Array.from({ length: 50 }, (_, at) => ({ login: `m${earlier}-${at}` })), {
      "x-total-count": 150,
    });
  const { stdout, stderr } = (await faked("org view acme -q .members[]", {
    "GET /orgs/acme": { username: "acme" },
    "GET /orgs/acme/teams": [],
    "GET /orgs/acme/members": page,
  })).ok();
  assert.equal(stdout.trimEnd().split("\n").length, 100);
  assert.match(stderr, /only the first 100 members/);
});
