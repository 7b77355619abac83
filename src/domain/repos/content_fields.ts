import { field, type Fields } from "../../core/mod.ts";
import type { Content } from "../../gitea/git/content.ts";

export const contentFields = {
  name: field((one) => one.name),
  path: field((one) => one.path),
  type: field((one) => one.type),
  size: field((one) => one.type === "file" ? one.lfs_size ?? one.size : null),
  target: field((one) => one.target ?? one.submodule_git_url),
  sha: field((one) => one.sha),
  url: field((one) => one.html_url),
} satisfies Fields<Content>;
