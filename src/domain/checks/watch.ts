import type { Context } from "../../core/mod.ts";
import { getPull, type Pull } from "../../gitea/pull.ts";
import { type Check, checksOf, namesWith } from "./check.ts";

export interface Checked {
  pull: Pull;
  checks: Check[];
}

/** CI reports a moment after a push, so just then "no checks" is looked at this often again. */
const SECOND_LOOKS = 2;
const JUST_PUSHED_MS = 30_000;

/** Follows a PR's head until none of its `relevant` checks is pending, or `isOver` says so. */
export function watchChecks(
  { repo, poll, host }: Context,
  number: number,
  isOver: (seen: Checked) => boolean | Promise<boolean>,
  relevant: (check: Check) => boolean = () => true,
): Promise<Checked> {
  const emptyLooks = new Map<string, number>();
  return poll<Checked>(async () => {
    const pull = await getPull(repo, number);
    const all = await checksOf(repo, pull);
    const seen = { pull, checks: all.filter(relevant) };
    const { sha, repo: source } = pull.head;
    const pushed = Math.max(Date.parse(pull.updated_at), Date.parse(source?.updated_at ?? "") || 0);
    const looks = emptyLooks.get(sha) ?? 0;
    const mayCome = pull.state === "open" && host.now() - pushed < JUST_PUSHED_MS;
    if (!all.length && mayCome && looks < SECOND_LOOKS) {
      emptyLooks.set(sha, looks + 1);
      return { waiting: "a first check" };
    }
    const pending = namesWith(seen.checks, "pending");
    if (!pending.length || await isOver(seen)) return { done: seen };
    const more = pending.length > 5 ? ` and ${pending.length - 5} more` : "";
    return { waiting: pending.slice(0, 5).join(", ") + more };
  });
}
