import {
  type Answer,
  type AxiError,
  codeOf,
  type Document,
  type Hint,
  isList,
  isRecord,
  type Json,
  PAGE_SIZE,
  type Result,
  sameName,
  splitNames,
  UnknownQualifier,
} from "../../core/mod.ts";
import { oneLine, printable } from "../../render/escape.ts";
import { type Ending, isOverLimit } from "./adapt.ts";
import { absentKeys } from "./rest/absent_keys.ts";
import { reshaped } from "./rest/reshape.ts";
import type { Wire } from "./rest/route.ts";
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

/** Routes whose reply may be a file of the repository, which is nobody's to reshape. */
const FILES = /(^|\/)(contents|raw|media)\//;

const RUNS = /\/actions\/(workflows\/[^/]+\/)?runs(\/\d+)?$/;

/**
 * Routes that Gitea lacks, or answers with other keys or words. Beside each is what a jq program has
 * if it is GitHub's reply that it needs. A program that fits both replies gets Gitea's.
 */
const GITHUBS: readonly [path: RegExp, program: RegExp][] = [
  [/\/(pulls\/(\d+\/)?comments(\/\d+)?|check-runs|issues\/\d+\/(events|sub_issues))$/, /^/],
  [/\/pulls\/\d+\/reviews(\/\d+)?$/, /"(COMMENTED|CHANGES_REQUESTED|DISMISSED)"/],
  // Gitea counts reviews as comments and past reviewers as asked, and calls no draft mergeable.
  [/\/pulls(\/\d+)?$/, /\brequested_reviewers\b/],
  [/\/pulls\/\d+$/, /\b((review_)?comments|mergeable)\b/],
  [/\/pulls\/\d+\/files$/, /"(modified|removed)"/],
  // Gitea has a `state` for all statuses together, and a `status` for each.
  [
    /\/commits\/[^/]+\/status$/,
    /^(?![^]*\bstatus\b)[^]*\.statuses(\[\d*\]\??\.|(\[\d*\]\??\s*\||\s*\|\s*map\()([^\])]|\([^()]*\))*)\bstate\b(?!\s*:)/,
  ],
  [RUNS, /\b(name|created_at|updated_at)\b/],
  [/\/actions\/(runs\/\d+\/jobs|jobs\/\d+)$/, /\bsteps\b/],
];

function pathOf({ typed }: OwnCall): string {
  return (typed.positionals.at(-1) ?? "").split("?")[0];
}

const GITEAS_STATES = /\b(COMMENT|REQUEST_CHANGES|REQUEST_REVIEW)\b/;

/** A warning for a program that fits both replies, and would print something else from GitHub's. */
function differenceNote(
  call: OwnCall,
  program: string,
  printed: string,
  json: Json,
): string | undefined {
  const path = pathOf(call);
  const ofReviews = /\/reviews(\/\d+)?$/.test(path) && !GITEAS_STATES.test(program);
  const picksState = /\.state\s*==/.test(program);
  const hasRequests = !picksState && isList(json) &&
    json.some((one) => isRecord(one) && one.state === "REQUEST_REVIEW");
  const isCut = isRecord(json) && json.truncated === true && !/\btruncated\b/.test(program);
  const notes: [applies: boolean, ours: string, githubs: string][] = [
    [
      ofReviews && GITEAS_STATES.test(printed),
      "These are Gitea's states",
      "GitHub's, such as CHANGES_REQUESTED",
    ],
    [ofReviews && hasRequests, "Requests for a review are among these", "only the reviews"],
    [
      (/\/pulls\/\d+\/commits$/.test(path) ||
        path.includes("/compare/") && /\.commits\b/.test(program)) &&
      !/^\s*(\.commits\s*\|\s*)?length\s*$/.test(program),
      "These commits are newest first",
      "GitHub's order, oldest first",
    ],
    [
      RUNS.test(path) && /\b(path|run_attempt|head_branch)\b/.test(program),
      "A run's path, run_attempt and head_branch are Gitea's",
      "GitHub's",
    ],
    [
      path.endsWith("/milestones") && !picksState && hasUnaskedClosed(call, program, json),
      "Closed milestones are among these",
      "only the open ones",
    ],
    [
      path.endsWith("/files") && /\bstatus\b/.test(program) &&
      /\b(changed|deleted)\b/.test(printed),
      "These are Gitea's words for a file's status",
      "GitHub's, modified and removed",
    ],
    [isCut, "This is one page of the tree", "all of it"],
  ];
  const [, ours, githubs] = notes.find(([applies]) => applies) ?? [];
  return ours && `${ours}. \`tea-axi gh api\` has ${githubs}`;
}

/** Keys in which both mean the same, and Gitea's value is at times a poorer one. */
const SAME_SENSE = /^(ref|sha|message|date)$|_at$/;

/**
 * Gitea's reply, with GitHub's value for each key of the program that means the same in both. For a
 * key that does not, such as a head's `label`, it keeps Gitea's and has a warning.
 */
