import assert from "node:assert/strict";
import { allVerbs } from "../support/scenario.ts";
import { onBothSetUps } from "../support/set_ups.ts";
import { awkwardProject } from "./awkward_project.ts";

// Each field of an item has one value, and so one type, wherever it is shown.

const verbs = Object.fromEntries((await allVerbs()).map(({ name, command }) => [name, command]));
const ITEMS = { issue: [1, 4, 6, 7], pr: [14, 15, 16, 17, 18, 20] };
/** Another call's write, or Gitea's test of a branch, may change these between two reads. */
const UNSTEADY = ["unseen"];

function rowsOf(data) {
  const lists = ["issues", "pull_requests", "assigned", "my_prs", "review_requests", "mentions"];
  return "number" in data ? [data] : lists.flatMap((block) => data[block] ?? []);
}

onBothSetUps(
  "a field has one value in every list, view, search and answer to a write",
  async (setUp) => {
    const { project, org, me } = await awkwardProject(setUp);
    await Promise.all([14, 16, 17, 20].map((number) => project.tested(number)));
    const disagreements = new Set();
    for (const [kind, numbers] of Object.entries(ITEMS)) {
      const every = (verb) => `--fields ${Object.keys(verbs[verb].fields).join(",")}`;
      const rows = async (line) => rowsOf((await project.axi(`${line} --json`)).ok().data);
      const viewed = await rows(`${kind} view ${numbers.join(" ")} ${every(`${kind} view`)}`);
      const [first] = viewed;
      const lines = [
        `${kind} list --state all --author @me ${every(`${kind} list`)}`,
        `${kind} list --state all`,
        `search ${kind}s`,
        `search ${kind}s crash --owner ${org} ${every(`search ${kind}s`)}`,
        `status --owner ${org}`,
        `${kind} reopen ${first.number}`,
        `${kind} edit ${first.number} --remove-label shared`,
      ];
      for (const line of lines) {
        const compared = (await rows(line)).flatMap((row) => {
          const view = viewed.find(({ number }) => number === row.number);
          const shared = Object.keys(view ?? {}).filter((name) =>
            name in row && !UNSTEADY.includes(name)
          );
          return shared.map((name) => ({
            name,
            here: JSON.stringify(row[name]),
            there: JSON.stringify(view[name]),
          }));
        });
        assert.ok(compared.length, `${line} shows none of the items, for ${me.name}`);
        for (const { name, here, there } of compared.filter(({ here, there }) => here !== there)) {
          disagreements.add(
            `${name} is ${here} in \`${
              line.replace(/ --fields.*/, "")
            }\`, and ${there} in the view`,
          );
        }
      }
    }
    assert.deepEqual([...disagreements], []);
  },
);

Deno.test("every verb that shows issues or PRs has that entity's one table of fields", () => {
  for (
    const [kind, others] of Object.entries({
      issue: ["issue list", "search issues", "issue subissue list"],
      pr: ["pr list", "search prs"],
    })
  ) {
    for (const verb of others) assert.equal(verbs[verb].fields, verbs[`${kind} view`].fields, verb);
  }
});
