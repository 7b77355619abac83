import { AxiError, type Context, type Outcome, plan } from "../../../core/mod.ts";
import {
  appendTo,
  type Bodied,
  checkItem,
  getItem,
  type ItemRef,
  wasOvertaken,
} from "../../../gitea/items/item.ts";
import { backOff, copies, waitUntilStable } from "../../compat/contention.ts";

/**
 * Appends to a body, and goes on once the text is sure to stay. `since` is when the read began. A
 * server that checks no version lets a slower writer erase the text, so there it is watched.
 */
export async function appending<T extends Bodied>(
  context: Context,
  ref: ItemRef,
  text: string,
  since: number,
  then: (item: T) => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  const { repo, host } = context;
  const first = await getItem<T>(repo, ref);
  const isVersioned = first.content_version !== undefined;
  const holds = ({ body }: T): boolean => copies(body, text) > copies(first.body, text);
  let span = 0;

  function write(item: T, started: number, attempt: number): Outcome {
    const timed = (): number => span = Math.max(span / 2, host.now() - started);
    return plan([appendTo<T>(repo, ref, item, text)], ([written]) => {
      timed();
      return isVersioned ? then(written) : watch(written, attempt);
    }, (error) => {
      if (!wasOvertaken(error)) throw error;
      timed();
      return retry(attempt);
    });
  }

  async function watch(seen: T, attempt: number): Promise<Outcome> {
    const now = await waitUntilStable(context, ref, span, seen, {
      part: ({ body }) => body,
      holds,
    });
    return holds(now) ? await then(now) : await retry(attempt);
  }

  async function retry(attempt: number): Promise<Outcome> {
    if (attempt === (isVersioned ? 60 : 30)) {
      const message = `The text is not in #${ref.number}: other writers keep replacing the body`;
      throw new AxiError("CONFLICT", message, [checkItem(ref, "--full")]);
    }
    await backOff(context, span, attempt);
    const started = host.now();
    const now = await getItem<T>(repo, ref);
    return !isVersioned && holds(now)
      ? await watch(now, attempt)
      : write(now, started, attempt + 1);
  }

  return write(first, since, 1);
}
