import {
  at,
  type ListOptions,
  type Page,
  type Repo,
  sameName,
  unlessForbidden,
  withQuery,
} from "../../core/mod.ts";
import { isFromHead } from "../../domain/targets/pull.ts";
import { labelNames, loginsOf } from "../../gitea/item.ts";
import type { Label } from "../../gitea/label.ts";
import type { Milestone } from "../../gitea/milestone.ts";
import { getPull, mayAwaitTeam, type Pull, reviewsOf, stateOf } from "../../gitea/pull.ts";
import { awaited, type Review } from "../../gitea/review.ts";
import { highestFirst, type Sort, SORT_KEYS } from "../../gitea/sifting.ts";

type Order = Sort | "merged";

/** Which PRs are wanted, with every name looked up. */
export interface Filter {
  state: "open" | "closed" | "merged" | "all";
  /** For each name, the labels that have it. */
  labels: readonly (readonly Label[])[];
  author?: string;
  assignee?: string;
  reviewer?: string;
  /** Those that have the title. */
  milestones?: readonly Milestone[];
  base?: string;
  head?: string;
  draft?: boolean;
  since?: Date;
  /** The hits of a search. */
  among?: ReadonlySet<number>;
}

/** Up to this many hits of a search are read one by one, which is less than a page of PRs costs. */
const FEW = 8;

const ORDERS: Record<Order, { sort: string | undefined; key(pull: Pull): number }> = {
  created: { sort: undefined, key: SORT_KEYS.created },
  updated: { sort: "recentupdate", key: SORT_KEYS.updated },
  comments: { sort: "mostcomment", key: SORT_KEYS.comments },
  merged: { sort: "recentclose", key: (pull) => Date.parse(pull.closed_at ?? pull.updated_at) },
};

/** The order by whose time `--since` goes. */
const clockOf = ({ state }: Filter): Order => state === "merged" ? "merged" : "updated";

function isTooOld(pull: Pull, filter: Filter): boolean {
  const second = Math.floor((filter.since?.getTime() ?? 0) / 1000) * 1000;
  return ORDERS[clockOf(filter)].key(pull) < second;
}

function fits(pull: Pull, filter: Filter): boolean {
  const { state, labels, author, assignee, milestones, base, head, draft, among } = filter;
  return ["all", pull.state, stateOf(pull)].includes(state) &&
    labels.every(([{ name }]) => labelNames(pull).includes(name)) &&
    (!author || sameName(pull.user.login, author)) &&
    (!assignee || loginsOf(pull).some((login) => sameName(login, assignee))) &&
    (!milestones || milestones.some(({ id }) => id === pull.milestone?.id)) &&
    (!base || pull.base.label === base) &&
    (!head || isFromHead(pull, head)) &&
    (draft === undefined || pull.draft === draft) &&
    (!among || among.has(pull.number)) &&
    !isTooOld(pull, filter);
}

/** Gitea shows a team's members only to its organisation. */
async function asks({ api }: Repo, { user, team }: Review, login: string): Promise<boolean> {
  if (!team) return sameName(user?.login ?? "", login);
  return Boolean(await unlessForbidden(api.find(at`teams/${team.id}/members/${login}`), false));
}

/** Makes a request only for a PR that has, or had, the reviewer or a team among its own. */
async function awaits(repo: Repo, pull: Pull, reviewer: string): Promise<boolean> {
  const isNamed = pull.requested_reviewers?.some(({ login }) => sameName(login, reviewer));
  if (!isNamed && !await mayAwaitTeam(repo, pull)) return false;
  const open = awaited(await reviewsOf(repo, pull));
  return (await Promise.all(open.map((review) => asks(repo, review, reviewer)))).includes(true);
}

function keeps(repo: Repo, pull: Pull, filter: Filter): boolean | Promise<boolean> {
  const { reviewer } = filter;
  if (!fits(pull, filter)) return false;
  return !reviewer || awaits(repo, pull, reviewer);
}

function soleId(namesakes: readonly { id: number }[] = []): number | undefined {
  return namesakes.length === 1 ? namesakes[0].id : undefined;
}

function read(
  repo: Repo,
  filter: Filter,
  order: Order,
  options: ListOptions<Pull>,
): Promise<Page<Pull>> {
  const query = {
    state: filter.state === "merged" ? "closed" : filter.state,
    sort: ORDERS[order].sort,
    // Of several labels Gitea would give PRs with any, and some of them twice.
    labels: soleId(filter.labels[0]),
    poster: filter.author,
    milestone: soleId(filter.milestones),
    base_branch: filter.base,
  };
  return repo.list(withQuery(at`pulls`, query), options);
}

function isAllOnServer({ state, labels, milestones = [], ...rest }: Filter): boolean {
  const { assignee, reviewer, head, draft, since, among } = rest;
  return state !== "merged" && labels.flat().length < 2 && milestones.length < 2 &&
    [assignee, reviewer, head, draft, since, among].every((value) => value === undefined);
}

/** The first `limit` PRs that pass, read no further than the order needs. */
export async function listPulls(
  repo: Repo,
  filter: Filter,
  order: Order,
  limit: number,
): Promise<Page<Pull>> {
  const keep = (pull: Pull): boolean | Promise<boolean> => keeps(repo, pull, filter);
  const first = (all: Pull[]): Page<Pull> => (
    { items: highestFirst(all, ORDERS[order].key).slice(0, limit), total: all.length }
  );
  if (filter.among && filter.among.size <= FEW) {
    const pulls = await Promise.all([...filter.among].map((number) => getPull(repo, number)));
    const verdicts = await Promise.all(pulls.map(keep));
    return first(pulls.filter((_, index) => verdicts[index]));
  }
  if (filter.since) {
    const clock = clockOf(filter);
    const until = (pull: Pull): boolean => isTooOld(pull, filter);
    if (clock === order) return await read(repo, filter, order, { keep, until, limit });
    return first((await read(repo, filter, clock, { keep, until })).items);
  }
  if (isAllOnServer(filter)) {
    const page = await read(repo, filter, order, { limit });
    // An older Gitea ignores `poster` and `base_branch`.
    if (page.items.every((pull) => fits(pull, filter))) return page;
  }
  return await read(repo, filter, order, { keep, limit });
}
