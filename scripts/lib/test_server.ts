import { Account } from "./account.ts";
import { GIVEN_URL, type Server, serverFolder, withGitea } from "./gitea.ts";

/** Runs Deno with this terminal, and says whether it succeeded. */
export async function deno(
  args: readonly string[],
  env: Record<string, string> = {},
): Promise<boolean> {
  const command = new Deno.Command(Deno.execPath(), { args: [...args], env });
  return (await command.spawn().status).success;
}

/** Runs `use` with a server that is running already. What the tests make there stays. */
async function withRunning<T>(url: string, use: (server: Server) => Promise<T>): Promise<T> {
  const adminToken = Deno.env.get("TEA_AXI_TEST_ADMIN_TOKEN");
  if (!adminToken) {
    throw new Error(`Set TEA_AXI_TEST_ADMIN_TOKEN to a site admin's token of ${url}`);
  }
  const dir = await serverFolder();
  try {
    return await use({ url, dir, adminToken });
  } finally {
    await Deno.remove(dir, { recursive: true });
  }
}

/** A user of the tests, whom an earlier run on the same server may have made. */
async function testUser(server: Server, name: string): Promise<Account> {
  if (await Account.admin(server).status(`users/${name}`) !== 200) {
    return await Account.create(server, name);
  }
  const user = await new Account(server, name, "").withScopes("all");
  if (user.token) return user;
  throw new Error(`${server.url} has a real user ${name}: the tests need a throwaway server`);
}

/** Makes the users that `tests/support` expects, and gives their tokens by name. */
export async function testTokens(server: Server): Promise<Record<string, string>> {
  const tokens: Record<string, string> = {};
  for (const name of ["maintainer", "contributor", "reader"]) {
    tokens[name] = (await testUser(server, name)).token;
  }
  return tokens;
}

/** Provides the server that `tests/support` expects, and gives `use` the variables that lead to it. */
export function withTestServer<T>(
  use: (env: Record<string, string>, server: Server) => Promise<T>,
): Promise<T> {
  const prepare = async (server: Server): Promise<T> => {
    const tokens = await testTokens(server);
    return await use({
      TEA_AXI_TEST_GITEA: JSON.stringify({ server, tokens }),
      // Nothing can reach the user's own tea config.
      XDG_CONFIG_HOME: `${server.dir}/no-config`,
    }, server);
  };
  return GIVEN_URL ? withRunning(GIVEN_URL, prepare) : withGitea(prepare);
}

if (import.meta.main) {
  const succeeded = await withTestServer((env) =>
    deno(["run", "--quiet", "--allow-all", ...Deno.args], env)
  );
  Deno.exit(succeeded ? 0 : 1);
}
