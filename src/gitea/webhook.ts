import {
  at,
  created,
  differences,
  firstOf,
  hint,
  type Page,
  type Repo,
  withoutCredentials,
  type Write,
} from "../core/mod.ts";
import { type Capability, demand } from "./capabilities.ts";
import { removal } from "./removal.ts";

export interface Webhook {
  id: number;
  type: string;
  config: { url?: string };
  events: string[] | null;
  active: boolean;
  branch_filter: string;
  created_at: string;
}

/** The events that only one kind of server has. */
const OWN_EVENTS: Readonly<Record<string, Capability>> = {
  status: "progressHooks",
  workflow_run: "progressHooks",
  workflow_job: "progressHooks",
  action_run_failure: "runResultHooks",
  action_run_recover: "runResultHooks",
  action_run_success: "runResultHooks",
};

/** What any server can send. Each drops a name that it does not know in silence. */
export const WEBHOOK_EVENTS = [
  ...["push", "create", "delete", "fork", "release", "wiki", "repository", "package"],
  ...["issues", "issue_assign", "issue_label", "issue_milestone", "issue_comment"],
  ...["pull_request", "pull_request_assign", "pull_request_label", "pull_request_milestone"],
  ...["pull_request_comment", "pull_request_review", "pull_request_review_request"],
  "pull_request_sync",
  ...Object.keys(OWN_EVENTS),
];

/** Refuses an event that this server would drop. */
export async function demandEvents({ api }: Repo, events: readonly string[]): Promise<void> {
  for (const event of events) if (OWN_EVENTS[event]) await demand(api, OWN_EVENTS[event]);
}

const CHECK = hint(["webhook", "list"], "to check");

export function listWebhooks(repo: Repo, limit?: number): Promise<Page<Webhook>> {
  return repo.list(at`hooks`, { limit });
}

export async function webhookTo(repo: Repo, url: string): Promise<Webhook | undefined> {
  return (await listWebhooks(repo)).items.find(({ config }) => config.url === url);
}

export function createWebhook(
  repo: Repo,
  { url, events, active, secret }: {
    url: string;
    events: string[];
    active: boolean;
    secret: string | undefined;
  },
): Write<Webhook> {
  const hasSecret = secret !== undefined || withoutCredentials(url) !== url;
  const body = { type: "gitea", active, events, config: { url, content_type: "json", secret } };
  return repo.write("POST", at`hooks`, body, {
    what: "create the webhook",
    check: CHECK,
    secrets: hasSecret ? ["config"] : [],
    // No query can carry `config`, and tea's command would take a secret as an argument.
    onOldTea: hasSecret
      ? "send a webhook's secret or password other than as an argument"
      : undefined,
    byCommand: {
      command: ["webhooks", "create"],
      args: [
        `--repo=${repo.fullName}`,
        "--type=gitea",
        `--events=${events}`,
        `--active=${active}`,
        url,
      ],
      link: /\(ID: (\d+)\)/,
      read: (id) => repo.get(at`hooks/${id}`),
    },
    expects: created((made) => {
      // A server may list an event as its finer kinds.
      const lacks = (event: string): boolean => !made.events?.some((one) => one.startsWith(event));
      return [...differences(made, { active }), ...events.filter(lacks)];
    }),
    twins: {
      earlier: async (made) =>
        firstOf((await listWebhooks(repo)).items, made, ({ config }) => config.url === url),
      undo: ({ id }) => deleteWebhook(repo, id),
    },
  });
}

export function deleteWebhook(repo: Repo, id: number): Write {
  return removal(repo, at`hooks/${id}`, `delete the webhook ${id}`, CHECK, {
    missing: `${repo.fullName} has no such webhook`,
    help: [hint(["webhook", "list"], "for the ids")],
  });
}
