import {
  type AxiError,
  findByName,
  invalid,
  type Repo,
  sameName,
  splitNames,
  unknownName,
  unlessForbidden,
} from "../../core/mod.ts";
import { isPull, type Item } from "../../gitea/items/item_list.ts";
import { isOrg } from "../../gitea/org.ts";
import { listRepoTeams, type Reviewers } from "../../gitea/pulls/review.ts";
import { namesOwner } from "../../gitea/repo.ts";
import { findUser, userName } from "../../gitea/user.ts";

/** Who is asked to review, as far as the items' own replies show it. */
export function askedOn(...items: Item[]): Reviewers {
  const pulls = items.filter((item) => isPull(item));
  return {
    reviewers: pulls.flatMap((pull) => pull.requested_reviewers ?? [])
      .flatMap((user) => user?.login ?? []),
    team_reviewers: pulls.flatMap((pull) => pull.requested_reviewers_teams ?? [])
      .map(({ name }) => name),
  };
}

async function findTeam(repo: Repo, given: string, asked: readonly string[]): Promise<string> {
  const [org, name] = given.replace(/^@/, "").split(/\/(.*)/);
  if (!await namesOwner(repo, org)) {
    throw invalid(
      `The team ${given} is not one of ${repo.currentOwner()}, which owns the repository`,
    );
  }
  const known = findByName(name, asked, String);
  if (known) return known;
  const teams = await unlessForbidden(listRepoTeams(repo), [{ name }]);
  const team = findByName(name, teams, (one) => one.name);
  if (!team) throw unknownName("team", given, teams.map((one) => `${org}/${one.name}`));
  return team.name;
}

/** An organisation is an account too, which Gitea refuses only after the rest of a change. */
async function findPerson(repo: Repo, given: string): Promise<string> {
  const [login, isGroup] = await Promise.all([
    findUser(repo, "reviewer", given),
    isOrg(repo.api, given).catch((thrown: AxiError) =>
      thrown.code === "FORBIDDEN" ? false : Promise.reject(thrown)
    ),
  ]);
  if (!isGroup) return login;
  throw invalid(`${login} is an organisation, and cannot review: give a user, or ${login}/<team>`);
}

/**
 * Looks up logins, `@me` and `org/team`, side by side. One who is `asked` already may since have
 * lost the repository, and is not looked up.
 */
export async function pickReviewers(
  repo: Repo,
  values: readonly string[],
  asked: Reviewers = askedOn(),
): Promise<Reviewers> {
  const given = splitNames(values);
  const [users, teams] = await Promise.all([
    Promise.all(
      given.filter((name) => !name.includes("/"))
        .map(async (name) => {
          const login = await userName(repo.api, name);
          return findByName(login, asked.reviewers, String) ?? findPerson(repo, login);
        }),
    ),
    Promise.all(
      given.filter((name) => name.includes("/")).map((name) =>
        findTeam(repo, name, asked.team_reviewers)
      ),
    ),
  ]);
  return { reviewers: [...new Set(users)], team_reviewers: [...new Set(teams)] };
}

export function checkNotAuthor({ reviewers }: Reviewers, author: string): void {
  if (reviewers.some((login) => sameName(login, author))) {
    throw invalid(`${author} is the PR's author, and cannot be its reviewer`);
  }
}
