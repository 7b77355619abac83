import { choice, command, date, hint, limit, listing, slot, toggle } from "../../core/mod.ts";
import { notificationFields } from "../../domain/accounts/notification_fields.ts";
import { listNotifications } from "../../gitea/notification.ts";

export default command({
  summary: "List unread and pinned notifications",
  scope: "either",
  action: "read",
  flags: {
    all: toggle("Read ones too", { short: "a" }),
    type: choice("Only this kind", ["issue", "pr", "commit", "repository"]),
    since: date("Updated since", "past"),
    limit: limit(),
  },
  fields: notificationFields,
  examples: ["notification list --type pr"],
  async run({ all, type, since, limit }, { api, namedRepo: repo }) {
    const { items, total } = await listNotifications(repo ?? api, {
      "status-types": all ? ["unread", "read", "pinned"] : undefined,
      "subject-type": type === "pr" ? "pull" : type,
      since: since?.toISOString(),
    }, { limit });
    const picks = [
      "id",
      ...repo ? [] : ["repo"] as const,
      ...type ? [] : ["type"] as const,
      ...["number", "title", "state", "updated"] as const,
      ...items.every(({ unread }) => unread) ? [] : ["unread"] as const,
    ] as const;
    return {
      ...listing("notifications", notificationFields, { items, total }, picks),
      order: "last updated first",
      hints: [
        items.some(({ unread }) => unread) &&
        hint(["notification", "read", slot("id")], "to mark as read"),
      ],
    };
  },
});
