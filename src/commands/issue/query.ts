import {
  at,
  type Endpoint,
  fold,
  type Repo,
  sameName,
  splitNames,
  withQuery,
} from "../../core/mod.ts";
import { labelNames, loginsOf } from "../../gitea/item.ts";
import { allLabels, isOrgLabel, type Label, pickLabels } from "../../gitea/label.ts";
import { milestonesNamed } from "../../gitea/milestone.ts";
import { type Test, WITHOUT } from "../../gitea/sifting.ts";
import { filterUser, isMe } from "../../gitea/user.ts";
import type { Filters } from "./filters.ts";

/** The filters, as far as Gitea applies them and as far as we must. */
interface Query {
  endpoint: Endpoint;
  /** What the endpoint leaves to be done. */
  rest: Test[];
  /** What it does, for items that come from the index, which lags behind edits. */
  again: Test[];
}

/** Gitea's stand-ins for a deleted user and for a workflow, which its filters do not know. */
const isBuiltIn = (login = ""): boolean => ["ghost", "gitea-actions"].includes(fold(login));

interface Sent {
  labels: readonly string[];
  milestone: string | undefined;
  users: readonly (string | undefined)[];
}

function endpointOf(
  { state = "open", since }: Filters,
  { labels, milestone, users }: Sent,
): Endpoint {
  const [author, mention, assignee] = users;
  return withQuery(at`issues`, {
    type: "issues",
    state,
    labels: labels.join(",") || undefined,
    milestones: milestone,
    created_by: isBuiltIn(author) ? undefined : author,
    mentioned_by: mention,
    assigned_by: assignee,
    since: since?.toISOString(),
  });
}

const usersOf = (
  { author, mention, assignee }: Filters,
): (string | undefined)[] => [author, mention, ...splitNames(assignee)];

/** The endpoint if every name is as it was typed, which can be asked beside the look-ups. */
export function likelyEndpoint(repo: Repo, filters: Filters): Endpoint {
  const users = usersOf(filters).map((name) =>
    name && (isMe(name) ? repo.api.login.user : name.replace(/^@/, ""))
  );
  return endpointOf(filters, {
    labels: splitNames(filters.label),
    milestone: filters.milestone,
    users,
  });
}

const wears = ({ name }: Label): Test => (issue) => labelNames(issue).includes(name);

const assignedTo = (login: string): Test => (issue) =>
  loginsOf(issue).some((one) => sameName(one, login));

/**
 * Looks up every name. Gitea drops a label or a milestone from its filter unless the name is exact,
 * the repository's own and free of commas, and it goes wrong where two share a name.
 */
export async function queryOf(repo: Repo, filters: Filters): Promise<Query> {
  const [labels, excluded, known, milestones, users] = await Promise.all([
    pickLabels(repo, filters.label, () => []),
    pickLabels(repo, filters.excludeLabel, () => []),
    filters.label.length ? allLabels(repo) : [],
    filters.milestone === undefined ? [] : milestonesNamed(repo, filters.milestone),
    Promise.all(usersOf(filters).map((name) => filterUser(repo.api, name))),
  ]);
  const sent = labels.filter((label) =>
    !isOrgLabel(label) && !/,|^\s|\s$/.test(label.name) &&
    known.filter(({ name }) => sameName(name, label.name)).length === 1
  );
  const [{ title = undefined } = {}, twin] = milestones;
  const milestone =
    !twin && title && !title.includes(",") && sameName(title, filters.milestone ?? "")
      ? title
      : undefined;
  const [author, , ...assignees] = users;
  const inMilestone: Test = (issue) => milestones.some(({ id }) => id === issue.milestone?.id);
  const [first, ...others] = assignees.map((login) => assignedTo(login!));
  // Only the first goes into the filter, so the others are asked for to learn that they exist.
  await Promise.all(
    assignees.slice(1).map((assigned_by) =>
      repo.list(withQuery(at`issues`, { assigned_by }), { limit: 0 })
    ),
  );

  const rest: (Test | false)[] = [
    ...labels.filter((label) => !sent.includes(label)).map(wears),
    ...excluded.map((label): Test => (issue) => !wears(label)(issue)),
    ...others,
    ...filters.title.map((term): Test => (issue) => fold(issue.title).includes(fold(term))),
    milestones.length > 0 && !milestone && inMilestone,
    isBuiltIn(author) && (({ user }) => sameName(user.login, author!)),
    filters.noLabel && WITHOUT.label,
    filters.noAssignee && WITHOUT.assignee,
    filters.noMilestone && WITHOUT.milestone,
  ];
  return {
    endpoint: endpointOf(filters, { labels: sent.map(({ name }) => name), milestone, users }),
    rest: rest.filter((test) => test !== false),
    again: [...sent.map(wears), ...milestone ? [inMilestone] : [], ...first ? [first] : []],
  };
}
