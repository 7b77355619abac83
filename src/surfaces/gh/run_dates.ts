import { rangeOf } from "../../domain/items/query/flags.ts";
import type { Run } from "../../gitea/actions/run.ts";
import { utc } from "./json/shape.ts";

/** A test for GitHub's range of dates. Gitea tells only when a run started, and one that waits is of now. */
export function startedWithin(range: string, now: number): (run: Run) => boolean {
  const { from = -Infinity, to = Infinity } = rangeOf("created", range, now);
  return (run) => {
    const time = Date.parse(utc(run.started_at) ?? utc(run.completed_at) ?? "") || now;
    return from <= time && time <= to;
  };
}
