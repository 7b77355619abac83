import { SERVERS } from "../../scripts/lib/servers.ts";
import { Replies } from "./replies.ts";
import { answer, type Call, refusal, startStandIn } from "./stand_in.ts";

const STATES = { queued: "waiting", waiting: "blocked", in_progress: "running" };
const KNOWN_STATES = [...Object.values(STATES), "success", "failure", "cancelled", "skipped"];

/** Runs, jobs and artifacts in Forgejo's shapes, with its filters. */
function actions() {
  const cancelled = new Set();
  const stateOf = ({ status, conclusion }, runId) =>
    conclusion || (cancelled.has(runId) ? "cancelled" : STATES[status]);
  const refOf = ({ path }) => path.slice(path.indexOf("@refs/") + 1);

  function runOf(run) {
    const event = run.event.replace(/^pull_request_(sync|assign|label|milestone)$/, "pull_request");
    return {
      id: run.id,
      title: run.display_title,
      repository: run.repository,
      workflow_id: run.path.split("@refs/")[0],
      index_in_repo: run.run_number,
      trigger_user: run.trigger_actor,
      ScheduleID: 0,
      prettyref: refOf(run).replace(/^refs\/pull\/(\d+).*/, "#$1").replace(/^refs\/\w+\//, ""),
      is_ref_deleted: false,
      commit_sha: run.head_sha,
      is_fork_pull_request: false,
      need_approval: false,
      approved_by: 0,
      event,
      event_payload: "{}",
      trigger_event: event,
      status: stateOf(run, run.id),
      started: run.started_at,
      stopped: run.completed_at,
      created: run.started_at,
      updated: run.completed_at,
      duration: 0,
      html_url: run.html_url,
    };
  }

  /** Below `actions`, everything is a 404 where they are turned off, or the run is unknown. */
  const guarded = (route) => async (call: Call, id) => {
    const about = await call.ask("GET", "");
    if (about.status !== 200) return about;
    if (!about.json.has_actions) return refusal(404, "The target couldn't be found.");
    const run = id && await call.ask("GET", `actions/runs/${id}`);
    return run && run.status !== 200 ? run : route(call, run?.json);
  };

  return {
    "GET actions/runs": guarded(async (call: Call) => {
      const strange = call.query.getAll("status").find((one) => !KNOWN_STATES.includes(one));
      if (strange) return refusal(400, `unknown status: ${strange}`);
      const all = (await call.allRuns()).filter((run) => {
        const { status, index_in_repo: run_number, workflow_id } = runOf(run);
        const { event, head_sha } = run;
        return Object.entries({ status, run_number, workflow_id, event, head_sha, ref: refOf(run) })
          .every(([key, value]) =>
            !call.query.has(key) || call.query.getAll(key).includes(String(value))
          );
      });
      return answer(200, { total_count: all.length, workflow_runs: call.page(all).map(runOf) });
    }),
    "GET actions/runs/:id": guarded((_, run) => answer(200, runOf(run))),
    "GET actions/runs/:id/jobs": guarded(async (call: Call, run) => {
      const { jobs } = (await call.ask("GET", `actions/runs/${run.id}/jobs`)).json;
      const rows = jobs.sort((a, b) => a.id - b.id).map((job) => ({
        id: job.id,
        run_id: run.id,
        attempt: 1,
        handle: `job-${job.id}`,
        repo_id: run.repository.id,
        owner_id: run.repository.owner.id,
        name: job.name,
        needs: null,
        runs_on: job.labels,
        task_id: job.runner_id ? job.id : 0,
        status: stateOf(job, run.id),
      }));
      return answer(200, rows);
    }),
    "GET actions/runs/:id/artifacts": guarded(async (call: Call, run) => {
      const { artifacts } = (await call.forward()).json;
      const json = artifacts.map(({ url: _, workflow_run: __, ...rest }) => (
        { ...rest, run_id: run.id }
      ));
      return { status: 200, json: call.page(json), headers: { "x-total-count": json.length } };
    }),
    async "GET actions/artifacts/:id/zip"(call: Call) {
      const reply = await call.forward();
      if (reply.status !== 302) return reply;
      const bytes = await (await fetch(reply.headers.location)).bytes();
      return { status: 200, bytes, headers: { "content-type": "application/zip" } };
    },
    "POST actions/runs/:id/cancel": guarded((_, run) => (cancelled.add(run.id), answer(204))),
    // The real Gitea starts the run, so the workflow must be in a folder that it reads.
    async "POST actions/workflows/:file/dispatches"(call: Call, file) {
      // From a query, Forgejo binds the ref and no inputs.
      const { ref, inputs = {}, return_run_info } = call.body ?? Object.fromEntries(call.query);
      const isTag = (await call.ask("GET", `tags/${ref}`)).status === 200;
      const reply = await call.ask("POST", `actions/workflows/${file}/dispatches`, {
        ref: isTag ? `refs/tags/${ref}` : ref,
        inputs: Object.fromEntries(Object.entries(inputs).filter(([, value]) => value)),
      });
      if (reply.status !== 204 || !return_run_info) return reply;
      const [{ id, run_number }] = await call.allRuns();
      return answer(201, { id, run_number, jobs: [] });
    },
  };
}

/** A comment's `position` is its line in the commit that last changed that line. */
function reviews() {
  const replies = new Replies();

  async function blamed(call: Call, number, comment) {
    const { pull_request_review_id: review, position, path } = comment;
    if (!position) return { ...comment, extra_lines_count: 0 };
    const { commit_id } = (await call.ask("GET", `pulls/${number}/reviews/${review}`)).json;
    const range = `-L${position},${position}`;
    const [sha, line] = (await call.git("blame", "-p", range, commit_id, "--", path)).split(" ");
    return { ...comment, commit_id: sha, position: Number(line), extra_lines_count: 0 };
  }

  return {
    ...replies.routes,
    "GET pulls/:n/reviews/:id/comments": (call: Call, number, id) =>
      call.mapped(async () =>
        Promise.all(
          (await replies.comments(call, number, Number(id))).map((one) =>
            blamed(call, number, one)
          ),
        )
      ),
    async "POST pulls/:n/reviews/:id/comments"(call: Call, number, id) {
      const reply = await replies.add(call, number, Number(id), call.body, 200);
      return reply.status === 200 ? answer(200, await blamed(call, number, reply.json)) : reply;
    },
  };
}

/** A route that passes over these keys of a query or a body. */
const ignoring = (...keys) => (call: Call) => {
  for (const key of keys) {
    call.query.delete(key);
    delete call.body?.[key];
  }
  return call.forward();
};

/** An item matches if it has any word of `q`, or the phrase in quotes. */
async function search(call: Call) {
  const terms = [...(call.query.get("q") ?? "").matchAll(/"((?:\\.|[^"])*)"|\S+/g)]
    .map(([word, phrase]) => phrase?.replace(/\\(.)/g, "$1") ?? word);
  if (terms.length < 2) {
    if (terms.length) call.query.set("q", terms[0]);
    return call.forward();
  }
  const found = new Map();
  for (const q of terms) {
    const query = new URLSearchParams({ ...Object.fromEntries(call.query), q, page: 1, limit: 50 });
    for (const item of (await call.ask("GET", `${call.path}?${query}`)).json) {
      found.set(item.id, item);
    }
  }
  const all = [...found.values()].sort((a, b) => b.id - a.id);
  return { status: 200, json: call.page(all), headers: { "x-total-count": all.length } };
}

