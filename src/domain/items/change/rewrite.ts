import {
  AxiError,
  type Context,
  type Outcome,
  plan,
  type Repo,
  type Write,
} from "../../../core/mod.ts";
import {
  type Bodied,
  checkItem,
  getItem,
  type ItemRef,
  replaceBody,
  wasOvertaken,
} from "../../../gitea/items/item.ts";
import { backOff, copies, waitUntilStable } from "../../compat/contention.ts";
import type { ResolvedChange } from "./change.ts";

/** A change of a part of a body, which must keep what others write meanwhile. */
export interface Rewrite {
  /** What it does to an item, such as "append to". */
  what: string;
  apply(body: string): string;
  /** Whether `body` has the change, where `first` is the body that it was made in. */
  isIn(body: string, first: string): boolean;
}

function appendix(text: string): Rewrite {
  const gap = (body: string): string =>
    body === "" || /\n\r?\n$/.test(body) ? "" : body.endsWith("\n") ? "\n" : "\n\n";
  return {
    what: "append to",
    apply: (body) => body + gap(body) + text,
    isIn: (body, first) => copies(body, text) > copies(first, text),
  };
}

/** What a change still has to do to a part of this body, if anything. */
export async function rewriteOf(
  change: ResolvedChange,
  body: string,
): Promise<Rewrite | undefined> {
  if (change.appendBody) return appendix(change.appendBody);
  if (!change.check?.length && !change.uncheck?.length) return undefined;
  const apply = await (await import("./tasks.ts")).taskSetter(change);
  if (apply(body) === body) return undefined;
  return { what: "set the tasks of", apply, isIn: (text) => apply(text) === text };
}

export function rewriteBody<T>(repo: Repo, ref: ItemRef, item: Bodied, how: Rewrite): Write<T> {
  return replaceBody(repo, ref, item, how.apply(item.body), how.what);
}

/**
 * Rewrites a body, and goes on once the change is sure to stay. `since` is when the read began. A
 * server that checks no version lets a slower writer undo it, so there it is watched.
 */
export async function rewriting<T extends Bodied>(
  context: Context,
  ref: ItemRef,
  how: Rewrite,
  since: number,
  then: (item: T) => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  const { repo, host } = context;
  let first = await getItem<T>(repo, ref);
  const isVersioned = first.content_version !== undefined;
  const holds = ({ body }: T): boolean => how.isIn(body, first.body);
  let span = 0;

  function write(item: T, started: number, attempt: number): Outcome {
    first = item;
    const timed = (): number => span = Math.max(span / 2, host.now() - started);
    return plan([rewriteBody<T>(repo, ref, item, how)], ([written]) => {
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
      const message = `The change is not in #${ref.number}: other writers keep replacing the body`;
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
