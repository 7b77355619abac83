import { at, type Client, type ListOptions, type Page, withQuery } from "../core/mod.ts";
import type { Repository } from "./repo.ts";

/** A thread that the caller is told of. Gitea keeps no reason, such as a mention, with it. */
export interface Notification {
  id: number;
  unread: boolean;
  pinned: boolean;
  updated_at: string;
  /** Null once the caller may no longer see it. */
  repository: Repository | null;
  subject: {
    title: string;
    type: "Issue" | "Pull" | "Commit" | "Repository";
    state: string;
    html_url: string;
    latest_comment_html_url: string;
  };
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
