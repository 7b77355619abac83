import {
  findByName,
  invalid,
  type Repo,
  sameName,
  splitNames,
  unknownName,
  unlessForbidden,
} from "../../core/mod.ts";
import { listRepoTeams, type Reviewers } from "../../gitea/pulls/review.ts";
import { namesOwner } from "../../gitea/repo.ts";
import { findUser, userName } from "../../gitea/user.ts";

/** Gives the teams that are asked already, which may since have lost the repository. */
type AskedTeams = () => Promise<string[]>;

async function findTeam(repo: Repo, given: string, asked?: AskedTeams): Promise<string> {
  const [org, name] = given.replace(/^@/, "").split(/\/(.*)/);
  if (!await namesOwner(repo, org)) {
    throw invalid(
      `The team ${given} is not one of ${repo.currentOwner()}, which owns the repository`,
    );
  }
  const known = findByName(name, await asked?.() ?? [], String);
  if (known) return known;
  const teams = await unlessForbidden(listRepoTeams(repo), [{ name }]);
  const team = findByName(name, teams, (one) => one.name);
  if (!team) throw unknownName("team", given, teams.map((one) => `${org}/${one.name}`));
  return team.name;
}

/** Looks up logins, `@me` and `org/team`, side by side. */
export async function pickReviewers(
  repo: Repo,
  values: readonly string[],
  asked?: AskedTeams,
): Promise<Reviewers> {
  const given = splitNames(values);
  const [users, teams] = await Promise.all([
    Promise.all(
      given.filter((name) => !name.includes("/"))
        .map(async (name) => findUser(repo, "reviewer", await userName(repo.api, name))),
    ),
    Promise.all(
      given.filter((name) => name.includes("/")).map((name) => findTeam(repo, name, asked)),
    ),
  ]);
  return { reviewers: [...new Set(users)], team_reviewers: [...new Set(teams)] };
}

export function checkNotAuthor({ reviewers }: Reviewers, author: string): void {
  if (reviewers.some((login) => sameName(login, author))) {
    throw invalid(`${author} is the PR's author, and cannot be its reviewer`);
  }
}
