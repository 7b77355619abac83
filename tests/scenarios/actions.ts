import assert from "node:assert/strict";
import { actionsRun, runnerOf, workflowFile } from "../support/actions_runner.ts";
import type { Scenarios } from "../support/scenario.ts";
import { scratch } from "../support/server.ts";

const ERROR = "AssertionError: expected 100 to equal 90";
const passing = Array.from({ length: 1500 }, (_, n) => `  ✓ reports error ${n} (3 ms)`);
const LOG = [
  ...passing,
  ...["FAIL src/cart.test.js", "  ● cart › applies the discount", `    ${ERROR}`],
  ...passing,
  "Tests: 1 failed, 3000 passed",
  "  ❌  Failure - Main npm test",
  ...Array.from({ length: 500 }, (_, n) => `Removing layer ${n}`),
];

const redRun = (project) =>
  actionsRun(project, { lint: {}, test: { result: "failure", log: LOG } });

async function failedJob(project, run) {
  return (await project.get(`actions/runs/${run.id}/jobs`)).jobs[1].id;
}

const DEPLOY = ".gitea/workflows/deploy.yml";

function withWorkflow(project) {
  const on = "{workflow_dispatch: {inputs: {env: {type: choice, options: [staging, live]}}}}";
  return project.init({ [DEPLOY]: workflowFile(["deploy"], { name: "Deploy", on }) });
}

function switching(verb, state) {
  return async (project) => {
    await withWorkflow(project);
    if (verb === "enable") await project.rest("PUT", "actions/workflows/deploy.yml/disable");
    return {
      argv: `workflow ${verb} deploy.yml`,
      requests: 3,
      needs: [["GET actions/workflows"], [`PUT actions/workflows/deploy.yml/${verb}`], [
        "GET actions/workflows/deploy.yml",
      ]],
      async check() {
        assert.equal((await project.get("actions/workflows/deploy.yml")).state, state);
      },
    };
  };
}

/** A verb that only a later server has. Its answer there is what it read back. */
function lacking(verb, result, status) {
  return async (project) => {
    const run = await actionsRun(project, { test: { result } });
    return {
      argv: ["run", verb, run.id],
      fails: "NOT_SUPPORTED",
      requests: 3,
      needs: [[`GET actions/runs/${run.id}`], [`POST actions/runs/${run.id}/${verb}`], [
        "GET /version",
      ]],
      check({ data, help }, standIn) {
        if (standIn) return assert.deepEqual(data.run, { id: run.id, status });
        assert.match(data.error, /Gitea 1\.25/);
        assert.ok(help[0].endsWith(run.url));
      },
    };
  };
}

const withVariable = (project) => project.rest("POST", "actions/variables/REGION", { value: "eu" });
const withSecret = (project) => project.rest("PUT", "actions/secrets/TOKEN", { data: "hunter2" });

