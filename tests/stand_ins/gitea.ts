import { PASSWORD } from "../../scripts/lib/account.ts";
import { SERVERS } from "../../scripts/lib/servers.ts";
import { admin } from "../support/server.ts";
import { Replies } from "./replies.ts";
import { answer, type Call, plainText, refusal, startStandIn } from "./stand_in.ts";

const NEVER = "1970-01-01T00:00:00Z";
const RESTARTED = { status: "queued", conclusion: undefined, completed_at: NEVER };

/** Runs the calls one after another, as a database's transactions do. */
function inTurn() {
  let last = Promise.resolve();
  return (route) => (...given) => {
    const result = last.then(() => route(...given));
    last = result.catch(() => {});
    return result;
  };
}

/** Versioned bodies, and single assignees. */
function issues() {
  const bodies = new Map();
  const atomic = inTurn();

  /** A body's version goes up whenever it is seen to have changed. */
  function versionOf({ html_url, body }) {
    const known = bodies.get(html_url) ?? { body, version: 0 };
    bodies.set(html_url, { body, version: known.version + Number(known.body !== body) });
    return bodies.get(html_url).version;
  }

  const edit = atomic(async (call: Call, number) => {
    const sent = call.body?.content_version ?? call.query.get("content_version");
    const before = await call.ask("GET", `issues/${number}`);
    if (
      before.status === 200 && Number(sent ?? versionOf(before.json)) !== versionOf(before.json)
    ) {
      return refusal(409, "the issue is already changed");
    }
    return call.mapped((after) => (versionOf(after), after));
  });

  const assign = (status, change) =>
    atomic(async (call: Call, number) => {
      const before = await call.ask("GET", `issues/${number}`);
      if (before.status !== 200) return before;
      if (!(await call.ask("GET", "")).json.permissions.push) return answer(403);
      const named = call.body?.assignees ?? call.query.getAll("assignees");
      const now = before.json.assignees?.map(({ login }) => login) ?? [];
      const after = await call.ask("PATCH", `issues/${number}`, { assignees: change(now, named) });
      return after.status < 300 ? { ...after, status } : after;
    });

  return {
    versionOf,
    routes: {
      "PATCH issues/:n": edit,
      "PATCH pulls/:n": edit,
      "POST issues/:n/assignees": assign(201, (now, named) => [...new Set([...now, ...named])]),
      "DELETE issues/:n/assignees": assign(
        200,
        (now, named) =>
          now.filter((one) => !named.some((it) => it.toLowerCase() === one.toLowerCase())),
      ),
    },
  };
}

/** Replies by a comment's id, and resolving. */
function reviews() {
  const replies = new Replies();
  const resolvers = new Map();
  const resolve = (isOn) => async (call: Call, id) => {
    resolvers.set(Number(id), isOn ? (await call.ask("GET", "/user")).json : null);
    return answer(204);
  };
  return {
    resolvers,
    routes: {
      ...replies.routes,
      "POST pulls/comments/:id/resolve": resolve(true),
      "POST pulls/comments/:id/unresolve": resolve(false),
      async "POST pulls/:n/comments/:id/replies"(call: Call, number, id) {
        for (const review of (await call.ask("GET", `pulls/${number}/reviews`)).json) {
          const parent = (await replies.comments(call, number, review.id))
            .find((comment) => comment.id === Number(id));
          if (!parent) continue;
          const { path, position: new_position, original_position: old_position } = parent;
          const comment = { path, new_position, old_position, body: call.body.body };
          return replies.add(call, number, review.id, comment, 201);
        }
        return refusal(404, "not found");
      },
    },
  };
}

