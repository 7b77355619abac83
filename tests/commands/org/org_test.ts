import assert from "node:assert/strict";
import { axi } from "../../support/axi.ts";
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
