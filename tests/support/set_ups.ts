import { Account } from "../../scripts/lib/account.ts";
import { withGitea } from "../../scripts/lib/gitea.ts";
import { testTokens } from "../../scripts/lib/test_server.ts";
import { draftPrefix, onServer, server } from "./server.ts";

const UNUSUAL = `[api]
MAX_RESPONSE_ITEMS = 10
DEFAULT_PAGING_NUM = 10
[indexer]
ISSUE_INDEXER_TYPE = db
[repository.pull-request]
CLOSE_KEYWORDS = close,closes,closed,fix,fixes,fixed,resolve,resolves,resolved,réglé,закрывает
WORK_IN_PROGRESS_PREFIXES = Draft:`;

let unusual;
let stopUnusual;
Deno.test.afterAll(() => stopUnusual?.());

/** Starts the Gitea that serves the rest of this file's tests. */
function startUnusual() {
  return new Promise((resolve, reject) => {
    const stopped = withGitea(async (server) => {
      resolve({ server, tokens: await testTokens(server), draftPrefix: "Draft:" });
      await new Promise((stop) => stopUnusual = () => (stop(), stopped));
    }, UNUSUAL).catch(reject);
  });
}

/** Declares a test on a Gitea that has pages of 10 items, the `db` indexer, and its own words for PRs. */
export function onUnusualSetUp(name, test) {
  Deno.test(`${name} (unusual set-up)`, async (context) =>
    onServer(await (unusual ??= startUnusual()), () => test({ server, draftPrefix }, context)));
}

/** Declares a test on the shared Gitea, and again on the unusual one. */
export function onBothSetUps(name, test) {
  Deno.test(`${name} (default set-up)`, (context) => test({ server, draftPrefix }, context));
  onUnusualSetUp(name, test);
}

/** A user of that server whom no other test sees. */
export function userOn(server, role) {
  return Account.create(server, `${role}-${crypto.randomUUID().slice(0, 8)}`);
}
