import assert from "node:assert/strict";
import type { Scenarios } from "../support/scenario.ts";

const ALL = "GET milestones?state=all";
const DUE = "2027-03-31T23:59:59Z";

/** A milestone's reply has no link that would show a rename, so the repository is read too. */
function editing(argv, seed, body, tea = undefined) {
  return async (project) => {
    const { id } = await project.milestone("v1.4", seed);
    return {
      argv,
      tea,
      requests: 3,
      needs: [[ALL, "GET ."], [[`PATCH milestones/${id}`, body]]],
      async check() {
        const stored = await project.get(`milestones/${id}`);
        assert.deepEqual({ ...stored, ...body }, stored);
      },
    };
  };
}

export default {
  async "milestone list"(project) {
    await project.milestone("v1.4", { due_on: DUE });
    await project.milestone("v2");
    return {
      argv: "milestone list",
      requests: 1,
      needs: [[ALL]],
      tea: ["milestones", "list"],
      check: ({ data }) =>
        assert.deepEqual(data.milestones.map(({ title }) => title).sort(), ["v1.4", "v2"]),
    };
  },
  async "milestone view"(project) {
    const { id } = await project.milestone("v1.4", { due_on: DUE });
    await project.issue({ milestone: id });
    return {
      argv: "milestone view v1.4",
      requests: 1,
      needs: [[ALL]],
      tea: ["milestones", "v1.4"],
      check: ({ data }) =>
        assert.deepEqual(data.milestone, {
          title: "v1.4",
          state: "open",
          open_issues: 1,
          closed_issues: 0,
          due: "2027-03-31",
        }),
    };
  },
  "milestone create": (project) => ({
    argv: "milestone create v1.4",
    requests: 3,
    needs: [[ALL], [["POST milestones", { title: "v1.4" }]], [ALL]],
    tea: ["milestones", "create", "--title", "v1.4"],
    check: async () => assert.equal((await project.get("milestones"))[0].title, "v1.4"),
  }),
  "milestone edit": editing("milestone edit v1.4 --title v1.5", {}, { title: "v1.5" }),
  "milestone close": editing("milestone close v1.4", {}, { state: "closed" }, [
    "milestones",
    "close",
    "v1.4",
  ]),
  "milestone reopen": editing("milestone reopen v1.4", { state: "closed" }, { state: "open" }, [
    "milestones",
    "reopen",
    "v1.4",
  ]),
  async "milestone delete"(project) {
    const { id } = await project.milestone("v1.4");
    return {
      argv: "milestone delete v1.4",
      requests: 2,
      needs: [[ALL], [`DELETE milestones/${id}`]],
      tea: ["milestones", "delete", "v1.4"],
      check: async () => assert.deepEqual(await project.get("milestones"), []),
    };
  },
} satisfies Scenarios;
