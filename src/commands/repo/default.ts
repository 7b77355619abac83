import {
  command,
  type Data,
  note,
  type Origin,
  type Reading,
  type Remote,
} from "../../core/mod.ts";

const LOGIN_REASONS: Readonly<Record<Origin["login"], string>> = {
  flag: "named by a flag",
  url: "the URL's host",
  variable: "named by GH_HOST",
  remote: "the remote's host",
  default: "tea's default",
};

function repoReason({ repo, remote }: Origin): string {
  if (repo === "remote") return `remote ${remote?.name}`;
  if (repo === "gh-resolved") return "gh-resolved in Git's config";
  if (repo === "variable") return "named by GH_REPO";
  return repo === "url" ? "named by a URL" : "named by --repo";
}

const described = ({ name, host, owner, repo }: Remote): Data => ({
  name,
  host,
  repo: `${owner}/${repo}`,
});

export default command({
  summary: "Say which repository and login this folder resolves to",
  scope: "repo",
  takes: { timeout: false, full: false, page: false },
  action: "read",
  examples: ["repo default"],
  run(_, { repo, api, origin, checkout }): Reading {
    const others = origin.repo === "remote" || origin.repo === "gh-resolved"
      ? checkout?.remotes.filter(({ name }) => name !== origin.remote?.name) ?? []
      : [];
    return {
      data: {
        repo: repo.fullName,
        repo_from: repoReason(origin),
        login: api.login.name,
        login_from: LOGIN_REASONS[origin.login],
        server: api.login.url,
        other_remotes: others.length ? others.map(described) : undefined,
      },
      hints: [others.length > 0 && note("Pass --remote <name> to any command to use another")],
    };
  },
});
