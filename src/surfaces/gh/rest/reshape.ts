import { fold, isList, isRecord, type Json } from "../../../core/mod.ts";
import { baseSha, type Pull } from "../../../gitea/pulls/pull.ts";
import type { Review } from "../../../gitea/pulls/review.ts";
import { type Repository, visibilityOf } from "../../../gitea/repo.ts";
import { reviewState, submittedAt } from "../json/reviews.ts";
import { itemId, utc } from "../json/shape.ts";
import type { Wire } from "./route.ts";

// Gitea's replies are near to GitHub's. These are the keys and the values in which they differ.

const TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;

function user(one: Wire): Wire {
  const { id, full_name, created, type = Number(id) < -1 ? "Bot" : "User" } = one;
  return {
    ...{ name: full_name || null, type, created_at: utc(created as string) },
    ...{ bio: one.description || null, blog: one.website, site_admin: one.is_admin },
    ...{ followers: one.followers_count, following: one.following_count },
  };
}

/** From the page of an issue or a PR: its repository's address in the API, and its number. */
function besidePage(page: Json | undefined): [home: string, number: string] {
  const [, root, name, number] = /^(.*)(\/[^/]+\/[^/]+)\/(?:issues|pulls)\/(\d+)(?:\/files)?(?:#|$)/
    .exec(String(page)) ?? [];
  return [`${root}/api/v1/repos${name}`, number];
}

/** But for an issue's and a PR's, the ids of GraphQL and of `--json` are Gitea's as strings. */
const node = ({ id }: Wire): Wire => ({ node_id: String(id) });

function comment(one: Wire): Wire {
  const [home, number] = besidePage(one.html_url);
  if (!number) return {};
  return "diff_hunk" in one
    ? {
      ...{ ...node(one), url: `${home}/pulls/comments/${one.id}` },
      pull_request_url: `${home}/pulls/${number}`,
    }
    : {
      ...{ ...node(one), url: `${home}/issues/comments/${one.id}` },
      issue_url: `${home}/issues/${number}`,
    };
}

function review(one: Wire): Wire {
  const own = one as unknown as Review;
  return { ...node(one), state: reviewState(own), submitted_at: submittedAt(own) ?? undefined };
}

function notification({ id, subject }: Wire): Wire {
  const { type } = subject as Wire;
  return {
    id: String(id),
    subject: { ...subject as Wire, type: type === "Pull" ? "PullRequest" : type },
  };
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
    ...node(repo),
    forks: repo.forks_count,
    open_issues: open_issues_count + open_pr_counter,
    open_issues_count: open_issues_count + open_pr_counter,
    pushed_at: repo.updated_at,
    stargazers_count: repo.stars_count,
    subscribers_count: repo.watchers_count,
    topics: repo.topics ?? [],
    visibility: visibilityOf(repo as unknown as Repository),
    // On GitHub these two count the stars.
    watchers: repo.stars_count,
    watchers_count: repo.stars_count,
  };
}

function item(one: Wire): Wire {
  const [home, number] = besidePage(one.html_url);
  const common = {
    ...number && { comments_url: `${home}/issues/${number}/comments` },
    assignees: one.assignees ?? [],
    body: one.body || null,
    labels: one.labels ?? [],
    locked: one.is_locked,
    node_id: number && itemId({ html_url: String(one.html_url) }),
  };
  if (!one.head) {
    const pull = one.pull_request as Wire | null;
    const state_reason = one.state === "closed" && !pull ? "completed" : null;
    const own = pull
      ? { draft: pull.draft, pull_request: { ...pull, url: `${home}/pulls/${number}` } }
      : { pull_request: undefined, type: null };
    return { ...common, ...own, state_reason, repository_url: number && home };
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
    ...number && { url: `${home}/pulls/${number}`, issue_url: `${home}/issues/${number}` },
    base: end({ ...one.base as Wire, sha: baseSha(one as unknown as Pull) }),
    head: end(one.head as Wire),
    maintainer_can_modify: one.allow_maintainer_edit,
    requested_reviewers: one.requested_reviewers ?? [],
    requested_teams: one.requested_reviewers_teams ?? [],
  };
}

/** Gitea keeps no `creator` of a milestone. */
function milestone(one: Wire, home?: string): Wire {
  const page = `${home?.replace("/api/v1/repos/", "/")}/milestone/${one.id}`;
  const urls = home && { url: `${home}/milestones/${one.id}`, html_url: page };
  return { number: one.id, ...node(one), ...urls };
}

function release({ draft, assets, url }: Wire): Wire {
  return {
    assets: (assets as Wire[] | null)?.map((one) => ({ ...one, url: `${url}/assets/${one.id}` })) ??
      [],
    ...draft ? { published_at: null } : {},
  };
}

function branch(one: Wire): Wire {
  const { id: sha, message, timestamp, author, committer } = one.commit as Wire;
  const dated = { ...committer as Wire, date: utc(timestamp as string) };
  const commit = { message: String(message).trimEnd(), author, committer: dated };
  const contexts = one.enable_status_check && one.status_check_contexts as string[] || [];
  const checks = contexts.map((context) => ({ context, app_id: null }));
  return {
    commit: { ...one.commit as Wire, sha, commit },
    protection: { enabled: one.protected, required_status_checks: { contexts, checks } },
  };
}

function verification({ verified, reason, signature, payload }: Wire): Wire {
  const flaw = /no_gpg_keys_found/.test(String(reason)) ? "unknown_key" : "invalid";
  return {
    reason: verified ? "valid" : signature ? flaw : "unsigned",
    ...{ signature: signature || null, payload: payload || null },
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
const KINDS: readonly [keys: string[], differences: (one: Wire, home?: string) => Wire][] = [
  [["login", "avatar_url"], user],
  [["username", "repo_admin_change_team_access"], ({ username }) => ({ login: username })],
  [["units_map", "includes_all_repositories"], ({ name }) => ({ slug: fold(String(name)) })],
  [["clone_url", "full_name"], repository],
  [["number", "is_locked"], item],
  [["open_issues", "due_on"], milestone],
  [["official", "dismissed"], review],
  [["pull_request_url", "diff_hunk"], comment],
  [["issue_url", "assets"], comment],
  [["unread", "subject"], notification],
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
  [["verified", "signature", "signer"], verification],
  [["protected", "commit"], branch],
  [["admin", "push", "pull"], ({ admin, push }) => ({ maintain: admin, triage: push })],
  [
    ["permission", "role_name"],
    ({ permission }) => permission === "owner" ? { permission: "admin", role_name: "admin" } : {},
  ],
  [["tag_name", "draft"], release],
  [["browser_download_url", "download_count"], () => ({ state: "uploaded", label: "" })],
  [["owner_id", "data"], ({ data }) => ({ value: data })],
];

/**
 * A reply of Gitea's with GitHub's keys and values laid over it. Gitea's other keys stay. `home` is
 * the address of the call's repository in the API.
 */
export function reshaped(value: unknown, home?: string, key = ""): Json {
  if (typeof value === "string" && /(_at|_on|^date)$/.test(key) && TIME.test(value)) {
    return utc(value);
  }
  if (isList(value)) return value.map((one) => reshaped(one, home));
  if (!isRecord(value) || "toJSON" in value) return value as Json;
  const [own, number] = besidePage(value.html_url as Json);
  const inner: Wire = Object.fromEntries(
    Object.entries(value).map(([name, one]) => [name, reshaped(one, number ? own : home, name)]),
  );
  const kind = KINDS.find(([keys]) => keys.every((name) => name in inner));
  return { ...inner, ...kind?.[1](inner, home) };
}
