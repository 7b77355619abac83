import assert from "node:assert/strict";
import type { Scenarios } from "../support/scenario.ts";
import { server } from "../support/server.ts";

export default {
  whoami: () => ({
    argv: "whoami",
    requests: 1,
    needs: [["GET /user"]],
    tea: ["whoami"],
    check: ({ data }) =>
      assert.deepEqual(data, { user: { login: "maintainer", server: server.url } }),
  }),
  "auth status": ({ owner }) => ({
    argv: "auth status",
    requests: 8,
    needs: [["GET /user", "GET /version", { tea: ["--version"] }]],
    async check({ data: { auth } }, standIn) {
      assert.equal(auth.user, "maintainer");
      assert.equal(
        auth.server_version,
        standIn?.text ?? (await owner.rest("GET", "version")).version,
      );
      assert.equal(auth.config, "~/.config/tea/config.yml");
    },
  }),
  "login list": () => ({
    argv: "login list",
    requests: 0,
    needs: [],
    tea: ["logins", "list"],
    check: ({ data }) =>
      assert.deepEqual(data.logins, [{
        name: "maintainer",
        url: server.url,
        user: "maintainer",
        default: "yes",
      }]),
  }),
  "login view": () => ({
    argv: "login view",
    requests: 0,
    needs: [],
    tea: ["logins", "maintainer"],
    check: ({ data }) => assert.equal(data.login.url, server.url),
  }),
  gist: () => ({
    argv: "gist create notes.md --public",
    fails: "NOT_SUPPORTED",
    requests: 0,
    needs: [],
    check: ({ help }) => assert.match(help[0], /^fix: tea-axi repo create/),
  }),
  project: () => ({
    argv: "project list",
    fails: "NOT_SUPPORTED",
    requests: 0,
    needs: [],
    check: ({ help }) => assert.deepEqual(help, ["fix: tea-axi milestone list"]),
  }),
} satisfies Scenarios;