export function withGitHubsValues(answer: Document, program: string, path: string): Document {
  if (FILES.test(path)) return answer;
  const code = codeOf(program);
  const [named, others] = [new Set(code.match(/\w+/g)), new Set<string>()];
  function merged(ours: Json, theirs: Json | undefined, key = ""): Json {
    if (isList(ours)) return ours.map((one, at) => merged(one, (theirs as Json[])?.[at]));
    if (isRecord(ours)) {
      const inner = Object.entries(ours).map((
        [name, one],
      ) => [name, named.has(name) ? merged(one as Json, (theirs as Wire)?.[name], name) : one]);
      // A program that names a milestone's number was written for GitHub, and gets its whole reply.
      const isMilestone = "due_on" in ours && "open_issues" in ours && !named.has("number");
      return { ...Object.fromEntries(inner), ...isMilestone && { number: ours.id } };
    }
    if (theirs === undefined) return key === "submitted_at" ? null : ours;
    if (ours === theirs) return ours;
    // A null would only make a test of the text fail, unless the program looks for one.
    if (ours === "" && theirs === null) return /\/\/|\bnull\b/.test(code) ? null : "";
    if (ours === "" || ours === null || SAME_SENSE.test(key)) return theirs;
    const isMeant = key === "state" || String(ours) === theirs || program.includes(`"${ours}"`);
    if (!isMeant) others.add(key);
    return ours;
  }
  const json = merged(answer.json, reshaped(answer.json));
  const notes = [...others].map((key) => `This ${key} is Gitea's. \`tea-axi gh api\` has GitHub's`);
  return { ...answer, json, warnings: [...answer.warnings ?? [], ...notes] };
}

/** The words of a call that may hold its parameters. */
function queryOf({ argv }: OwnCall, program: string): string {
  return argv.filter((word) => word !== program).join("&");
}

/** Both document "open" as the default of PRs and milestones, but Gitea then sends the closed too. */
function hasUnaskedClosed(call: OwnCall, program: string, json: Json): boolean {
  return !/\bstate=/.test(queryOf(call, program)) && isList(json) &&
    json.some((one) => isRecord(one) && one.state === "closed");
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
  return isRead && !readsFile && !flags.has("input") && !FILES.test(path) &&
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

/** GitHub's name for the account of Actions, as a string of a jq program. */
const ACTIONS = /"(app\/)?github-actions\b/;

/** Whether a call of `api` shows in another way than by an absent key that it expects GitHub. */
function expectsGitHub(call: OwnCall, program: string, answer: Document): boolean {
  const [query, { json, hasStrayKeys }] = [queryOf(call, program), answer];
  const hasClosedPulls = pathOf(call).endsWith("/pulls") && hasUnaskedClosed(call, program, json);
  // Gitea caps a page, and sends some lists whole. Those of Actions stand beside their length.
  const size = Number(/\bper_page=(\d+)/.exec(query)?.[1]);
  const isWrapped = isRecord(json) && pathOf(call).includes("/actions/") && "total_count" in json;
  const rows = isWrapped ? Object.values(json).find(isList) : json;
  const isMissized = isList(rows) && !call.typed.flags.has("paginate") &&
    (rows.length > size || size > PAGE_SIZE && rows.length === PAGE_SIZE);
  // Gitea passes over a label that does not exist, and knows no branch of a PR's run.
  const params = new URLSearchParams(query.replace("?", "&"));
  const lacks = (name: string) => (row: Json): boolean =>
    !((row as Wire).labels as Wire[] | null)?.some((one) => sameName(String(one.name), name));
  const isMisfiltered = RUNS.test(pathOf(call))
    ? params.has("branch")
    : pathOf(call).endsWith("/issues") && isList(json) &&
      splitNames(params.getAll("labels")).some((name) => json.some(lacks(name)));
  // Gitea has branches in the order of their last commits, and GitHub by name.
  const isMisordered = pathOf(call).endsWith("/branches") && isList(json) && json.length > 1 &&
    !/\b(length|sort|sort_by|any)\b/.test(program);
  return hasStrayKeys || isMisordered || hasClosedPulls || isMissized || isMisfiltered ||
    /[?&]sort=(updated|comments|popularity)\b/.test(query) ||
    ACTIONS.test(program) || program.includes('has("pull_request"');
}

/** The result of a search, or of a read with a jq program: `ours`, or else GitHub's form. */
export async function inPlaceOfAnswer(
  call: OwnCall,
  answer: Answer,
  ours: Result,
): Promise<Result> {
  const { flags } = call.typed;
  const [program = ""] = flags.get("jq")?.values ?? [];
  if (call.argv[0] !== "api") {
    // GitHub finds a PR by its commit too.
    const seeksCommit = call.argv[0] === "pr" &&
      /(^|\s)[\da-f]{7,64}(\s|$)/.test(flags.get("search")?.values.join(" ") ?? "");
    const seeksActions = ACTIONS.test(program) && /--json[ =]\w/.test(call.argv.join(" "));
    return (seeksCommit || seeksActions) && await servedBy(call, Infinity) || ours;
  }
  if (!program || !("json" in answer)) return ours;
  const { absent, note } = absentKeys(program, answer.json);
  // Without another sign, GitHub's form is of use only if it has a key that this reply lacks.
  const mayLack = absent.length - (expectsGitHub(call, program, answer) ? 0 : 1);
  const served = mayLack >= 0 && await servedBy(call, mayLack);
  if (served) return served;
  const notes = [note, differenceNote(call, program, ours.stdout, answer.json)].filter((one) =>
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
  // Only GitHub has accounts named `app/a` or `a[bot]`. Only gh takes several places in one
  // `--match`, and the key `hosts`.
  const hasGhsValue = code === "VALIDATION_ERROR" &&
    /(author[ :=]|-A )(app\/|\S+\[bot\])|--match[ =]\w+,|--json[ =]hosts/.test(call.argv.join(" "));
  if (mayBeGhs || hasGhsValue || asksForAll || help[0]?.kind === "retype") {
    return await servedBy(call, Infinity);
  }
  // The server has answered, and the path or the program found nothing to work on.
  const lacksValue = isApiRead && !failure && (code === "NOT_FOUND" || code === "UNKNOWN");
  return lacksValue ? await servedBy(call, 0) : undefined;
}
