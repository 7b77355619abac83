import { AxiError, type Endpoint, type Failure, fix, isRecord } from "../core/mod.ts";

/** The parts of a repository that can be turned off, which then answer 404. */
const UNITS: readonly [endpoint: RegExp, flag: string, title: string][] = [
  [/^(pulls\b|issues\?.*\btype=pulls)/, "has_pull_requests", "Pull requests"],
  [/^issues\b/, "has_issues", "Issues"],
  [/^releases\b/, "has_releases", "Releases"],
  [/^actions\b/, "has_actions", "Actions"],
  [/^wiki\b/, "has_wiki", "Wiki pages"],
];

/** The error for a request that failed because the caller cannot use that part of the repository. */
export function unitError(
  about: Record<string, unknown>,
  endpoint: Endpoint,
  failure: Failure,
): AxiError | undefined {
  const [, key, title] = UNITS.find(([pattern]) => pattern.test(endpoint)) ?? [];
  if (!key) return undefined;
  const name = String(about.full_name);
  const off = { ...failure, isOff: true };
  if (about[key] === false) {
    const flag = `--enable-${key.slice(4).replace("_", "-")}`;
    const turnOn = fix(["repo", "edit", flag, "-r", name]);
    return new AxiError("NOT_SUPPORTED", `${title} are turned off in ${name}`, [turnOn], off);
  }
  // Below a list, a 404 may as well mean that one item does not exist.
  if (!/^(issues|pulls)(\?|$)/.test(endpoint)) return undefined;
  if (key === "has_issues" && isRecord(about.external_tracker)) {
    const message =
      `${name} keeps its issues elsewhere: ${about.external_tracker.external_tracker_url}`;
    return new AxiError("NOT_SUPPORTED", message, [], off);
  }
  if (about.empty || about.mirror) return undefined;
  // The same 404 is for a user in a filter who does not exist, and for a new PR's missing branch.
  if (
    !endpoint.includes("?") || /user does not exist/.test(failure.said) ||
    /_by=|poster=/.test(endpoint)
  ) return undefined;
  return new AxiError(
    "FORBIDDEN",
    `You may not read the ${title!.toLowerCase()} of ${name}`,
    [],
    failure,
  );
}
