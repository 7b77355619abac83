import { at, created, hint, realTime, type Repo, type Write } from "../core/mod.ts";
import type { ItemRef } from "./item.ts";

export function dayOf(iso: string | null | undefined): string | undefined {
  return realTime(iso)?.slice(0, 10);
}

/** The end of a day on a server in UTC. Only an edit moves it to the server's zone. */
export function endOfDay(day: string): string {
  return `${day}T23:59:59Z`;
}

/** Whether a write that makes or edits something has left the end of that day, in the server's zone. */
export function isEndOf(day: string, iso: string | null): boolean {
  return iso?.startsWith(`${day}T23:59:59`) ?? false;
}

/** Sets or removes the due date. The number 0 stands for an item that a dry run did not make.
 * Unlike PATCH, this route goes by the server's zone. */
export function setDue(
  repo: Repo,
  { noun, number }: ItemRef,
  day: string | null,
): Write<{ due_date: string | null }> {
  return repo.write("POST", at`issues/${number || "NEW"}/deadline`, {
    due_date: day && endOfDay(day),
  }, {
    what: `${day ? "set" : "remove"} the due date of #${number}`,
    check: hint([noun, "view", number], "to check"),
    expects: created(({ due_date }) => (dayOf(due_date) ?? null) === day ? [] : ["due date"]),
  });
}