async function listPulls(call: Call) {
  const [base, head] = [call.query.get("base"), call.query.get("head")];
  call.query.delete("base_branch");
  if (base) call.query.set("base_branch", base);
  if (!head) return call.forward();
  const query = new URLSearchParams({ ...Object.fromEntries(call.query), page: 1, limit: 50 });
  const reply = await call.ask("GET", `pulls?${query}`);
  if (reply.status !== 200) return reply;
  const all = reply.json.filter((pull) => pull.head.label === head);
  return { status: 200, json: call.page(all), headers: { "x-total-count": all.length } };
}

/** By a key that tells a kind of object: the keys of it that Forgejo lacks. */
const LACKING_KEYS = {
  max_response_items: ["default_max_response_size"],
  clone_url: [
    "allow_manual_merge",
    "autodetect_manual_merge",
    "licenses",
    "projects_mode",
    "has_code",
  ],
  is_locked: ["time_estimate"],
  download_url: [
    "last_author_date",
    "last_committer_date",
    "last_commit_message",
    "lfs_oid",
    "lfs_size",
  ],
  rule_name: [
    "priority",
    "block_admin_merge_override",
    "enable_force_push",
    "enable_force_push_allowlist",
    "force_push_allowlist_usernames",
    "force_push_allowlist_teams",
    "force_push_allowlist_deploy_keys",
  ],
};

