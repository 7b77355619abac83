import {
  type Command,
  command,
  type Context,
  hasStatus,
  type Reading,
  type Remote,
  sameName,
} from "../../core/mod.ts";
import { getRepo } from "../../gitea/repo.ts";
import type { Ending } from "./adapt.ts";

/** A command line, sorted into flags and the other words. */
export interface Words {
  flags: ReadonlyMap<string, { values: readonly string[]; files: readonly string[] }>;
  positionals: readonly string[];
}

/** gh's commands that are about a repository or its server. The others are about gh or GitHub. */
const ABOUT_A_SERVER =
  /^((issue|pr|run|workflow|release|repo|label|search|secret|variable|api|status|browse|project|cache|ruleset)\b|org list$|auth (status|token|setup-git)$)/;

/** The repository or the address that the arguments name, as it was typed. */
function namedIn([noun]: readonly string[], { flags, positionals }: Words): string | undefined {
  const isPlace = (word: string): boolean =>
    /^(https?|ssh):\/\/|^\w+@[\w.-]+:/.test(word) ||
    (noun === "repo" && /^[\w.:-]+(\/[\w.-]+)+$/.test(word));
  const ofApi = noun === "api" && /^\/?repos\/([\w.-]+\/[\w.-]+)/.exec(positionals[0] ?? "")?.[1];
  const ofSearch = noun === "search" && /\brepo:(\S+)/.exec(positionals.join(" "))?.[1];
  const argument = noun === "search" ? ofSearch : ofApi || positionals.slice(0, 2).find(isPlace);
  return argument || flags.get("repo")?.values[0];
}

/** The host of a URL, of Git's `user@host:path`, or of `host/owner/name`. */
function hostIn(place: string): string | undefined {
  if (URL.canParse(place) && /^https?:/.test(place)) return new URL(place).host;
  return /^(?:ssh:\/\/)?(?:\w+@([\w.-]+)|([\w.:-]+)\/[\w.-]+\/[\w.-])/.exec(place)?.slice(1).find(
    Boolean,
  );
}

function hasLogin({ logins }: Context, host: string): boolean {
  return logins.some(({ url, sshHost }) =>
    [new URL(url).host, new URL(url).hostname, sshHost].some((one) => one && sameName(one, host))
  );
}

async function isOurs(words: readonly string[], typed: Words, context: Context): Promise<boolean> {
  const { env } = context.host;
  if (!ABOUT_A_SERVER.test(words.join(" ") || (typed.positionals[0] ?? ""))) return false;
  const named = namedIn(words, typed) ?? env("GH_REPO");
  const host = (named && hostIn(named)) || typed.flags.get("hostname")?.values[0] || env("GH_HOST");
  if (host) return hasLogin(context, host);

  const remotes = context.checkout?.remotes ?? [];
  const main = remotes.find(({ name }) => context.checkout!.config(`remote.${name}.gh-resolved`)) ??
    remotes.find(({ name }) => name === "origin") ?? remotes[0];
  const [owner, name] = named?.replace(/\.git$/, "").split("/") ?? [];
  const isNamed = (one: Remote): boolean =>
    sameName(`${one.owner}/${one.repo}`, `${owner}/${name}`);
  const remote = name && !(main && isNamed(main)) && remotes.find(isNamed) || main;
  if (!remote?.logins.length) return false;
  if (!name || words[1] === "create" && words[0] === "repo" || sameName(owner, remote.owner)) {
    return true;
  }
  // Another owner's repository may well be one on GitHub, such as a tool whose release is wanted.
  return await getRepo(context.api.repo(owner, name)).then(
    () => true,
    (thrown) => !hasStatus(thrown, 404),
  );
}

/** `gh --handles …`: exit 0 where the call is about a server that tea has a login for, and else 1. */
export function routing(words: readonly string[], typed: Words, ending: Ending): Command {
  return command({
    summary: "",
    scope: "either",
    action: "read",
    examples: [],
    async run(_, context): Promise<Reading> {
      // A doubt must not send work for Gitea to GitHub. The call itself then says what is wrong.
      ending.exit = await isOurs(words, typed, context).catch(() => true) ? 0 : 1;
      return { verbatim: "" };
    },
  });
}
