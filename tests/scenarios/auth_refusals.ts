import assert from "node:assert/strict";
import type { Scenarios } from "../support/scenario.ts";

export default {
  "auth token": () => ({
    argv: "auth token",
    fails: "NOT_SUPPORTED",
    requests: 0,
    needs: [],
    check: ({ help }) => assert.match(help[0], /tea-axi api </),
  }),
  "auth setup-git": () => ({
    argv: "auth setup-git",
    fails: "NOT_SUPPORTED",
    requests: 0,
    needs: [],
    check: ({ help }) => assert.deepEqual(help, ["fix: tea logins helper setup"]),
  }),
} satisfies Scenarios;
