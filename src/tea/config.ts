import {
  AxiError,
  homeOf,
  type Host,
  isList,
  isRecord,
  type Login,
  note,
  parseYaml,
  textOf,
} from "../core/mod.ts";

export interface Config {
  path: string;
  logins: readonly Login[];
  /** The tokens that the file holds. They are read only to be kept out of the output. */
  tokens: readonly string[];
}

function configPath(host: Host): string {
  const own = host.env("TEA_AXI_TEA_CONFIG_DIR");
  if (own) return `${own}/config.yml`;
  const home = homeOf(host);
  const usual = host.os === "darwin"
    ? `${home}/Library/Application Support`
    : host.os === "windows"
    ? host.env("LOCALAPPDATA") ?? `${home}/AppData/Local`
    : `${home}/.config`;
  const path = `${host.env("XDG_CONFIG_HOME") ?? usual}/tea/config.yml`;
  return [path, `${home}/.tea/tea.yml`].find((file) => host.files.info(file)) ?? path;
}

function parse(bytes: Uint8Array, path: string): unknown {
  // tea's YAML reader takes UTF-16 as well, which is how Windows PowerShell saves a file.
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  const text = textOf(bytes, encoding);
  try {
    return parseYaml(text);
  } catch (thrown) {
    // The parser's own message quotes the file, tokens and all.
    const line = (thrown as { mark?: { line: number } }).mark?.line;
    const where = line === undefined ? "" : ` at line ${line + 1}`;
    throw new AxiError("AUTH_REQUIRED", `tea's config is not valid YAML${where}`, [
      note(`Mend ${path}`),
    ]);
  }
}

function textAt(entry: Record<string, unknown>, key: string): string | undefined {
  const value = entry[key];
  return typeof value === "string" && !/^(|~|null)$/.test(value) ? value : undefined;
}

function toLogin(entry: Record<string, unknown>): Login[] {
  const [name, address] = [textAt(entry, "name"), textAt(entry, "url")?.trim()];
  if (!name || !address || !/^https?:/i.test(address) || !URL.canParse(address)) return [];
  const { origin, host, pathname } = new URL(address);
  const savedHost = /^\w+:\/\/(?:[^/]*@)?([^/?#]+)/.exec(address)?.[1] ?? host;
  const signs = !textAt(entry, "token") && !textAt(entry, "auth_method") &&
    (textAt(entry, "ssh_key_agent_pub") ?? textAt(entry, "ssh_certificate_principal"));
  return [{
    name,
    url: origin + pathname.replace(/\/+$/, ""),
    user: textAt(entry, "user"),
    sshHost: textAt(entry, "ssh_host"),
    isDefault: /^(true|yes|on|y)$/i.test(textAt(entry, "default") ?? ""),
    ...signs && { signsWithSsh: true },
    ...textAt(entry, "auth_method") === "oauth" && { usesKeyring: true },
    ...savedHost !== host && { savedHost },
  }];
}

/** Reads tea's own config. A missing file has no logins. */
export function readConfig(host: Host): Config {
  const path = configPath(host);
  const bytes = host.files.read(path);
  const document = bytes && parse(bytes, path);
  const entries = isRecord(document) && isList(document.logins)
    ? document.logins.filter(isRecord)
    : [];
  const tokens = entries
    .flatMap((entry) => [textAt(entry, "token"), textAt(entry, "refresh_token")])
    .filter((token): token is string => token !== undefined && token.length >= 16);
  return { path, logins: entries.flatMap(toLogin), tokens };
}
