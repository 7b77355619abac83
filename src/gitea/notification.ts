import {
  type Api,
  at,
  type Client,
  created,
  hint,
  type ListOptions,
  type Page,
  withQuery,
  type Write,
} from "../core/mod.ts";
import type { Repository } from "./repo.ts";

/** A thread that the caller is told of. Gitea keeps no reason, such as a mention, with it. */
export interface Notification {
  id: number;
  unread: boolean;
  pinned: boolean;
  updated_at: string;
  /** Null once the caller may no longer see it. */
  repository: Repository | null;
  /** Gitea 1.26.3 and later then send null here too. */
  subject: {
    title: string;
    type: "Issue" | "Pull" | "Commit" | "Repository";
    state: string;
    html_url: string;
    latest_comment_html_url: string;
  } | null;
}

type NotificationFilters = {
  /** Unread and pinned ones by default. */
  "status-types"?: readonly ("unread" | "read" | "pinned")[];
  "subject-type"?: string;
  since?: string;
};

/** The caller's notifications on a server or in one repository, last updated first. */
export function listNotifications(
  client: Client,
  filters: NotificationFilters,
  options?: ListOptions<Notification>,
): Promise<Page<Notification>> {
  return client.list(withQuery(at`notifications`, filters), options);
}

const CHECK = hint(["notification", "list"], "to check");

// Gitea answers both writes with 205. HTTP allows that no body, so a proxy may drop it.

/** Marks all as read. The reply has those that were unread, unless a proxy dropped it. */
export function markAllRead(client: Client): Write<Notification[] | null> {
  const unread = async (): Promise<Notification[]> =>
    (await listNotifications(client, { "status-types": ["unread"] }, { limit: 1 })).items;
  return client.write("PUT", at`notifications`, undefined, {
    what: "mark the notifications as read",
    check: CHECK,
    expects: created(async (marked) =>
      (marked ?? await unread()).some((one) => one.unread) ? ["read"] : []
    ),
  });
}

export function getNotification(api: Api, id: number): Promise<Notification> {
  return api.get(at`notifications/threads/${id}`, {
    missing: `There is no notification ${id}`,
    help: [hint(["notification", "list"], "for their ids")],
  });
}

/** A pin is a state in place of unread, so this would take it away. */
export function markRead(api: Api, id: number): Write<Notification | null> {
  return api.write("PATCH", at`notifications/threads/${id}`, undefined, {
    what: `mark notification ${id} as read`,
    check: CHECK,
    expects: created(async (reply) =>
      (reply ?? await getNotification(api, id)).unread ? ["read"] : []
    ),
  });
}
