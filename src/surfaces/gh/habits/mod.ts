import { type Lazy, own } from "../../../core/mod.ts";
import type { Habit } from "../adapt.ts";

export type Habits = Readonly<Record<string, Habit>>;

/** The habits of gh's verbs, by noun. Each table is keyed by the verb's whole name. */
export const HABITS: Readonly<Record<string, Lazy<Habits>>> = {
  issue: () => import("./items/issues.ts"),
  pr: () => import("./items/pulls.ts"),
  search: () => import("./search.ts"),
  run: () => import("./runs.ts"),
  workflow: () => import("./runs.ts"),
  secret: () => import("./settings.ts"),
  variable: () => import("./settings.ts"),
  release: () => import("./releases.ts"),
  repo: () => import("./repos.ts"),
  label: () => import("./settings.ts"),
  auth: () => import("./settings.ts"),
  org: () => import("./settings.ts"),
  status: () => import("./settings.ts"),
  api: () => import("../rest/api.ts"),
};

export async function habitOf(words: readonly string[]): Promise<Habit> {
  return own((await own(HABITS, words[0])?.())?.default, words.join(" ")) ?? {};
}
