import {
  type AxiError,
  choice,
  command,
  invalid,
  type Outcome,
  plan,
  prefetch,
  required,
  sameName,
  word,
} from "../../core/mod.ts";
import { isCollaborator, permissionOf, putCollaborator } from "../../gitea/collaborator.ts";
import { isOrg } from "../../gitea/org.ts";
import { confirmedOwner } from "../../gitea/repo.ts";
import { accountNamed, findUser, userName } from "../../gitea/user.ts";

export default command({
  summary: "Add a collaborator, or change one's permission",
  scope: "repo",
  action: "remote_mutation",
  args: { user: required(word("The user", { label: "login" })) },
  flags: { permission: choice("By default write, or as it is", ["read", "write", "admin"]) },
  examples: ["repo collaborator add alice --permission admin"],
  async run({ user, permission }, { repo }): Promise<Outcome> {
    const name = await userName(repo.api, user);
    const asking = isOrg(repo.api, name);
    prefetch(asking);
    const owner = await confirmedOwner(repo);
    if (sameName(name, owner)) throw invalid(`${name} owns ${repo.fullName}`);
    prefetch(isCollaborator(repo, name));
    const login = await findUser(repo, "user", name);
    if ((await accountNamed(repo.api, name, repo))?.isPrivate) {
      repo.api.warn(`${name} is a private account, which could not be checked to be a user's`);
    }
    const isOne = await isCollaborator(repo, login);
    // A token that cannot tell may still change the permission of one who is listed.
    const isGroup = await asking.catch((thrown: AxiError) =>
      isOne && thrown.code === "FORBIDDEN" ? false : Promise.reject(thrown)
    );
    // Gitea would list it, and give none of its members any access.
    if (isGroup) throw invalid(`${login} is an organisation, and a collaborator is one user`);
    const wanted = permission ?? (isOne ? undefined : "write");
    return plan([wanted && putCollaborator(repo, login, wanted)], async () => {
      const now = await permissionOf(repo, login);
      return {
        block: "collaborator",
        data: {
          login,
          permission: now,
          status: !isOne ? "added" : wanted ? "updated" : "unchanged",
        },
        warnings: wanted && now !== wanted
          ? [`${login} has ${now} access by another right, such as a team's`]
          : [],
      };
    });
  },
});
