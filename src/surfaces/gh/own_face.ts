import {
  type Answer,
  type AxiError,
  type Document,
  type Hint,
  isList,
  isRecord,
  PAGE_SIZE,
  type Result,
  UnknownQualifier,
} from "../../core/mod.ts";
import { oneLine, printable } from "../../render/escape.ts";
import { type Ending, isOverLimit } from "./adapt.ts";
import { absentKeys } from "./rest/absent_keys.ts";
import type { Words } from "./routing.ts";

// In tea-axi's own face, a read of a value that was written for GitHub is answered by the gh face.

/** A call of tea-axi's own that asked for a value. */
export interface OwnCall {
  /** Its words after the verb. */
  typed: Words & { unknown: readonly string[] };
  argv: readonly string[];
  /** Runs a line through the gh face, which may then only read. */
  asGh(argv: readonly string[], ending: Ending): Promise<Result>;
}

/** The gh face's result, unless it failed, only passed the request on, or lacks too many keys. */
async function servedBy({ asGh, argv }: OwnCall, mayLack: number): Promise<Result | undefined> {
  const ending: Ending = { notes: [] };
  const served = await asGh(argv, ending);
  const isInVain = ending.isPassedOn || (ending.absent?.length ?? 0) > mayLack;
  return served.code || isInVain ? undefined : { ...served, stdout: printable(served.stdout) };
}

/**
 * Routes that Gitea lacks, or answers with other keys or words. Beside each is what a jq program has
 * if it is GitHub's reply that it needs. A program that fits both replies gets Gitea's.
 */
const GITHUBS: readonly [path: RegExp, program: RegExp][] = [
  [/\/(pulls\/(\d+\/)?comments(\/\d+)?|check-runs|issues\/\d+\/(events|sub_issues))$/, /^/],
  [/\/pulls\/\d+\/reviews(\/\d+)?$/, /"(COMMENTED|CHANGES_REQUESTED|DISMISSED)"/],
  [/\/actions\/(workflows\/[^/]+\/)?runs(\/\d+)?$/, /\b(name|created_at|updated_at)\b/],
  [/\/actions\/(runs\/\d+\/jobs|jobs\/\d+)$/, /\bsteps\b/],
];

function pathOf({ typed }: OwnCall): string {
  return (typed.positionals.at(-1) ?? "").split("?")[0];
}

const GITEAS_STATES = /\b(COMMENT|REQUEST_CHANGES|REQUEST_REVIEW)\b/;

/** A warning for a program that fits both replies, and would print something else from GitHub's. */
function differenceNote(call: OwnCall, program: string, printed: string): string | undefined {
  const path = pathOf(call);
  if (
    /\/reviews(\/\d+)?$/.test(path) && GITEAS_STATES.test(printed) && !GITEAS_STATES.test(program)
  ) {
    return "These are Gitea's states. `tea-axi gh api` has GitHub's, such as CHANGES_REQUESTED";
  }
  if (/^\/?repos\/[^/]+\/[^/]+$/.test(path) && /\b(open_issues|watchers)_count\b/.test(program)) {
    return "These are Gitea's counts. `tea-axi gh api` has GitHub's, with PRs as issues and stars as watchers";
  }
  const hasCommits = /\/pulls\/\d+\/commits$/.test(path) ||
    path.includes("/compare/") && /\.commits\b/.test(program);
  return hasCommits && !/^\s*(\.commits\s*\|\s*)?length\s*$/.test(program)
    ? "These commits are newest first. `tea-axi gh api` has GitHub's order, oldest first"
    : undefined;
}

