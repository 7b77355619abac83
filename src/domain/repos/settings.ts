import { branchFlag, choice, longText, type Param, setting, word } from "../../core/mod.ts";
import { MERGE_STYLES, type Repository } from "../../gitea/repo.ts";

interface Setting {
  /** The key in the request, and in the reply. */
  key: keyof Repository;
  flag: Param<string | boolean | undefined>;
  /** Gitea 1.25 passes over it unless the same request has `has_pull_requests`. */
  ofPulls?: boolean;
}

const ofPulls = (key: keyof Repository, flag: Setting["flag"]): Setting => (
  { key, flag, ofPulls: true }
);

/** By flag. */
const SETTINGS = {
  name: { key: "name", flag: word("Rename it") },
  description: { key: "description", flag: longText("Description", undefined, { short: "d" }) },
  homepage: { key: "website", flag: longText("Website", undefined, { label: "url" }) },
  defaultBranch: { key: "default_branch", flag: branchFlag("Default branch", { label: "name" }) },
  visibility: { key: "private", flag: choice("Visibility", ["public", "private"]) },
  archived: { key: "archived", flag: setting("Read-only") },
  template: { key: "template", flag: setting("A template") },
  enableIssues: { key: "has_issues", flag: setting("Issues; =false turns a switch off") },
  enablePullRequests: { key: "has_pull_requests", flag: setting("PRs") },
  enableReleases: { key: "has_releases", flag: setting("Releases") },
  enableActions: { key: "has_actions", flag: setting("Actions") },
  enableWiki: { key: "has_wiki", flag: setting("Wiki") },
  enableProjects: { key: "has_projects", flag: setting("Projects") },
  enablePackages: { key: "has_packages", flag: setting("Packages") },
  enableMergeCommit: ofPulls("allow_merge_commits", setting("Merge commits")),
  enableSquashMerge: ofPulls("allow_squash_merge", setting("Squashing")),
  enableRebaseMerge: ofPulls("allow_rebase", setting("Rebasing")),
  enableFastForwardMerge: ofPulls("allow_fast_forward_only_merge", setting("Fast-forwarding")),
  defaultMergeStyle: ofPulls("default_merge_style", choice("Default method", MERGE_STYLES)),
  deleteBranchOnMerge: ofPulls("default_delete_branch_after_merge", setting("By default")),
} satisfies Record<string, Setting>;

type Name = keyof typeof SETTINGS;

export const settingFlags = Object.fromEntries(
  Object.entries(SETTINGS).map(([name, { flag }]) => [name, flag]),
) as Record<Name, Setting["flag"]>;

/** A setting that was asked for, with the value that Gitea is to have. */
export interface SettingChange extends Omit<Setting, "flag"> {
  name: string;
  value: string | boolean;
}

export function settingChanges(input: Record<Name, string | boolean | undefined>): SettingChange[] {
  return (Object.keys(SETTINGS) as Name[]).flatMap((name) => {
    const given = input[name];
    const value = name === "visibility" ? given === "private" : given;
    return given === undefined
      ? []
      : { ...SETTINGS[name], name, value: value as SettingChange["value"] };
  });
}
