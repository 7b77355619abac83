import { type Context, type Outcome, plan } from "../../../core/mod.ts";
import {
  appendTo,
  type Bodied,
  getItem,
  type ItemRef,
  wasOvertaken,
} from "../../../gitea/items/item.ts";
import { appendingUnversioned } from "../../compat/append.ts";
import { backOff } from "../../compat/contention.ts";

const ATTEMPTS = 60;

/** Appends to a body, and goes on once the text is sure to stay. `since` is when the read began. */
export async function appending<T extends Bodied>(
  context: Context,
  ref: ItemRef,
  text: string,
  since: number,
  then: (item: T) => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  const { repo, host } = context;
  const first = await getItem<T>(repo, ref);
  if (first.content_version === undefined) {
    return appendingUnversioned(context, ref, first, text, since, then);
  }
  const write = (item: T, started: number, attempt: number): Outcome =>
    plan([appendTo<T>(repo, ref, item, text)], ([written]) => then(written), async (error) => {
      if (!wasOvertaken(error) || attempt === ATTEMPTS) throw error;
      await backOff(context, host.now() - started, attempt);
      const again = host.now();
      return write(await getItem<T>(repo, ref), again, attempt + 1);
    });
  return write(first, since, 1);
}
