import {
  again,
  AxiError,
  command,
  flagName,
  fold,
  hint,
  invalid,
  names,
  note,
  type Outcome,
  plan,
  quoted,
  repoTarget,
  row,
  splitNames,
  toggle,
  updated,
} from "../../core/mod.ts";
import { checkBranchExists } from "../../domain/branches/name.ts";
import { checkRepoName } from "../../domain/repos/cloning.ts";
import { repoFields } from "../../domain/repos/fields.ts";
import { settingChanges, settingFlags } from "../../domain/repos/settings.ts";
import { getRepo, type Repository } from "../../gitea/repo.ts";
import { changeTopic, editRepo } from "../../gitea/repo_admin.ts";

function topicsOf(values: readonly string[]): string[] {
  const topics = [...new Set(splitNames(values).map(fold))];
  const bad = topics.find((topic) => !/^[a-z\d][a-z\d.-]{0,34}$/.test(topic));
  if (bad === undefined) return topics;
  throw invalid(`${quoted(bad)} is no topic: use up to 35 letters, digits, "-" and "."`);
}

export default command({
  summary: "Change a repository's settings",
  scope: "repo",
  action: "remote_mutation",
  args: { target: repoTarget() },
  flags: {
    ...settingFlags,
    addTopic: names("Topics to add"),
    removeTopic: names("Topics to remove"),
    yes: toggle("Confirm making a private repository public", {
      short: "y",
      aliases: ["accept-visibility-change-consequences"],
    }),
  },
  examples: ["repo edit --enable-squash-merge=false --add-topic cli"],
  async run(input, { repo }): Promise<Outcome> {
    const asked = settingChanges(input);
    const [add, remove] = [input.addTopic, input.removeTopic].map(topicsOf);
    if (!asked.length && !add.length && !remove.length) {
      throw invalid("Nothing to change", hint(["repo", "edit", "--help"], "for the settings"));
    }
    const both = add.find((topic) => remove.includes(topic));
    if (both) throw invalid(`The topic ${both} is both added and removed`);
    if (input.name) checkRepoName(String(input.name));
    const [before] = await Promise.all([
      getRepo(repo),
      // Gitea would answer 200 and keep the old one.
      input.defaultBranch && checkBranchExists(repo, String(input.defaultBranch)),
    ]);
    if (
      asked.some((change) => change.ofPulls) &&
      !(input.enablePullRequests ?? before.has_pull_requests)
    ) {
      const help = input.enablePullRequests === false ? [] : [again(["--enable-pull-requests"])];
      throw invalid("Merge settings need pull requests to be on", ...help);
    }

    if (input.visibility === "public" && before.private && !input.yes) {
      throw invalid(
        `${before.full_name} is private: making it public shows everyone its code and history, and needs --yes`,
        again(["--yes"], "if that is meant"),
      );
    }

    // Turning on what is on would reset its settings, such as an external tracker.
    const changes = asked.filter(({ key, value, ofPulls }) =>
      before[key] !== value || (ofPulls && !before.has_pull_requests)
    );
    const body = {
      has_pull_requests: changes.some((change) => change.ofPulls) || undefined,
      ...Object.fromEntries(changes.map(({ key, value }) => [key, value])),
    };
    const has = (topic: string): boolean => before.topics?.includes(topic) ?? false;
    const topicWrites = [
      ...remove.filter(has).map((topic) => changeTopic(repo, "DELETE", topic)),
      ...add.filter((topic) => !has(topic)).map((topic) => changeTopic(repo, "PUT", topic)),
    ];
    const flagsOf = (some: typeof asked): string[] => some.map(({ name }) => flagName(name));
    const changed = [...flagsOf(changes), ...topicWrites.length ? ["topics"] : []];
    const expects = updated<Repository>((after) => {
      const unmet = flagsOf(asked.filter(({ key, value }) => after[key] !== value));
      if (!unmet.length) return [];
      const rest = changed.some((name) => !unmet.includes(name)) ? "; the rest is done" : "";
      throw new AxiError("FORBIDDEN", `The server did not apply --${unmet.join(", --")}${rest}`, [
        note("The server may forbid it, and a fork has its parent's visibility"),
      ]);
    });
    const patch = changes.length ? editRepo(repo, body, expects) : undefined;
    return plan([...topicWrites, patch], async (replies) => {
      const after = replies.at(-1) as Repository | undefined ?? await getRepo(repo);
      const also = changed.length ? { changed: changed.join(",") } : { message: "Already so" };
      const picks = add.length || remove.length ? ["topics"] as const : [];
      return { block: "repo", data: row(repoFields, after, ["full_name", ...picks], { also }) };
    });
  },
});