const SETTINGS = [
  "actions/:kind/:name",
  "/orgs/:org/actions/:kind/:name",
  "/user/actions/:kind/:name",
];

/** Forgejo 16, by its source and swagger. `lacks` takes more routes away, as for Forgejo 15. */
export function startForgejo({ version = SERVERS.forgejo, lacks = [] } = {}) {
  return startStandIn({
    version,
    spec: lacks.length ? undefined : "forgejo-16.0.1.swagger.json",
    lacks: [
      ...lacks,
      ...["PUT issues/:n/lock", "DELETE issues/:n/lock", "GET /token", "GET licenses"],
      ...["POST issues/:n/assignees", "DELETE issues/:n/assignees"],
      ...["POST pulls/comments/:id/:verb", "POST pulls/:n/comments/:id/replies"],
      ...["GET actions/workflows", "GET actions/workflows/*", "PUT actions/workflows/*"],
      ...["GET actions/jobs", "GET actions/jobs/:id", "GET actions/runs/:id/attempts/*"],
      ...["POST actions/runs/:id/rerun", "POST actions/runs/:id/rerun-failed-jobs"],
      ...["POST actions/runs/:id/jobs/*", "GET contents-ext/*", "POST merge-upstream"],
      ...["GET file-contents", "POST file-contents", "PUT branches/*"],
    ],
    guesses: {
      "GET /repos/{owner}/{repo}/actions/runs": ["branch", "actor", "status"],
      "GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs": ["limit", "page"],
      "GET /repos/{owner}/{repo}/commits": ["since", "until"],
    },
    routes: {
      ...actions(),
      ...reviews(),
      ...Object.fromEntries(
        SETTINGS.flatMap((path) =>
          ["PUT", "POST"].map((method) => [`${method} ${path}`, ignoring("description")])
        ),
      ),
      "GET issues": search,
      "GET /repos/issues/search": search,
      "GET pulls": listPulls,
      "POST pulls": ignoring("reviewers", "team_reviewers"),
      "POST releases": ignoring("tag_message"),
      "GET commits": ignoring("since", "until"),
      async "POST sync_fork/*"(call: Call, branch) {
        const { json } = await call.ask("POST", "merge-upstream", { branch, ff_only: true });
        return json.merge_type === "fast-forward"
          ? answer(204)
          : refusal(400, "You can't sync this branch");
      },
      "POST pulls/:n/merge"(call: Call) {
        if (call.body) call.body.delete_branch_after_merge ??= false;
        return call.forward();
      },
      "GET contents/*": (call: Call) =>
        call.mapped((one) =>
          one.type === "file" ? { ...one, content: one.content ?? "", encoding: "base64" } : one
        ),
      // The real Gitea cannot keep Forgejo's own events, so only this reply has them.
      "POST hooks"(call: Call) {
        const own = call.body.events.filter((event) => event.startsWith("action_run_"));
        call.body.events = call.body.events.filter((event) => !/^(status|workflow_)/.test(event));
        return call.mapped((hook) => ({ ...hook, events: [...hook.events ?? [], ...own] }));
      },
      "POST diffpatch": (call: Call) =>
        call.body?.sha || call.query.get("sha") ? call.forward() : refusal(422, "[SHA]: Required"),
    },
    reshape(one, call) {
      for (const [sign, keys] of Object.entries(LACKING_KEYS)) {
        if (sign in one) { for (const key of keys) delete one[key]; }
      }
      if (/actions\/(secrets|variables)/.test(call.path)) delete one.description;
    },
  });
}
