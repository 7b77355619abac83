import { rangeOf } from "../../domain/items/query/flags.ts";
import type { Run } from "../../gitea/actions/run.ts";
import { utc } from "./json/shape.ts";

/** A test of a time, by GitHub's range of dates. No time is now. */
export function within(range: string, now: number): (time: string | null) => boolean {
  const { from = -Infinity, to = Infinity } = rangeOf("created", range, now);
  return (text) => {
    const time = text ? Date.parse(text) : now;
    return from <= time && time <= to;
  };
}

/** Gitea tells only when a run started. */
export function startedWithin(range: string, now: number): (run: Run) => boolean {
  const fits = within(range, now);
  return (run) => fits(utc(run.started_at) ?? utc(run.completed_at));
}
