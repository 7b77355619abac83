import {
  asAxiError,
  fold,
  invalid,
  pickOne,
  quoted,
  sameName,
  splitNames,
} from "../../../core/mod.ts";
import {
  findLabel,
  isOrgLabel,
  type Label,
  splitLabels,
  visibleLabels,
} from "../../../gitea/items/label.ts";
import { type Milestone, milestonesNamed } from "../../../gitea/items/milestone.ts";
import { accountNamed, findUser, isMe, myName, withoutAt } from "../../../gitea/user.ts";
import type { ItemQuery, Reach } from "./query.ts";

/** A query whose names have been looked up. Across repositories `@me` stays, for the server knows it. */
export interface ResolvedQuery extends ItemQuery {
  /** An item needs one name of every group. */
  labelGroups: readonly (readonly string[])[];
  /** The flags' values that have a comma, which each item's own repository must tell from a list. */
  undivided?: { wanted: readonly string[]; unwanted: readonly string[] };
  /** It needs a label that does not exist. */
  isHopeless?: boolean;
  isInMilestone?(milestone: Milestone): boolean;
  /** The required labels, and the milestone, that Gitea can be trusted to filter by. */
  plainLabels: readonly Pick<Label, "id" | "name">[];
  plainMilestone?: Pick<Milestone, "id" | "title">;
}

function withUsers<Q extends ItemQuery>(query: Q, me: string | undefined): Q {
  const proper = (name: string): string => isMe(name) ? me ?? "@me" : withoutAt(name);
  const [author, mention, reviewRequested] = [query.author, query.mention, query.reviewRequested]
    .map((name) => name && proper(name));
  return { ...query, author, mention, reviewRequested, assignees: query.assignees?.map(proper) };
}

/** Every user that a query names. */
export function usersIn({ author, mention, reviewRequested, assignees = [] }: ItemQuery): string[] {
  return [author, mention, reviewRequested, ...assignees].filter((name) => name !== undefined);
}

/**
 * The query with its names taken as they were typed. Across repositories that is all that can be
 * done. Within one it is a guess, by which the list is asked for beside the look-ups.
 */
export function asTyped({ api, repo }: Reach, query: ItemQuery): ResolvedQuery {
  const { labels = [], anyLabels = [], excludedLabels = [], negatedLabels = [], milestone } = query;
  const isUndivided = (value: string): boolean => !repo && value.includes(",");
  const [wanted, unwanted] = [labels, excludedLabels].map((all) => all.filter(isUndivided));
  const divided = (all: readonly string[]): string[] =>
    splitNames(all.filter((value) => !isUndivided(value)));
  return {
    ...withUsers(query, repo && api.login.user),
    labelGroups: [...divided(labels).map((name) => [name]), ...anyLabels],
    excludedLabels: [...divided(excludedLabels), ...negatedLabels],
    undivided: wanted.length || unwanted.length ? { wanted, unwanted } : undefined,
    isInMilestone: milestone === undefined
      ? undefined
      : ({ title }): boolean => sameName(title, milestone),
    plainLabels: splitNames([...labels, ...anyLabels.flat()]).map((name) => ({ id: 0, name })),
    plainMilestone: milestone === undefined ? undefined : { id: 0, title: milestone },
  };
}

/**
 * Looks up every name, and refuses one that the repository lacks. Gitea drops a label or a
 * milestone from its filter unless the name is exact, the repository's own and free of commas.
 */
