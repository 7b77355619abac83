import {
  checkNoRepo,
  command,
  each,
  invalid,
  LIMITS,
  names,
  type Plan,
  plan,
  splitNames,
  toggle,
  wholeNumber,
} from "../../core/mod.ts";
import { getNotification, markAllRead, markRead } from "../../gitea/notification.ts";

export default command({
  summary: "Mark notifications as read",
  scope: "either",
  action: "remote_mutation",
  args: { ids: names("Ids from notification list", { label: "id" }) },
  flags: { all: toggle("All unread ones", { short: "a" }) },
  examples: ["notification read 12 15", "notification read --all"],
  run({ ids: given, all }, context) {
    const { api, namedRepo: repo } = context;
    const ids = [...new Set(splitNames(given).map((id) => wholeNumber(id, "<id>")))];
    if (all === (ids.length > 0)) throw invalid("Give either ids or --all");
    if (ids.length > LIMITS.targets) throw invalid(`At most ${LIMITS.targets} ids: use --all`);
    if (all) {
      return plan(
        [markAllRead(repo ?? api)],
        ([marked]) => ({ data: marked ? { marked_read: marked.length } : { unread: 0 } }),
      );
    }
    // An id is the server's, so a repository would not narrow it.
    checkNoRepo(context, "ids");
    async function readOne(id: number): Promise<Plan> {
      const { unread, pinned } = await getNotification(api, id);
      const data = { id, state: pinned ? "pinned" : "read" };
      return plan(
        [unread ? markRead(api, id) : undefined],
        () => ({ block: "notification", data }),
      );
    }
    return each("notifications", ids, readOne, "id");
  },
});
