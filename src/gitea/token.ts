import { type Api, at, hasStatus } from "../core/mod.ts";
import { can } from "./capabilities.ts";

/** The scopes that the everyday verbs need between them. */
const WANTED = [
  "write:repository",
  "write:issue",
  "write:notification",
  "read:user",
  "read:organization",
];

function grants(held: readonly string[], scope: string): boolean {
  return ["all", scope, scope.replace("read:", "write:")].some((one) => held.includes(one));
}

/** What the server says as it refuses a small read of each kind. No verb needs the last kind. */
async function refusals(api: Api): Promise<string> {
  const reads = await Promise.allSettled([
    at`repos/search?limit=1`,
    at`repos/issues/search?assigned=true&limit=1`,
    at`notifications/new`,
    at`user`,
    at`orgs?limit=1`,
    at`packages/${api.login.user ?? "-"}?limit=1`,
  ].map((endpoint) => api.raw(endpoint)));
  for (const read of reads) {
    if (read.status === "rejected" && !hasStatus(read.reason, 403, 404)) throw read.reason;
  }
  return reads.map((read) =>
    read.status === "rejected" && hasStatus(read.reason, 403) ? read.reason.failure?.said : ""
  ).join("\n");
}

/**
 * The wanted scopes that the token is known to lack. Gitea's refusals name all that a token has,
 * and Forgejo's only what a read needed.
 */
export async function missingScopes(api: Api): Promise<string[]> {
  const said = await refusals(api);
  const held = /token scope=(\S+)/.exec(said)?.[1].split(",") ??
    (await can(api, "tokenInfo")
      ? (await api.find<{ scopes: string[] }>(at`token`))?.scopes
      : undefined);
  return WANTED.filter((scope) =>
    held ? !grants(held, scope) : said.includes(`[${scope.replace("write:", "read:")}]`)
  );
}