export default {
  async "run list"(project) {
    const run = await redRun(project);
    return {
      argv: "run list",
      requests: 1,
      needs: [["GET actions/runs?limit=10&page=1"]],
      tea: ["actions", "runs", "list"],
      check({ data }) {
        assert.deepEqual(data.runs.map(({ id, status }) => [id, status]), [[run.id, "failure"]]);
      },
    };
  },
  async "run view"(project) {
    const run = await redRun(project);
    const job = await failedJob(project, run);
    return {
      argv: ["run", "view", run.id, "--log-failed"],
      requests: 3,
      needs: [
        [`GET actions/runs/${run.id}`, `GET actions/runs/${run.id}/jobs`],
        [`GET actions/jobs/${job}/logs`],
      ],
      tea: ["actions", "runs", "logs", "--job", job, run.id],
      check({ blocks }) {
        assert.ok(blocks.excerpt.includes(`1512:${ERROR}`));
      },
    };
  },
  async "run watch"(project) {
    const run = await actionsRun(project, { lint: {}, test: {} });
    return {
      argv: ["run", "watch", run.id],
      requests: 1,
      needs: [[`GET actions/runs/${run.id}`]],
      check({ data }) {
        assert.deepEqual([data.run.id, data.run.status], [run.id, "success"]);
      },
    };
  },
  "run rerun": lacking("rerun", "failure", "queued"),
  "run cancel": lacking("cancel", "running", "cancelled"),
  async "run delete"(project) {
    const { id } = await actionsRun(project, { test: {} });
    return {
      argv: ["run", "delete", id],
      requests: 1,
      needs: [[`DELETE actions/runs/${id}`]],
      tea: ["actions", "runs", "delete", "--confirm", id],
      async check() {
        assert.equal((await project.get("actions/runs")).total_count, 0);
      },
    };
  },
  async "run download"(project) {
    const zip = crypto.getRandomValues(new Uint8Array(4096));
    const { id } = await actionsRun(project, { build: { artifacts: { dist: zip } } });
    const [artifact] = (await project.get(`actions/runs/${id}/artifacts`)).artifacts;
    const dir = scratch();
    return {
      argv: ["run", "download", id, "--dir", dir],
      requests: 3,
      needs: [[`GET actions/runs/${id}/artifacts`], [`GET actions/artifacts/${artifact.id}/zip`]],
      check() {
        assert.deepEqual(Deno.readFileSync(`${dir}/dist.zip`), zip);
      },
    };
  },

  async "workflow list"(project) {
    await withWorkflow(project);
    return {
      argv: "workflow list",
      requests: 1,
      needs: [["GET actions/workflows"]],
      tea: ["actions", "workflows", "list"],
      check({ data }, standIn) {
        const state = standIn?.kind === "forgejo" ? {} : { state: "active" };
        assert.deepEqual(data.workflows, [{ id: "deploy.yml", name: "Deploy", ...state }]);
      },
    };
  },
  async "workflow view"(project) {
    await withWorkflow(project);
    return {
      argv: "workflow view Deploy",
      requests: 2,
      needs: [["GET actions/workflows"], [`GET contents/${DEPLOY}`]],
      check({ data: { workflow } }) {
        assert.deepEqual([workflow.on, workflow.inputs[0].options], [
          "workflow_dispatch",
          "staging,live",
        ]);
      },
    };
  },
  async "workflow run"(project) {
    await withWorkflow(project);
    const body = { ref: "refs/heads/main", inputs: { env: "live" } };
    return {
      argv: "workflow run deploy.yml -f env=live",
      requests: 7,
      needs: [
        ["GET actions/workflows", "GET ."],
        [
          `GET contents/${DEPLOY}?ref=main`,
          "GET actions/runs?event=workflow_dispatch&limit=1&page=1",
        ],
        [["POST actions/workflows/deploy.yml/dispatches", body]],
        ["GET actions/runs?event=workflow_dispatch&limit=1&page=1"],
      ],
      async check({ data }) {
        const { runId, context } = await (await runnerOf(project)).take();
        assert.deepEqual([data.run.id, context.event.inputs], [runId, body.inputs]);
      },
    };
  },
  "workflow enable": switching("enable", "active"),
  "workflow disable": switching("disable", "disabled_manually"),

  async "secret list"(project) {
    await withSecret(project);
    return {
      argv: "secret list",
      requests: 1,
      needs: [["GET actions/secrets"]],
      tea: ["actions", "secrets", "list"],
      check: ({ data }) => assert.deepEqual(data.secrets.map(({ name }) => name), ["TOKEN"]),
    };
  },
  "secret set": (project) => ({
    argv: "secret set TOKEN --body hunter2",
    requests: 2,
    needs: [["GET actions/secrets"], [["PUT actions/secrets/TOKEN", { data: "hunter2" }]]],
    tea: ["actions", "secrets", "create", "TOKEN", "hunter2"],
    async check({ data }) {
      assert.deepEqual(data, { secret: { name: "TOKEN", status: "created" } });
      assert.equal((await project.get("actions/secrets"))[0].name, "TOKEN");
    },
  }),
  async "secret delete"(project) {
    await withSecret(project);
    return {
      argv: "secret delete TOKEN",
      requests: 1,
      needs: [["DELETE actions/secrets/TOKEN"]],
      tea: ["actions", "secrets", "delete", "--confirm", "TOKEN"],
      check: async () => assert.deepEqual(await project.get("actions/secrets"), []),
    };
  },

  async "variable list"(project) {
    await withVariable(project);
    return {
      argv: "variable list",
      requests: 1,
      needs: [["GET actions/variables"]],
      check: ({ data }) => assert.deepEqual(data.variables, [{ name: "REGION", value: "eu" }]),
    };
  },
  async "variable get"(project) {
    await withVariable(project);
    return {
      argv: "variable get REGION",
      requests: 1,
      needs: [["GET actions/variables/REGION"]],
      tea: ["actions", "variables", "list", "--name", "REGION"],
      check: ({ data }) => assert.deepEqual(data.variable, { name: "REGION", value: "eu" }),
    };
  },
  async "variable set"(project) {
    await withVariable(project);
    const read = "GET actions/variables/REGION";
    return {
      argv: "variable set REGION --body us",
      requests: 3,
      needs: [[read], [["PUT actions/variables/REGION", { value: "us" }]], [read]],
      check: async () => assert.equal((await project.get("actions/variables/REGION")).data, "us"),
    };
  },
  async "variable delete"(project) {
    await withVariable(project);
    return {
      argv: "variable delete REGION",
      requests: 1,
      needs: [["DELETE actions/variables/REGION"]],
      tea: ["actions", "variables", "delete", "--confirm", "REGION"],
      check: async () => assert.deepEqual(await project.get("actions/variables"), []),
    };
  },
} satisfies Scenarios;
