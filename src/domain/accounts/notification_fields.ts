import { aka, field, type Fields, time, yesNo } from "../../core/mod.ts";
import type { Notification } from "../../gitea/notification.ts";

/** The number of the issue or PR that a notification is about. */
function numberOf({ subject }: Notification): number | undefined {
  const digits = /\/(?:issues|pulls)\/(\d+)$/.exec(subject?.html_url ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export const notificationFields = {
  id: field((one) => one.id),
  repo: aka(field((one: Notification) => one.repository?.full_name), "repository"),
  type: field(({ subject }) => subject?.type === "Pull" ? "pr" : subject?.type.toLowerCase()),
  number: field(numberOf),
  title: field((one) => one.subject?.title),
  state: field((one) => one.subject?.state || null),
  unread: yesNo((one) => one.unread),
  pinned: yesNo((one) => one.pinned),
  updated: time((one) => one.updated_at),
  url: field(({ subject }) => subject?.latest_comment_html_url || subject?.html_url),
} satisfies Fields<Notification>;
