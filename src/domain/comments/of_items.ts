import { type Api, PAGE_SIZE, type Repo } from "../../core/mod.ts";
import { type Comment, itemNumberOf, listComments } from "../../gitea/items/comment.ts";
import {
  homeName,
  homeOfItem,
  type Item,
  listRepoComments,
  unlessHidden,
} from "../../gitea/items/item_list.ts";

/** For up to this many items, asking each costs no more than finding out what else would. */
const FEW = 2;

/** A way to read some items' comments, with the number of requests that it takes. */
interface Way {
  cost: number;
  read(): Promise<Comment[][]>;
}

async function cheapestWay(
  repo: Repo,
  items: readonly Item[],
  since: string | undefined,
): Promise<Way> {
  const oneByOne = {
    cost: items.length,
    read: () => Promise.all(items.map(({ number }) => listComments(repo, number))),
  };
  if (since && items.length <= FEW) return oneByOne;
  const { total = Infinity } = await listRepoComments(repo, since, PAGE_SIZE);
  const cost = Math.ceil(total / PAGE_SIZE) - 1;
  if (cost >= items.length) return oneByOne;
  return {
    cost,
    async read(): Promise<Comment[][]> {
      const byNumber = Map.groupBy((await listRepoComments(repo, since)).items, itemNumberOf);
      return items.map(({ number }) => byNumber.get(number) ?? []);
    },
  };
}

/**
 * The comments of each of many items, in the fewest requests. Undefined where that is over
 * `budget`. `sharesFirstPage` says that the caller has asked for the repository's comments already.
 */
export async function commentsOfItems(
  api: Api,
  items: readonly Item[],
  { budget = Infinity, sharesFirstPage = false } = {},
): Promise<Map<Item, Comment[]> | undefined> {
  const groups = [...Map.groupBy(items.filter(({ comments }) => comments > 0), homeName).values()];
  if (groups.length > budget) return undefined;
  const ifShown = <T>([item]: Item[], read: Promise<T>): Promise<T | undefined> =>
    unlessHidden(api, item, "comments", read);
  const ways = await Promise.all(groups.map((group) => {
    const oldest = Math.min(...group.map(({ created_at }) => Date.parse(created_at)));
    const since = sharesFirstPage ? undefined : new Date(oldest).toISOString();
    return ifShown(group, cheapestWay(homeOfItem(api, group[0]), group, since));
  }));
  if (ways.reduce((sum, way) => sum + (way?.cost ?? 0), 0) > budget) return undefined;
  const read = await Promise.all(ways.map((way, at) => way && ifShown(groups[at], way.read())));
  return new Map(
    read.flatMap((all = [], at) => all.map((some, nth) => [groups[at][nth], some])),
  );
}
