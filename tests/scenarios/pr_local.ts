import assert from "node:assert/strict";
import { git } from "../../scripts/lib/repository.ts";
import type { Scenarios } from "../support/scenario.ts";

export default {
  async "pr checkout"(project) {
    const { head } = await project.pull();
    const cwd = await project.clone();
    const tea = ["pulls", "checkout", "--branch", "1"];
    return {
      argv: "pr checkout 1",
      options: { cwd },
      requests: 4,
      needs: [["GET pulls/1"], [`GET git/trees/${head.sha}?recursive=true`], [{ tea }]],
      tea,
      async check({ data }) {
        assert.deepEqual(data, { checkout: { number: 1, branch: "pulls/1", status: "ok" } });
        assert.equal(await git(cwd, "rev-parse", "HEAD"), head.sha);
      },
    };
  },
  async "pr revert"(project) {
    await project.pull({ head: "topic", files: { "new.txt": "new\n" } });
    await project.merge(1);
    const head = "revert-1-topic";
    const content =
      "diff --git a/new.txt b/new.txt\ndeleted file mode 100644\n--- a/new.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-new\n";
    return {
      argv: "pr revert 1",
      requests: 10,
      needs: [
        ["GET pulls/1", "GET pulls/1.diff?binary=true"],
        [["POST diffpatch", { content, branch: "main", new_branch: head }]],
        [["POST pulls", { head, base: "main", title: "Revert" }]],
      ],
      async check({ data }) {
        assert.deepEqual(data.reverted, {
          number: 1,
          revert_pr: 2,
          url: `${project.url}/pulls/2`,
          status: "ok",
        });
        assert.deepEqual((await project.get(`contents?ref=${head}`)).map(({ name }) => name), [
          "README.md",
        ]);
      },
    };
  },
} satisfies Scenarios;
