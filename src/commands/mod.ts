import type { Registry } from "../core/mod.ts";

/** The nouns that speak to Gitea, each loaded when it is named. */
export const nouns: Registry = {
  "": () => import("./dashboard/mod.ts"),
  issue: () => import("./issue/mod.ts"),
  pr: () => import("./pr/mod.ts"),
  label: () => import("./label/mod.ts"),
  milestone: () => import("./milestone/mod.ts"),
  run: () => import("./run/mod.ts"),
  workflow: () => import("./workflow/mod.ts"),
  secret: () => import("./secret/mod.ts"),
  variable: () => import("./variable/mod.ts"),
  commit: () => import("./commit/mod.ts"),
  branch: () => import("./branch/mod.ts"),
  tag: () => import("./tag/mod.ts"),
  release: () => import("./release/mod.ts"),
  repo: () => import("./repo/mod.ts"),
  search: () => import("./search/mod.ts"),
  status: () => import("./status/mod.ts"),
  activity: () => import("./activity/mod.ts"),
  notification: () => import("./notification/mod.ts"),
  api: () => import("./api/mod.ts"),
  whoami: () => import("./whoami/mod.ts"),
  auth: () => import("./auth/mod.ts"),
  login: () => import("./login/mod.ts"),
  gist: () => import("./gist/mod.ts"),
  project: () => import("./project/mod.ts"),
};
