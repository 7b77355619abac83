import { isList, isRecord, type Json } from "../../../core/mod.ts";
import type { Review } from "../../../gitea/pulls/review.ts";
import { type Repository, visibilityOf } from "../../../gitea/repo.ts";
import { reviewState } from "../json/pulls.ts";
import { utc } from "../json/shape.ts";
import type { Wire } from "./route.ts";

// Gitea's replies are near to GitHub's. These are the keys and the values in which they differ.

const TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;

function user({ id, full_name, created, type = Number(id) < -1 ? "Bot" : "User" }: Wire): Wire {
  return { name: full_name || null, type, created_at: utc(created as string) };
}

function repository(repo: Wire): Wire {
  const { licenses, open_issues_count, open_pr_counter } = repo as unknown as Repository;
  const [license] = licenses ?? [];
  return {
    ...{ allow_auto_merge: true, disabled: false, has_discussions: false, has_pages: false },
    allow_update_branch: true,
    allow_merge_commit: repo.allow_merge_commits,
    allow_rebase_merge: repo.allow_rebase,
    delete_branch_on_merge: repo.default_delete_branch_after_merge,
    description: repo.description || null,
    homepage: repo.website || null,
    is_template: repo.template,
    language: repo.language || null,
    license: license ? { key: license.toLowerCase(), name: license, spdx_id: license } : null,
    open_issues_count: open_issues_count + open_pr_counter,
    pushed_at: repo.updated_at,
    stargazers_count: repo.stars_count,
    subscribers_count: repo.watchers_count,
    topics: repo.topics ?? [],
    visibility: visibilityOf(repo as unknown as Repository),
  };
}

function item(one: Wire): Wire {
  const common = {
    assignees: one.assignees ?? [],
    body: one.body || null,
    labels: one.labels ?? [],
    locked: one.is_locked,
  };
  if (!one.head) {
    const state_reason = one.state === "closed" ? "completed" : null;
    return { ...common, pull_request: one.pull_request ?? undefined, state_reason };
  }
  const end = ({ label, ref, repo, ...rest }: Wire): Wire => {
    const owner = (repo as Wire | null)?.owner as Wire | undefined;
    return {
      ...rest,
      label: `${owner?.login ?? "unknown"}:${label}`,
      ref: label || ref,
      repo,
      user: owner ?? null,
    };
  };
  return {
    ...common,
    base: end(one.base as Wire),
    head: end(one.head as Wire),
    maintainer_can_modify: one.allow_maintainer_edit,
    requested_reviewers: one.requested_reviewers ?? [],
    requested_teams: one.requested_reviewers_teams ?? [],
  };
}

function branch(one: Wire): Wire {
  const { id: sha, message, timestamp, author, committer } = one.commit as Wire;
  const dated = { ...committer as Wire, date: utc(timestamp as string) };
  const contexts = one.enable_status_check && one.status_check_contexts || [];
  return {
    commit: { ...one.commit as Wire, sha, commit: { message, author, committer: dated } },
    protection: { enabled: one.protected, required_status_checks: { contexts } },
  };
}

/** GitHub's commit statuses have four states. */
function status({ status, target_url }: Wire): Wire {
  const state = status === "skipped" ? "success" : status === "warning" ? "failure" : status;
  return { state, target_url: target_url || null };
}

function progress(one: Wire): Wire {
  return { conclusion: one.conclusion || null, ..."run_id" in one && { steps: one.steps ?? [] } };
}

/** Each kind of object, by keys that only it has. */
const KINDS: readonly [keys: string[], differences: (one: Wire) => Wire][] = [
  [["login", "avatar_url"], user],
  [["username", "repo_admin_change_team_access"], ({ username }) => ({ login: username })],
  [["clone_url", "full_name"], repository],
  [["number", "is_locked"], item],
  [["open_issues", "due_on"], ({ id }) => ({ number: id })],
  [["official", "dismissed"], (review) => ({ state: reviewState(review as unknown as Review) })],
  [["context", "status", "target_url"], status],
  [
    ["statuses", "total_count"],
    ({ state, statuses }) => ({ state: state || "pending", statuses: statuses ?? [] }),
  ],
  [["head_sha", "started_at"], progress],
  [
    ["author", "committer", "message"],
    // Gitea gives the commit's own sha as its tree's, and null where it checked no signature.
    ({ message, verification }) => (
      {
        message: String(message).trimEnd(),
        tree: undefined,
        verification: verification ?? undefined,
      }
    ),
  ],
  [["protected", "commit"], branch],
  [["admin", "push", "pull"], ({ admin, push }) => ({ maintain: admin, triage: push })],
  [
    ["permission", "role_name"],
    ({ permission }) => permission === "owner" ? { permission: "admin", role_name: "admin" } : {},
  ],
  [["browser_download_url", "download_count"], () => ({ state: "uploaded", label: "" })],
  [["owner_id", "data"], ({ data }) => ({ value: data })],
];

/** A reply of Gitea's with GitHub's keys and values laid over it. Gitea's other keys stay. */
export function reshaped(value: unknown, key = ""): Json {
  if (typeof value === "string" && /(_at|_on|^date)$/.test(key) && TIME.test(value)) {
    return utc(value);
  }
  if (isList(value)) return value.map((one) => reshaped(one));
  if (!isRecord(value) || "toJSON" in value) return value as Json;
  const inner: Wire = Object.fromEntries(
    Object.entries(value).map(([name, one]) => [name, reshaped(one, name)]),
  );
  const kind = KINDS.find(([keys]) => keys.every((name) => name in inner));
  return { ...inner, ...kind?.[1](inner) };
}
