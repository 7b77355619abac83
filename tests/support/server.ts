import { Account, scratch as scratchOn } from "../../scripts/lib/account.ts";

const shared = Deno.env.get("TEA_AXI_TEST_GITEA");
if (!shared) throw new Error("This test needs a Gitea: run it with scripts/test <file>");
const usual = { ...JSON.parse(shared), draftPrefix: "WIP:" };

/** The Gitea that all tests share. Each test works in a repository of its own. */
export let server;
/** What makes a PR's title that of a draft there. */
export let draftPrefix;

export let admin;
/** Owns each new project. */
export let maintainer;
/** Has no rights in a project until it is invited. */
export let contributor;
/** Is never invited, so it can only read. */
export let reader;

function select(setUp) {
  ({ server, draftPrefix } = setUp);
  admin = Account.admin(server);
  [maintainer, contributor, reader] = ["maintainer", "contributor", "reader"]
    .map((name) => new Account(server, name, setUp.tokens[name]));
}

select(usual);

/** Runs a test with all of these on another Gitea. Other files have copies of their own. */
export async function onServer(setUp, test) {
  select(setUp);
  try {
    return await test();
  } finally {
    select(usual);
  }
}

export function unique(prefix) {
  return `${prefix}-${crypto.randomUUID().slice(0, 8)}`;
}

/** A user that no other test sees, for what spans the server: notifications, search, status. */
export function newAccount() {
  return Account.create(server, unique("user"));
}

export async function newOrg(owner = maintainer) {
  return (await owner.rest("POST", "orgs", { username: unique("org") })).username;
}

export function scratch() {
  return scratchOn(usual.server);
}

/** A new file with this content. */
export function tempFile(content, name = "file") {
  const path = `${scratch()}/${name}`;
  Deno.writeFileSync(
    path,
    typeof content === "string" ? new TextEncoder().encode(content) : content,
  );
  return path;
}

/** A folder that looks like a checkout with these remotes. It has no commits, and costs no time. */
export function bareCheckout(remotes, { branch = "main", config = "" } = {}) {
  const dir = scratch();
  const sections = Object.entries(remotes).map(([name, url]) =>
    `[remote "${name}"]\n\turl = ${url}\n`
  );
  for (const folder of ["objects", "refs"]) {
    Deno.mkdirSync(`${dir}/.git/${folder}`, { recursive: true });
  }
  Deno.writeTextFileSync(`${dir}/.git/HEAD`, `ref: refs/heads/${branch}\n`);
  Deno.writeTextFileSync(`${dir}/.git/config`, sections.join("") + config);
  return dir;
}
