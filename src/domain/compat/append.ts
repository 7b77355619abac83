import {
  AxiError,
  type Context,
  hasStatus,
  hint,
  type Outcome,
  plan,
  type Repo,
  type Write,
} from "../../core/mod.ts";
import { editItem, itemEndpoint, type ItemRef } from "../../gitea/item.ts";
import { backOff, waitUntilStable } from "./contention.ts";

const ATTEMPTS = 30;

interface Bodied {
  body: string;
}

/** How often `text` stands in `body` as whole lines. */
function copies(body: string, text: string): number {
  const lines = (some: string): string =>
    `\n${some.replace(/\r\n/g, "\n").trimEnd()}\n`.replace(/[ \t]+\n/g, "\n");
  const [all, wanted] = [lines(body), lines(text)];
  let count = 0;
  for (let at = all.indexOf(wanted); at >= 0; at = all.indexOf(wanted, at + 1)) count++;
  return count;
}

/** Adds `text` as a paragraph of its own. */
export function appendTo<T>(repo: Repo, ref: ItemRef, body: string, text: string): Write<T> {
  const gap = body === "" || /\n\r?\n$/.test(body) ? "" : body.endsWith("\n") ? "\n" : "\n\n";
  return editItem(repo, ref, { body: body + gap + text }, `append to #${ref.number}`);
}

/** Appends, and goes on once the text has stayed. `since` is when the read that is at hand began. */
export async function appending<T extends Bodied>(
  context: Context,
  ref: ItemRef,
  text: string,
  since: number,
  then: (item: T) => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  const { repo, host } = context;
  const read = (): Promise<T> => repo.get(itemEndpoint(ref));
  const first = await read();
  const isThere = ({ body }: T): boolean => copies(body, text) > copies(first.body, text);
  const check = hint([ref.noun, "view", ref.number, "--full"], "to check");
  let span = 0;

  function write(item: T, started: number, attempt: number): Outcome {
    const timed = (): number => span = Math.max(span / 2, host.now() - started);
    return plan([appendTo<T>(repo, ref, item.body, text)], ([written]) => {
      timed();
      return watch(written, attempt);
    }, (error) => {
      // Two requests that overlap inside Gitea: it refuses the second.
      if (!hasStatus(error, 400, 409) || !/already changed/i.test(error.message)) throw error;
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
    const now = await read();
    return isThere(now) ? await watch(now, attempt) : write(now, started, attempt + 1);
  }

  return write(first, since, 1);
}