/** Runs for every reader, with ids in their links, attempts, and the run that a dispatch starts. */
function actions() {
  /** By run id: how often it was rerun. The real run stands for each attempt before the last. */
  const reruns = new Map();
  const latest = (id) => 1 + (reruns.get(id) ?? 0);

  const attemptOf = (run, attempt = latest(run.id)) => ({
    ...run,
    ...attempt > 1 && attempt === latest(run.id) && RESTARTED,
    event: run.event.replace(/^pull_request_(sync|assign|label|milestone)$/, "pull_request"),
    html_url: run.html_url.replace(/\d+$/, run.id),
    run_attempt: attempt,
    previous_attempt_url: attempt > 1 ? `${run.url}/attempts/${attempt - 1}` : null,
    pull_requests: [],
  });

  const jobOf = (job, attempt = latest(job.run_id)) => ({
    ...job,
    ...attempt > 1 && attempt === latest(job.run_id) && RESTARTED,
    html_url: job.html_url.replace(/\d+\/jobs\/\d+$/, `${job.run_id}/jobs/${job.id}`),
    run_attempt: attempt,
    steps: [],
  });

  async function list(call: Call, workflow) {
    const about = await call.ask("GET", "");
    if (about.status !== 200) return about;
    const filters = [...call.query].filter(([key]) => !["page", "limit"].includes(key));
    const all = (await call.allRuns(new URLSearchParams(filters)))
      .filter(({ path }) => !workflow || path.startsWith(`${workflow}@`));
    const workflow_runs = call.page(all).map((run) => attemptOf(run));
    return answer(200, { total_count: all.length, workflow_runs });
  }

  async function withRun(call: Call, id, attempt, then) {
    const reply = await call.ask("GET", `actions/runs/${id}`);
    if (reply.status !== 200) return reply;
    if (attempt > latest(reply.json.id)) return refusal(404, "not found");
    return then(attemptOf(reply.json, attempt && Number(attempt)));
  }

  const getRun = (call, id, attempt) => withRun(call, id, attempt, (run) => answer(200, run));

  const listJobs = (call: Call, id, attempt) =>
    withRun(call, id, attempt, async (run) => {
      const { json } = await call.ask("GET", `actions/runs/${id}/jobs?${call.query}`);
      return answer(200, { ...json, jobs: json.jobs.map((job) => jobOf(job, run.run_attempt)) });
    });

  const rerun = (reply) => (call: Call, id, job) =>
    withRun(call, id, undefined, async (run) => {
      if (run.status !== "completed") return refusal(400, "this workflow run is not done");
      reruns.set(run.id, run.run_attempt);
      return answer(201, await reply(call, id, job));
    });

  return {
    "GET actions/runs": list,
    "GET actions/workflows/:file/runs": list,
    "GET actions/runs/:id": getRun,
    "GET actions/runs/:id/attempts/:n": getRun,
    "GET actions/runs/:id/jobs": listJobs,
    "GET actions/runs/:id/attempts/:n/jobs": listJobs,
    "GET actions/jobs/:id": (call: Call) => call.mapped(jobOf),
    "POST actions/runs/:id/rerun": rerun(async (call, id) => (await getRun(call, id)).json),
    "POST actions/runs/:id/rerun-failed-jobs": rerun(() => undefined),
    "POST actions/runs/:id/jobs/:job/rerun": rerun(async (call, _, job) =>
      jobOf((await call.ask("GET", `actions/jobs/${job}`)).json)
    ),
    async "POST actions/workflows/:file/dispatches"(call: Call) {
      const reply = await call.forward();
      if (reply.status !== 204 || call.query.get("return_run_details") !== "true") return reply;
      const { id, url, html_url } = attemptOf((await call.allRuns())[0]);
      return answer(200, { workflow_run_id: id, run_url: url, html_url });
    },
  };
}

async function currentToken(call: Call) {
  const token = call.headers.authorization.split(" ")[1];
  for (const { id, login } of await tokenOwners(call)) {
    const basic = { authorization: `Basic ${btoa(`${login}:${PASSWORD}`)}` };
    const { json } = await call.ask("GET", `/users/${login}/tokens`, undefined, basic);
    const found = json.find?.(({ token_last_eight }) => token.endsWith(token_last_eight));
    if (!found) continue;
    const { name, scopes, created_at, last_used_at } = found;
    return answer(200, {
      id: found.id,
      name,
      scopes,
      created_at,
      last_used_at,
      user: { id, login },
    });
  }
  return refusal(401, "invalid username, password or token");
}

