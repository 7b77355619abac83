import { AxiError, type Context, hint, type Outcome, plan } from "../../core/mod.ts";
import {
  appendTo,
  type Bodied,
  getItem,
  type ItemRef,
  wasOvertaken,
} from "../../gitea/items/item.ts";
import { backOff, waitUntilStable } from "./contention.ts";

const ATTEMPTS = 30;

/** How often `text` stands in `body` as whole lines. */
function copies(body: string, text: string): number {
  const lines = (some: string): string =>
    `\n${some.replace(/\r\n/g, "\n").trimEnd()}\n`.replace(/[ \t]+\n/g, "\n");
  const [all, wanted] = [lines(body), lines(text)];
  let count = 0;
  for (let at = all.indexOf(wanted); at >= 0; at = all.indexOf(wanted, at + 1)) count++;
  return count;
}

/** Appends on a server that checks no version, and goes on once the text has stayed. */
export function appendingUnversioned<T extends Bodied>(
  context: Context,
  ref: ItemRef,
  first: T,
  text: string,
  since: number,
  then: (item: T) => Outcome | Promise<Outcome>,
): Outcome {
  const { repo, host } = context;
  const isThere = ({ body }: T): boolean => copies(body, text) > copies(first.body, text);
  const check = hint([ref.noun, "view", ref.number, "--full"], "to check");
  let span = 0;

  function write(item: T, started: number, attempt: number): Outcome {
    const timed = (): number => span = Math.max(span / 2, host.now() - started);
    return plan([appendTo<T>(repo, ref, item, text)], ([written]) => {
      timed();
      return watch(written, attempt);
    }, (error) => {
      // Two requests that overlap inside Gitea: it refuses the second.
      if (!wasOvertaken(error)) throw error;
      timed();
      return retry(attempt);
    });
  }

  async function watch(seen: T, attempt: number): Promise<Outcome> {
    const now = await waitUntilStable(context, ref, span, seen, {
      part: ({ body }) => body,
      holds: isThere,
    });
    return isThere(now) ? await then(now) : await retry(attempt);
  }

  async function retry(attempt: number): Promise<Outcome> {
    if (attempt === ATTEMPTS) {
      throw new AxiError(
        "CONFLICT",
        `The text is not in #${ref.number}: other writers keep replacing the body`,
        [check],
      );
    }
    await backOff(context, span, attempt);
    const started = host.now();
    const now = await getItem<T>(repo, ref);
    return isThere(now) ? await watch(now, attempt) : write(now, started, attempt + 1);
  }

  return write(first, since, 1);
}
