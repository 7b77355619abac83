import { field, type Fields, time, yesNo } from "../../core/mod.ts";
import { subjectOf } from "../../git/message.ts";
import { shortSha } from "../../git/object.ts";
import type { Branch } from "../../gitea/git/branch.ts";

export const branchFields = {
  name: field((branch) => branch.name),
  sha: field((branch: Branch) => branch.commit.id, shortSha),
  updated: time((branch) => branch.commit.timestamp),
  protected: yesNo((branch) => branch.protected),
  can_push: yesNo((branch) => branch.user_can_push),
  author: field(({ commit }) => commit.author.username || commit.author.name),
  subject: field((branch) => subjectOf(branch.commit.message)),
} satisfies Fields<Branch>;