/** Who may own the call's token. One without the scope of users cannot say whose it is. */
async function tokenOwners(call: Call) {
  const me = await call.ask("GET", "/user");
  if (me.status !== 403) return me.status === 200 ? [me.json] : [];
  return await admin.rest("GET", "admin/users");
}

/**
 * Gitea 1.27, by its source and swagger. `settings(project)` gives an object for the repository's
 * fields that only its web pages set, such as `default_target_branch`.
 */
export async function startGitea127() {
  const [items, threads, settings] = [issues(), reviews(), new Map()];
  const standIn = await startStandIn({
    version: SERVERS.gitea,
    spec: "gitea-1.27-release-branch.swagger.json",
    lacks: ["POST actions/runs/:id/cancel", "POST pulls/:n/reviews/:id/comments"],
    routes: {
      ...items.routes,
      ...threads.routes,
      ...actions(),
      "GET /token": currentToken,
      // Every team is private, which is the default.
      async "GET /orgs/:org/teams"(call: Call) {
        const reply = await call.forward();
        if (reply.status !== 200) return reply;
        const { json: me } = await call.ask("GET", "/user");
        const places = await Promise.all(
          reply.json.map(({ id }) => call.ask("GET", `/teams/${id}/members/${me.login}`)),
        );
        const own = reply.json.filter((_, at) => !me.login || places[at].status === 200);
        const seen = own.some(({ name }) => name === "Owners") ? reply.json : own;
        const json = seen.map((team) => ({ ...team, visibility: "private" }));
        return { status: 200, json, headers: { "x-total-count": json.length } };
      },
      // A file of up to 1 KB is sent without a type, so Go guesses one from its first bytes.
      async "GET media/*"(call: Call) {
        const reply = await call.forward();
        const isPage = reply.bytes?.length <= 1024 &&
          /^\s*<(!DOCTYPE HTML|html|h1|div|p|!--)[ >]/i.test(new TextDecoder().decode(reply.bytes));
        if (isPage) reply.headers["content-type"] = "text/html; charset=utf-8";
        return reply;
      },
      async "GET compare/*"(call: Call, range) {
        if (call.query.get("output") !== "diff") return call.forward();
        // The real Gitea knows only three dots.
        const reply = await call.ask("GET", `compare/${range.replace(/\.{2,3}/, "...")}`);
        return reply.status === 200 ? plainText(200, await call.git("diff", "-p", range)) : reply;
      },
      "GET commits/:ref/status": (call: Call) =>
        call.mapped((all) =>
          all.statuses?.some(({ status }) => status === "warning")
            ? { ...all, state: "failure" }
            : all
        ),
    },
    async reshape(one, call) {
      if ("number" in one && "is_locked" in one) one.content_version = items.versionOf(one);
      if ("unread" in one && !one.repository) one.subject = null;
      if ("clone_url" in one) {
        const own = settings.get(one.full_name);
        Object.assign(one, { allow_merge_update: true, default_update_style: "merge" }, own);
      }
      if (threads.resolvers.has(one.id) && "resolver" in one) {
        one.resolver = threads.resolvers.get(one.id);
      }
      const [, base, number, index] = /^(\/.*\/runs)\/(\d+)\/jobs\/(\d+)$/.exec(one.target_url) ??
        [];
      const run = base && (await call.allRuns()).find((it) => it.run_number === Number(number));
      if (run) {
        const { jobs } = (await call.ask("GET", `actions/runs/${run.id}/jobs`)).json;
        const ids = jobs.map(({ id }) => id).sort((a, b) => a - b);
        one.target_url = `${base}/${run.id}/jobs/${ids[index]}`;
      }
    },
  });
  return {
    ...standIn,
    settings: ({ fullName }) => settings.get(fullName) ?? settings.set(fullName, {}).get(fullName),
  };
}
