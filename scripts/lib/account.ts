import type { Server } from "./gitea.ts";

/** A reply's JSON, which the caller of a seeding or checking request looks into freely. */
export type Loose = ReturnType<typeof JSON.parse>;

export const PASSWORD = "throwaway-password";

/** A user of a throwaway Gitea. Its requests go straight to the server, never through tea. */
export class Account {
  constructor(
    readonly server: Server,
    readonly name: string,
    readonly token: string,
    readonly hasAllScopes = true,
  ) {}

  static admin(server: Server): Account {
    return new Account(server, "site-admin", server.adminToken);
  }

  static async create(server: Server, name: string): Promise<Account> {
    await Account.admin(server).rest("POST", "admin/users", {
      username: name,
      email: `${name}@example.com`,
      password: PASSWORD,
      must_change_password: false,
    });
    return await new Account(server, name, "").withScopes("all");
  }

  /** The same user with a new token. */
  async withScopes(...scopes: string[]): Promise<Account> {
    const reply = await fetch(`${this.server.url}/api/v1/users/${this.name}/tokens`, {
      method: "POST",
      headers: {
        authorization: `Basic ${btoa(`${this.name}:${PASSWORD}`)}`,
        "content-type": "application/json",
      },
      body: JSON.stringify({ name: crypto.randomUUID(), scopes }),
    });
    return new Account(this.server, this.name, (await reply.json()).sha1, scopes.join() === "all");
  }

  /** A reply of any status. */
  fetch(method: string, endpoint: string, body?: unknown): Promise<Response> {
    // Gitea can damage raw UTF-8 in a long body.
    const escape = (unit: string): string =>
      `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    // Gitea 1.25 hashes a token anew for each request, which is most of a small request's work.
    const [header, proof] = this.server.internalToken && this.hasAllScopes
      ? ["x-webauth-user", this.name]
      : ["authorization", `token ${this.token}`];
    return fetch(`${this.server.url}/api/v1/${endpoint}`, {
      method,
      headers: { [header]: proof, "content-type": "application/json" },
      body: JSON.stringify(body)?.replace(/[\u0080-\uffff]/g, escape),
    });
  }

  /** The JSON, or else the text, of a request that must succeed. */
  async rest(method: string, endpoint: string, body?: unknown): Promise<Loose> {
    const reply = await this.fetch(method, endpoint, body);
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${endpoint}: ${reply.status} ${text}`);
    return text && reply.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
  }

  /** The HTTP status of a GET. */
  async status(endpoint: string): Promise<number> {
    const reply = await this.fetch("GET", endpoint);
    await reply.body?.cancel();
    return reply.status;
  }

  /** This user as a login of tea's config. */
  login(overrides: Partial<TeaLogin> = {}): TeaLogin {
    const { name, token, server: { url } } = this;
    return { name, url, token, user: name, default: true, ...overrides };
  }
}

export interface TeaLogin {
  name: string;
  url: string;
  token: string;
  user?: string;
  default?: boolean;
  ssh_host?: string;
}

/** A new folder that is deleted with the server. */
export function scratch(server: Server): string {
  return Deno.makeTempDirSync({ dir: server.dir, prefix: "scratch-" });
}

/** Writes a tea config in a new home folder, and gives the variables that point tea at it. */
export function teaHome(server: Server, logins: readonly TeaLogin[]): Record<string, string> {
  const home = scratch(server);
  const entries = logins.map((login) =>
    Object.entries(login).map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join("\n      ")
  );
  Deno.mkdirSync(`${home}/.config/tea`, { recursive: true });
  Deno.writeTextFileSync(
    `${home}/.config/tea/config.yml`,
    `logins:${entries.map((entry) => `\n    - ${entry}`).join("") || " []"}\n`,
  );
  return {
    HOME: home,
    XDG_CONFIG_HOME: `${home}/.config`,
    TEA_AXI_TEA_CONFIG_DIR: "",
    TEA_AXI_READ_ONLY: "",
  };
}
