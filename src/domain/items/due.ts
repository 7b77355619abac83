import { aka, date, type Field, field, invalid, type Param, realTime } from "../../core/mod.ts";
import { dayOf } from "../../gitea/items/due.ts";

// A due date is a day. Gitea keeps its last second, and tells times in the server's own zone.

/** `--due`, as `2027-01-31`. */
export function dueFlag(...aliases: string[]): Param<string | undefined> {
  const base = date("Due date, or 7d", "future", { aliases });
  return {
    ...base,
    async read(values, source) {
      // The day that was typed counts, whatever zone follows it.
      const local = values.map((value) =>
        value.replace(/(?<=:\d\d(?:\.\d+)?) *[+-]\d\d:?(\d\d)?\s*$/, "")
      );
      const day = (await base.read(local, source))?.toISOString().slice(0, 10);
      // Gitea takes an earlier time for none.
      if (day && day < "1971") throw invalid(`${source.name} must be in the years 1971 to 9999`);
      return day;
    },
  };
}

export function dueField<E>(get: (entity: E) => string | null): Field<E> {
  return aka(field((entity: E) => realTime(get(entity)), dayOf), "due_date", "due_on", "deadline");
}
