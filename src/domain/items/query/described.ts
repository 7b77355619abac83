import {
  AxiError,
  byNumber,
  type Context,
  invalid,
  type ItemReference,
  note,
  quoted,
} from "../../../core/mod.ts";
import type { Item } from "../../../gitea/items/item_list.ts";
import { stateOf } from "../../../gitea/pulls/pull.ts";
import { findItems } from "./find.ts";
import { readQuery, searchFlag } from "./flags.ts";
import { withServerBranches } from "./listing.ts";
import { alternatives, type ItemKind } from "./query.ts";
import { hasTerms } from "./text_search.ts";

/** No more matches than this are compared. */
const MOST_READ = 250;
const MOST_NAMED = 5;

/**
 * The one item that a view's `--search` describes. A match in the title beats any other, and then
 * an open item beats a closed one. A tie is an error with the candidates.
 */
export async function describedItem(
  context: Context,
  kind: ItemKind,
  words: string,
): Promise<ItemReference> {
  const { api, repo, host, full, readText } = context;
  const now = host.now();
  const search = await searchFlag(kind).read([words], { name: "--search", now, full, readText });
  const { query, owner } = readQuery(kind, {}, search, { fallback: "all", now });
  if (owner ?? search.place) throw invalid("A view's --search takes no owner: or repo:, so use -r");
  const asked = await withServerBranches(context, query);
  const { items, total } = await findItems({ api, repo }, asked, { limit: MOST_READ });
  const noun = kind === "pr" ? "PR" : "issue";
  if (!items.length) throw new AxiError("NOT_FOUND", `No ${noun} matches the search`);

  const titleTests = alternatives(query).flatMap(({ terms }) =>
    terms?.length ? hasTerms(terms.map(({ text }) => ({ text, within: "title" }))) : []
  );
  const rank = (item: Item): number =>
    (titleTests.some((test) => test(item)) ? 0 : 2) + (item.state === "open" ? 0 : 1);
  const [best, ...others] = items.toSorted((a, b) => rank(a) - rank(b));
  if (total !== items.length || (others.length && rank(others[0]) === rank(best))) {
    throw invalid(
      `${total ?? "Many"} ${noun}s match the search, so give a number`,
      ...[best, ...others].slice(0, MOST_NAMED).map((item) =>
        note(`#${item.number}, ${stateOf(item)}: ${quoted(item.title)}`)
      ),
    );
  }
  const named = others.slice(0, MOST_NAMED).map(({ number }) => `#${number}`).join(", ");
  if (others.length) api.warn(`${others.length} more matched less well: ${named}`);
  return byNumber(best.number);
}