/** Whether a call of `api` with a jq program is a read that need not ask for Gitea's reply first. */
function isForGitHub(call: OwnCall): boolean {
  const [{ flags }, path] = [call.typed, pathOf(call)];
  const [program = ""] = flags.get("jq")?.values ?? [];
  if (/^\/?graphql$/.test(path)) return true;
  const hasBody = ["rawField", "field", "input"].some((key) => flags.has(key));
  const isRead = /^GET$/i.test(flags.get("method")?.values[0] ?? (hasBody ? "POST" : "GET"));
  // A pipe can be read only once.
  const readsFile = flags.get("field")?.values.some((value) => value.includes("=@"));
  return isRead && !readsFile && !flags.has("input") && !/\/(contents|raw|media)\//.test(path) &&
    GITHUBS.some(([route, sign]) => route.test(path) && sign.test(program));
}

/** The gh face's result for such a read. Undefined at once for any other call. */
export function inPlaceOfCall(call: OwnCall): Promise<Result | undefined> | undefined {
  if (!isForGitHub(call)) return undefined;
  // Gitea sends all reviews unless a page is named, so none of them is cut off here.
  const isWhole = call.typed.positionals.at(-1)!.endsWith("/reviews") &&
    !["paginate", "rawField", "field"].some((key) => call.typed.flags.has(key));
  const [verb, ...rest] = call.argv;
  return servedBy(isWhole ? { ...call, argv: [verb, "--paginate", ...rest] } : call, Infinity);
}

/** Whether a call of `api` shows in another way than by an absent key that it expects GitHub. */
function expectsGitHub({ argv, typed }: OwnCall, program: string, answer: Document): boolean {
  const [endpoint, { json, hasStrayKeys }] = [typed.positionals.at(-1)!, answer];
  const query = argv.filter((word) => word !== program).join("&");
  // Both document "open" as the default, but Gitea then sends the closed PRs too.
  const hasClosedPulls = /\/pulls(\?|$)/.test(endpoint) && !/\bstate=/.test(query) &&
    isList(json) && json.some((one) => isRecord(one) && one.state === "closed");
  // Gitea caps a page, and sends some lists whole.
  const size = Number(/\bper_page=(\d+)/.exec(query)?.[1]);
  const isMissized = isList(json) && !typed.flags.has("paginate") &&
    (json.length > size || size > PAGE_SIZE && json.length === PAGE_SIZE);
  return hasStrayKeys || hasClosedPulls || isMissized ||
    /[?&]sort=(updated|comments)\b/.test(query) ||
    /"github-actions\b|has\("pull_request"/.test(program);
}

/** The result of a read of `api` with a jq program: `ours`, or else GitHub's form of it. */
export async function inPlaceOfAnswer(
  call: OwnCall,
  answer: Answer,
  ours: Result,
): Promise<Result> {
  const [program] = call.typed.flags.get("jq")?.values ?? [];
  if (!program || !("json" in answer)) return ours;
  const { absent, note } = absentKeys(program, answer.json);
  // Without another sign, GitHub's form is of use only if it has a key that this reply lacks.
  const mayLack = absent.length - (expectsGitHub(call, program, answer) ? 0 : 1);
  const served = mayLack >= 0 && await servedBy(call, mayLack);
  if (served) return served;
  const notes = [note, differenceNote(call, program, ours.stdout)].filter((one) =>
    one !== undefined
  );
  const lines = notes.map((one) => `warning: ${oneLine(one)}\n`).join("");
  return { ...ours, warnings: [...ours.warnings, ...notes], stderr: ours.stderr + lines };
}

/** What replaces an error that gh's form of the line may not meet. `help` is for its route. */
export async function inPlaceOfError(
  call: OwnCall,
  error: AxiError,
  isApiRead: boolean,
  help: readonly Hint[],
): Promise<Result | undefined> {
  const { code, failure } = error;
  const asksForAll = isOverLimit(call.typed.flags.get("limit")?.values[0]);
  const mayBeGhs = call.typed.unknown.length || error instanceof UnknownQualifier;
  if (mayBeGhs || asksForAll || help[0]?.kind === "retype") {
    return await servedBy(call, Infinity);
  }
  // The server has answered, and the path or the program found nothing to work on.
  const lacksValue = isApiRead && !failure && (code === "NOT_FOUND" || code === "UNKNOWN");
  return lacksValue ? await servedBy(call, 0) : undefined;
}
