import { Account } from "../../scripts/lib/account.ts";
import { withGitea } from "../../scripts/lib/gitea.ts";
import { server } from "./server.ts";

const UNUSUAL = `[api]
MAX_RESPONSE_ITEMS = 10
DEFAULT_PAGING_NUM = 10
[indexer]
ISSUE_INDEXER_TYPE = db
[repository.pull-request]
WORK_IN_PROGRESS_PREFIXES = Draft:`;

/**
 * Declares a test on the shared Gitea, and again on one of its own that has pages of 10 items, the
 * `db` indexer and another draft prefix.
 */
export function onBothSetUps(name, test) {
  Deno.test(`${name} (default set-up)`, (context) =>
    test({ server, draftPrefix: "WIP:" }, context));
  Deno.test(`${name} (unusual set-up)`, (context) =>
    withGitea((server) => test({ server, draftPrefix: "Draft:" }, context), UNUSUAL));
}

/** A user of that server whom no other test sees. */
export function userOn(server, role) {
  return Account.create(server, `${role}-${crypto.randomUUID().slice(0, 8)}`);
}
