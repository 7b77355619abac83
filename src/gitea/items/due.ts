import { realTime } from "../../core/mod.ts";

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
