import { type Body, type Context, type Outcome, plan, type PullTarget } from "../../core/mod.ts";
import { setMark } from "../../gitea/items/issue_admin.ts";
import { getPull } from "../../gitea/pulls/pull.ts";
import { resolvePull } from "../targets/pull.ts";
import { already, ok } from "./answers.ts";

/** Locks a PR's conversation, or undoes that. Gitea does both by the routes of its issue. */
export async function lockPull(
  context: Context,
  target: PullTarget,
  on: boolean,
  body?: Body,
): Promise<Outcome> {
  const { repo } = context;
  const pull = await resolvePull(context, target);
  const locked = { locked: on };
  if (pull.is_locked === on) return already(repo, pull, locked);
  const write = setMark(repo, pull.number, "lock", on, body, "pr");
  return plan(
    [write],
    async () => ok(repo, on ? "locked" : "unlocked", await getPull(repo, pull.number)),
  );
}
