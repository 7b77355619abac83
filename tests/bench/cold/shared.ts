// Helpers for the project and the jobs of a cold trial. A model wrote the jobs, and this file too.

import { Account } from "../../../scripts/lib/account.ts";
import { report } from "../../support/actions_runner.ts";
import { server } from "../../support/server.ts";

/** A job whose one-line answer must hold each fact. A number must stand there by itself. */
export const reading = (ask, ...facts: (RegExp | number)[]) => ({
  ask,
  check: (_, answer) =>
    facts.every((fact) =>
      (typeof fact === "number" ? new RegExp(`(?<!\\d)${fact}(?!\\d)`) : fact).test(answer)
    ),
});

/** A job that is checked on the server. */
export const writing = (ask, check) => ({
  ask,
  check: async (project) => Boolean(await check(project)),
});

export const isAgent = (user) => /^user-/.test(user?.login);
export const labelsOf = ({ labels }) => labels.map(({ name }) => name).sort().join();
export const loginsOf = (users) => (users ?? []).map(({ login }) => login).sort().join();

/** Tells whether the agent has left such a comment on an issue. */
export const hasSaid = async (project, number, words: RegExp) =>
  (await project.get(`issues/${number}/comments`))
    .some(({ user, body }) => isAgent(user) && words.test(body));

/** Tells whether the agent has left such a review on a PR. */
export const hasReviewed = async (project, number, verdict, words: RegExp) =>
  (await project.get(`pulls/${number}/reviews`))
    .some(({ user, state, body }) => isAgent(user) && state === verdict && words.test(body));

const accounts = {};

/** Gives these users by name. All the trials on a server share them. */
export async function cast(...names: string[]) {
  const people = {};
  for (const name of names) people[name] = await (accounts[name] ??= Account.create(server, name));
  return people;
}

export const pick = (list, n) => list[n % list.length];
export const pairs = (outer, inner, make) =>
  outer.flatMap((one) => inner.map((other) => make(one, other)));

/** Gives the number of the first line that holds these words. */
export const lineOf = (text, words) => text.slice(0, text.indexOf(words)).split("\n").length;

/**
 * Writes a project's history in the order of its numbers. `routine(n)` gives the issue for each
 * number that the story skips, and `checks` are the jobs of a PR's run when all goes well.
 * A remark is a pair of a name and a text.
 */
export async function history(project, { people, labels, milestones, routine, checks }) {
  const ids = {};
  for (const [name, color] of Object.entries(labels)) {
    ids[name] = (await project.label(name, { color })).id;
  }
  for (const [title, fields] of Object.entries(milestones)) {
    ids[title] = (await project.milestone(title, fields)).id;
  }
  const withIds = ({ labels = [], milestone = undefined, ...fields }) => ({
    ...fields,
    labels: labels.map((name) => ids[name]),
    milestone: ids[milestone],
  });
  const say = async (number, remarks) => {
    for (const [name, text] of remarks) await project.comment(number, text, people[name]);
  };
  const open = async ({ by, thread = [], ...fields }) => {
    const { number } = await project.issue(withIds(fields), people[by]);
    await say(number, thread);
  };
  let next = 1;
  const reach = async (number) => {
    while (next < number) await open(routine(next++));
    next++;
  };
  return {
    say,
    async issue(number, fields) {
      await reach(number);
      await open(fields);
    },
    async pull(number, { by, head, files, base = "main", from = base, ci = {}, ...fields }) {
      await reach(number);
      const message = fields.title.replace(/^WIP: /, "");
      await project.commit(head, files, { from, message, by: people[by] });
      await project.rest("POST", "pulls", { head, base, ...withIds(fields) }, people[by]);
      await report(project, { ...checks, ...ci });
    },
    /** Each inline comment is a path, a line and a text. */
    review(number, by, event, body, inline = []) {
      const comments = inline.map(([path, new_position, body]) => ({ path, new_position, body }));
      return project.rest("POST", `pulls/${number}/reviews`, { event, body, comments }, people[by]);
    },
  };
}
