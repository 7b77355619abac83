import assert from "node:assert/strict";
import type { Scenarios } from "../support/scenario.ts";
import {
  contributor,
  maintainer,
  newAccount,
  newOrg,
  tempFile,
  unique,
} from "../support/server.ts";
import { HOOK_URL, publicKey, seedPage, seedWebhook, storedPages } from "../support/settings.ts";

const logins = async (project) => (await project.get("collaborators")).map(({ login }) => login);
const seedKey = (project) =>
  project.rest("POST", "keys", { title: "deploy", key: publicKey(), read_only: true });

const archiving = (verb, archived) => async (project) => {
  await project.rest("PATCH", "", { archived: !archived });
  return {
    argv: `repo ${verb}`,
    requests: 2,
    needs: [[[`PATCH /repos/${project.fullName}`, { archived }]]],
    check: async () => assert.equal((await project.get("")).archived, archived),
  };
};

export default {
  async "repo protect"(project) {
    await project.init();
    await project.rest("POST", "branch_protections", { rule_name: "main", required_approvals: 2 });
    return {
      argv: "repo protect main",
      requests: 2,
      needs: [["GET branch_protections/main"]],
      check: ({ data }) =>
        assert.deepEqual(data.protection, {
          rule: "main",
          protected: true,
          approvals: 2,
          push: "no one",
        }),
    };
  },
  async "repo collaborator list"(project) {
    await project.invite(contributor);
    return {
      argv: "repo collaborator list",
      requests: 2,
      needs: [["GET collaborators"], ["GET collaborators/contributor/permission"]],
      check: ({ data }) =>
        assert.deepEqual(data.collaborators, [{ login: "contributor", permission: "write" }]),
    };
  },
  "repo collaborator add": (project) => ({
    argv: "repo collaborator add contributor",
    requests: 6,
    needs: [[["PUT collaborators/contributor", { permission: "write" }]], [
      "GET collaborators/contributor/permission",
    ]],
    check: async () => assert.deepEqual(await logins(project), ["contributor"]),
  }),
  async "repo collaborator remove"(project) {
    await project.invite(contributor);
    return {
      argv: "repo collaborator remove contributor",
      requests: 4,
      needs: [["GET collaborators/contributor"], ["DELETE collaborators/contributor"]],
      check: async () => assert.deepEqual(await logins(project), []),
    };
  },
  async "repo deploy-key list"(project) {
    await seedKey(project);
    return {
      argv: "repo deploy-key list",
      requests: 1,
      needs: [["GET keys"]],
      check: ({ data }) => assert.deepEqual(data.deploy_keys.map(({ title }) => title), ["deploy"]),
    };
  },
  "repo deploy-key add"(project) {
    const key = publicKey();
    return {
      argv: ["repo", "deploy-key", "add", tempFile(key), "--title", "deploy"],
      requests: 1,
      needs: [[["POST keys", { title: "deploy", key, read_only: true }]]],
      check: async () =>
        assert.deepEqual(
          (await project.get("keys")).map(({ title, read_only }) => [title, read_only]),
          [["deploy", true]],
        ),
    };
  },
  async "repo deploy-key delete"(project) {
    const { id } = await seedKey(project);
    return {
      argv: `repo deploy-key delete ${id}`,
      requests: 2,
      needs: [["GET keys"], [`DELETE keys/${id}`]],
      check: async () => assert.deepEqual(await project.get("keys"), []),
    };
  },
  "repo archive": archiving("archive", true),
  "repo unarchive": archiving("unarchive", false),
  "repo rename"(project) {
    const name = unique("renamed");
    return {
      argv: `repo rename ${name}`,
      requests: 2,
      needs: [[[`PATCH /repos/${project.fullName}`, { name }]]],
      check: async () => assert.equal((await project.get("")).name, name),
    };
  },
  "repo delete": (project) => ({
    argv: `repo delete ${project.fullName} --yes`,
    requests: 2,
    needs: [[`GET /repos/${project.fullName}`], [`DELETE /repos/${project.fullName}`]],
    check: async () => assert.equal(await maintainer.status(`repos/${project.fullName}`), 404),
  }),
  async "webhook list"(project) {
    const { id } = await seedWebhook(project);
    return {
      argv: "webhook list",
      requests: 1,
      needs: [["GET hooks"]],
      tea: ["webhooks", "list"],
      check: ({ data }) =>
        assert.deepEqual(data.webhooks, [{ id, url: HOOK_URL, events: "push", active: "no" }]),
    };
  },
  "webhook create": (project) => ({
    argv: `webhook create ${HOOK_URL} --event release --inactive`,
    requests: 3,
    needs: [["GET hooks"], [{
      tea: ["webhooks", "create", "--events=release", "--active=false", HOOK_URL],
    }], ["GET hooks"]],
    tea: ["webhooks", "create", "--events=release", "--active=false", HOOK_URL],
    check: async () =>
      assert.deepEqual(
        (await project.get("hooks")).map((
          { config, events, active },
        ) => [config.url, events, active]),
        [
          [HOOK_URL, ["release"], false],
        ],
      ),
  }),
  async "webhook delete"(project) {
    const { id } = await seedWebhook(project);
    return {
      argv: `webhook delete ${id}`,
      requests: 1,
      needs: [[`DELETE hooks/${id}`]],
      check: async () => assert.deepEqual(await project.get("hooks"), []),
    };
  },
  async "wiki list"(project) {
    await seedPage(project, "Home", "Hello\n");
    return {
      argv: "wiki list",
      requests: 1,
      needs: [["GET wiki/pages"]],
      check: ({ data }) => assert.deepEqual(data.pages.map(({ title }) => title), ["Home"]),
    };
  },
  async "wiki view"(project) {
    await seedPage(project, "Home", "Hello\n");
    return {
      argv: "wiki view Home",
      requests: 2,
      needs: [["GET wiki/page/Home"]],
      check: ({ blocks }) => assert.deepEqual(blocks.content, ["1:Hello"]),
    };
  },
  "wiki set": (project) => ({
    argv: "wiki set Home --body Hello",
    requests: 3,
    needs: [["GET wiki/pages"], [["POST wiki/new", {
      title: "Home",
      content_base64: btoa("Hello"),
    }]]],
    check: async () => assert.deepEqual(await storedPages(project), { Home: "Hello" }),
  }),
  async "wiki delete"(project) {
    await seedPage(project, "Home", "Hello\n");
    return {
      argv: "wiki delete Home",
      requests: 2,
      needs: [["DELETE wiki/page/Home"]],
      check: async () => assert.deepEqual(await storedPages(project), {}),
    };
  },
  async "org list"() {
    const as = await newAccount();
    const name = await newOrg(as);
    return {
      argv: "org list",
      options: { as },
      requests: 1,
      needs: [["GET /user/orgs"]],
      tea: ["organizations", "list"],
      check: ({ data }) => assert.deepEqual(data.orgs, [{ name, visibility: "public" }]),
    };
  },
  async "org view"() {
    const name = await newOrg();
    return {
      argv: `org view ${name}`,
      requests: 3,
      needs: [[`GET /orgs/${name}`, `GET /orgs/${name}/teams`, `GET /orgs/${name}/members`]],
      check: ({ data: { org } }) =>
        assert.deepEqual([org.members, org.teams.map(({ name, code }) => [name, code])], [[
          "maintainer",
        ], [["Owners", "owner"]]]),
    };
  },
} satisfies Scenarios;
