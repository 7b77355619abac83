import { at, AxiError, type Endpoint, type Failure, type Unit, unitOff } from "../core/mod.ts";

/** The endpoints of each part of a repository, which answer 404 where it is turned off. */
const UNITS: readonly [RegExp, Unit][] = [
  [/^(pulls\b|issues\?.*\btype=pulls)/, "pull_requests"],
  [/^issues\b/, "issues"],
  [/^releases\b/, "releases"],
  [/^actions\b/, "actions"],
  [/^wiki\b/, "wiki"],
];

/** The plain list behind an issue, a PR or a filtered list. Its 404 can only be about the unit. */
export function listOf(endpoint: Endpoint): Endpoint | undefined {
  if (/^(pulls(\/\d|\?)|issues\?.*\btype=pulls)/.test(endpoint)) return at`pulls?limit=1`;
  return /^issues(\/\d+$|\?)/.test(endpoint) ? at`issues?type=issues&limit=1` : undefined;
}

/** The error for a request that failed because the caller cannot use that part of the repository. */
export function unitError(
  about: Record<string, unknown>,
  endpoint: Endpoint,
  failure: Failure,
): AxiError | undefined {
  const unit = UNITS.find(([pattern]) => pattern.test(endpoint))?.[1];
  // Below a list, a 404 may as well mean that one item does not exist.
  const isListing = /^(issues|pulls|wiki\/pages)(\?|$)/.test(endpoint);
  if (!unit || (unit === "issues" && about.has_issues && !isListing)) return undefined;
  const off = unitOff(about, unit, failure);
  if (off || !isListing) return off;
  const isHidden = unit === "wiki"
    // For a wiki that was never begun, the server adds a cause.
    ? /^(not found|The target couldn't be found\.)$/.test(failure.said)
    : !about.empty && !about.mirror && endpoint === listOf(endpoint);
  const message = `You may not read the ${unit.replace("_", " ")} of ${about.full_name}`;
  return isHidden ? new AxiError("FORBIDDEN", message, [], { ...failure, isOff: true }) : undefined;
}