export async function resolveQuery(reach: Reach, query: ItemQuery): Promise<ResolvedQuery> {
  const { api, repo } = reach;
  if (!repo) return asTyped(reach, query);
  const { labels = [], anyLabels = [], excludedLabels = [], negatedLabels = [] } = query;
  const given = [...labels, ...anyLabels.flat(), ...excludedLabels, ...negatedLabels];
  const [{ labels: known, isAll }, milestones, me] = await Promise.all([
    given.length ? visibleLabels(repo) : { labels: [] as Label[], isAll: true },
    query.milestone === undefined
      ? undefined
      : ifKnown(reach, milestonesNamed(repo, query.milestone, sameName), []),
    usersIn(query).some(isMe) ? myName(api) : undefined,
  ]);
  const isKnown = (name: string): boolean => Boolean(findLabel(name, known));
  // A qualifier's names are separated already, so only a flag's commas are in doubt.
  const wanted = [...splitLabels(labels, known).map((name) => [name]), ...anyLabels];
  const unwanted = [...splitLabels(excludedLabels, known), ...negatedLabels];
  // A label that cannot be looked up can still be recognised on an item.
  const unseen = (isAll && !reach.takesAnyName ? [] : [...wanted.flat(), ...unwanted])
    .filter((name) => !isKnown(name)).map((name) => ({ name }) as Label);
  for (const { name } of isAll ? unseen : []) api.warn(`No label is called ${quoted(name)}`);
  const picked = (names: readonly string[]): Label[] =>
    names.map((name) => pickOne("label", name, [...known, ...unseen], (one) => one.name));
  const groups = wanted.map(picked);
  // Among labels that cannot be seen, any label may have a namesake.
  const isPlain = (label: Label): boolean =>
    isAll && known.includes(label) && !isOrgLabel(label) && !/,|^\s|\s$/.test(label.name) &&
    known.filter(({ name }) => sameName(name, label.name)).length === 1;
  const [milestone, twin] = milestones ?? [];
  const isSole = milestone && !twin && !milestone.title.includes(",") &&
    sameName(milestone.title, query.milestone!);
  return {
    ...withUsers(query, me),
    labelGroups: groups.map((group) => group.map(({ name }) => name)),
    isHopeless: milestones?.length === 0 ||
      isAll && groups.some((group) => group.every((label) => unseen.includes(label))),
    excludedLabels: picked(unwanted).map(({ name }) => name),
    isInMilestone: milestones && (({ id }): boolean => milestones.some((one) => one.id === id)),
    plainLabels: [...new Set(groups.filter(({ length }) => length === 1).flat())].filter(isPlain),
    plainMilestone: isSole ? milestone : undefined,
  };
}

/** Gitea's stand-ins for a deleted user and for a workflow, which its filters do not know. */
export function isBuiltIn(login: string): boolean {
  return ["ghost", "gitea-actions"].includes(fold(login));
}

/** A look-up that refuses an unknown name, or with `takesAnyName` warns and gives `otherwise`. */
function ifKnown<T>(reach: Reach, lookUp: Promise<T>, otherwise: T): Promise<T> {
  return lookUp.catch((thrown) => {
    const { code, message } = asAxiError(thrown);
    if (!reach.takesAnyName || code !== "VALIDATION_ERROR") throw thrown;
    reach.api.warn(message);
    return otherwise;
  });
}

/** Whether a name is no account's. It costs requests, so it is for when nothing was found. */
export function checkAccounts(reach: Reach, query: ItemQuery): Promise<boolean> {
  return ifKnown(reach, findAccounts(reach, query).then(() => false), true);
}

/** A former name is refused too, since no item has it. */
async function findAccounts({ api, repo, owner }: Reach, query: ItemQuery): Promise<void> {
  async function check(kind: string, typed: string): Promise<void> {
    if (isMe(typed)) return;
    const name = withoutAt(typed);
    const now = repo ? await findUser(repo, kind, name) : (await accountNamed(api, name))?.login;
    if (!now) throw invalid(`Unknown ${kind} ${quoted(name)}`);
    if (!sameName(now, name)) throw invalid(`The ${kind} ${quoted(name)} is now called ${now}`);
  }
  const users = usersIn(isBuiltIn(query.author ?? "") ? { ...query, author: undefined } : query);
  await Promise.all([...users.map((name) => check("user", name)), owner && check("owner", owner)]);
}
