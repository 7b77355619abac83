import { at, type Endpoint } from "../../core/mod.ts";

/** Gitea never gives a value back. */
export interface Secret {
  name: string;
  description: string;
  created_at: string;
}

/** An organisation's secrets or variables, or without `org` a repository's; or the one called `name`. */
export function settingEndpoint(
  kind: "secret" | "variable",
  org: string | undefined,
  name?: string,
): Endpoint {
  return at`${[...org ? ["orgs", org] : [], "actions", `${kind}s`, ...name ? [name] : []]}`;
}

export interface Variable {
  name: string;
  data: string;
  description: string;
}
