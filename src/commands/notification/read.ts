import {
  at,
  AxiError,
  type Client,
  command,
  confirmedByStatus,
  each,
  hint,
  invalid,
  LIMITS,
  names,
  type Plan,
  plan,
  splitNames,
  toggle,
  wholeNumber,
} from "../../core/mod.ts";
import { listNotifications, type Notification } from "../../gitea/notification.ts";

const CHECK = hint(["notification", "list"], "to check");

// Gitea answers both writes with 205, whose body a proxy may drop, as HTTP allows it none.

function readAll(client: Client): Plan {
  const options = {
    what: "mark the notifications as read",
    check: CHECK,
    expects: confirmedByStatus,
  };
  const write = client.write<Notification[] | null>("PUT", at`notifications`, undefined, options);
  return plan([write], async ([marked]) => {
    if (marked === null) {
      const left = await listNotifications(client, { "status-types": ["unread"] }, { limit: 0 });
      return { data: { unread: left.total }, failed: left.total !== 0 };
    }
    if (marked.some(({ unread }) => unread)) {
      throw new AxiError("UNKNOWN", "Gitea left some unread");
    }
    return { data: { marked_read: marked.length } };
  });
}

function readOne(client: Client, id: number): Plan {
  const thread = at`notifications/threads/${id}`;
  const write = client.write<Notification | null>("PATCH", thread, undefined, {
    what: `mark notification ${id} as read`,
    check: CHECK,
    missing: "there is no such notification",
    help: [hint(["notification", "list"], "for their ids")],
    expects: confirmedByStatus,
  });
  return plan([write], async ([reply]) => {
    const after = reply ?? await client.get<Notification>(thread);
    if (after.unread) throw new AxiError("UNKNOWN", `Gitea left notification ${id} unread`);
    return { block: "notification", data: { id, state: "read" } };
  });
}

export default command({
  summary: "Mark notifications as read",
  scope: "either",
  action: "remote_mutation",
  args: { ids: names("Ids from notification list", { label: "id" }) },
  flags: { all: toggle("All unread ones", { short: "a" }) },
  examples: ["notification read 12 15", "notification read --all"],
  run({ ids: given, all }, { api, namedRepo: repo }) {
    const ids = [...new Set(splitNames(given).map((id) => wholeNumber(id, "<id>")))];
    if (all === (ids.length > 0)) throw invalid("Give either ids or --all");
    if (ids.length > LIMITS.targets) throw invalid(`At most ${LIMITS.targets} ids: use --all`);
    if (all) return readAll(repo ?? api);
    return each("notifications", ids, (id) => readOne(api, id), "id");
  },
});
