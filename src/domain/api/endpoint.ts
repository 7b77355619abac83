import {
  type Client,
  type Context,
  type Endpoint,
  hint,
  invalid,
  note,
  quoted,
  sameName,
  slot,
} from "../../core/mod.ts";
import { branchBeside } from "../targets/branch.ts";

/** The current branch by its name on the server, or by its own in a call about another repository. */
function branchName(context: Context): string {
  const local = context.checkout?.branch;
  if (local === undefined) throw invalid("{branch} needs a checkout that is on a branch");
  const name =
    context.findRepo() && branchBeside(context, context.origin.remote, local)?.pushedAs || local;
  if (name !== local) {
    const message = `{branch} may mean ${quoted(local)} or ${quoted(name)}, to which it is pushed`;
    context.forbidWrites(invalid(message, note("Write the name in place of {branch}")));
  }
  return name;
}

/** `/:owner` is gh's older spelling of `/{owner}`. */
const PLACEHOLDER = /\{(?:owner|repo|branch)\}|(?<=\/):(?:owner|repo|branch)(?=[/?]|$)/g;

/**
 * Refuses a `-r` that would do nothing: one that fills no placeholder in `texts`, picks no server,
 * and is not the repository of `endpoint`.
 */
export function checkRepoIsUsed(context: Context, texts: readonly string[], endpoint = ""): void {
  if (context.inheritsRepo || texts.some((text) => text.search(PLACEHOLDER) >= 0)) return;
  const repo = context.namedRepo;
  if (!repo || context.origin.repo !== "flag" || context.origin.login === "url") return;
  if (sameName(/^repos\/([^/?]+\/[^/?]+)/.exec(endpoint)?.[1] ?? "", repo.fullName)) return;
  throw invalid(
    "--repo does nothing here: it only fills in {owner} and {repo} of a request",
    note(endpoint ? "Drop it, or start the endpoint with repos/{owner}/{repo}" : "Drop it"),
  );
}

/** Fills in `{owner}`, `{repo}` and `{branch}`. The repository is resolved only if it is named. */
export function filled(
  text: string,
  context: Context,
  spell: (value: string) => string = String,
): string {
  return text.replace(PLACEHOLDER, (found) => {
    const key = found.replace(/\W/g, "");
    if (key !== "branch") return spell(key === "owner" ? context.repo.owner : context.repo.name);
    return spell(branchName(context));
  });
}

/** What a server or a proxy may make of a path, after any number of decodings. */
function decoded(path: string): string {
  const once = path.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return once === path ? path : decoded(once);
}

/** Braces go too, or tea would fill them in. An escape that is already there stays. */
function encoded(text: string): string {
  return text.replace(/%(?![\da-f]{2})|[^\w%!$&'()*+,./:=?@~-]/giu, encodeURIComponent);
}

/** An endpoint as it was typed, without `/api/v1/`. */
export function belowApi(typed: string): string {
  return typed.trim().replace(/^(https?:[^?]*?(?=\/api\/v1\/))?\/?(api\/v1(\/|$))?/, "");
}

/** The endpoint below `/api/v1/`. tea would send the token to any other address as readily. */
export function endpointOf(given: string, context: Context): Endpoint {
  const address = given.trim();
  // A reply's links hold whole addresses.
  const home = /^https?:/.test(address) ? `${context.api.login.url}/api/v1/` : "";
  const typed = address.startsWith(home) ? address.slice(home.length) : address;
  if (/\/attachments\/[\da-f-]{36}\b/i.test(typed) && !typed.includes("/api/v1/")) {
    throw invalid(
      "An attachment's address is not below /api/v1/",
      hint(
        ["issue", "download", slot("number")],
        "for an issue's files; a PR and a release have the verb too",
      ),
    );
  }
  if (/^([a-z][a-z\d+.-]*:|[/\\]{2})/i.test(typed)) {
    const relative = /\/api\/v1\/([^?#]+)/.exec(typed)?.[1] ?? "repos/{owner}/{repo}";
    throw invalid(
      "The endpoint must be relative, so that the token stays on its server",
      note(`Give the part after /api/v1/, such as ${relative}, and pick the server with --login`),
    );
  }
  const whole = belowApi(filled(typed, context, encodeURIComponent));
  const [path] = whole.split("?");
  const climbs = /(^|[/\\])\.\.?([/\\;?#]|$)/.test(decoded(path));
  if (climbs || /^$|^\/|\/\//.test(path)) {
    throw invalid(`${quoted(typed)} is no path below /api/v1/: a segment is empty, "." or ".."`);
  }
  return encoded(path.replace(/\/$/, "") + whole.slice(path.length)) as Endpoint;
}

/** Gitea passes over GitHub's name for the page size, except on a Git tree. */
export function withPageSize(endpoint: Endpoint): Endpoint {
  const size = /[?&]per_page=(\d+)/.exec(endpoint)?.[1];
  return size && !/[?&]limit=/.test(endpoint) ? `${endpoint}&limit=${size}` as Endpoint : endpoint;
}

/** A request below a repository goes through its client, which knows a rename and a wrong name. */
export function routed(endpoint: Endpoint, { api }: Context): [Client, Endpoint] {
  const [prefix, owner, name] = /^repos\/([\w.-]+)\/([\w.-]+)(?:\/|(?=\?|$))/.exec(endpoint) ?? [];
  if (!prefix || `${owner}/${name}` === "issues/search") return [api, endpoint];
  return [api.repo(owner, name), endpoint.slice(prefix.length) as Endpoint];
}
