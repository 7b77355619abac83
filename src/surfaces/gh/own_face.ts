import {
  type Answer,
  type AxiError,
  type Document,
  type Hint,
  isList,
  isRecord,
  type Result,
} from "../../core/mod.ts";
import { ABSENCE, absenceNote } from "./rest/absent_keys.ts";
import { UNKNOWN_ROUTE } from "./rest/route.ts";

// In tea-axi's own face, a read of a value that was written for GitHub is answered by the gh face.

/** A call of tea-axi's own that asked for a value. */
export interface OwnCall {
  argv: readonly string[];
  /** Runs the same line through the gh face, which may then only read. */
  asGh(): Promise<Result>;
}

/** The gh face's result, unless it failed, lacks the keys too, or only passed the request on. */
async function servedBy({ asGh }: OwnCall, lack = ABSENCE): Promise<Result | undefined> {
  const served = await asGh();
  const isInVain = [lack, UNKNOWN_ROUTE].some((text) => served.stderr.includes(text));
  return served.code || isInVain ? undefined : served;
}

/** What replaces an answer of `api` to a jq program that expects GitHub's reply. */
export async function inPlaceOfAnswer(
  call: OwnCall,
  program: string,
  answer: Answer,
): Promise<Result | undefined> {
  if (!("json" in answer)) return undefined;
  const absence = absenceNote(program, answer.json);
  if (!absence && !isWrittenForGitHub(call.argv, program, answer)) return undefined;
  // GitHub's form is of use if it has any of the keys that this reply lacks.
  return await servedBy(call, absence && `${absence}\n`);
}

/** How a read of `api` fails where it expects a key or a route of GitHub's. */
const LACKS_VALUE = /^(The answer has no|The jq program failed: (Cannot|null)|Not found: commits$)/;

/** What replaces an error, where gh's form of the line would not meet it. `help` is for its route. */
export async function inPlaceOfError(
  call: OwnCall,
  { message }: AxiError,
  isRead: boolean,
  help: readonly Hint[],
): Promise<Result | undefined> {
  const isGhsAlone = call.argv[0] === "api"
    ? help[0]?.kind === "retype" || isRead && LACKS_VALUE.test(message)
    : message === "Unknown flag --template";
  return isGhsAlone ? await servedBy(call) : undefined;
}

/** Whether a call of our own `api` shows in another way than by an absent key that it expects GitHub. */
function isWrittenForGitHub(
  argv: readonly string[],
  program: string,
  answer: Document,
): boolean {
  if (argv.some((word) => /[?&]sort=(updated|comments)\b|"github-actions\b/.test(word))) {
    return true;
  }
  const hasStrayKey = answer.warnings?.some((text) => text.includes("no query key"));
  const namesGitHubs = /[.{,]\s*patch\b|"(COMMENTED|CHANGES_REQUESTED|DISMISSED)"/.test(program);
  // Both document "open" as the default, but Gitea then sends the closed PRs too.
  const hasClosedPulls = argv.some((word) => /^\/?repos\/[^/]+\/[^/]+\/pulls(\?|$)/.test(word)) &&
    !argv.some((word) => /\bstate=(?!=)/.test(word) && word !== program) &&
    isList(answer.json) && answer.json.some((one) => isRecord(one) && one.state === "closed");
  return hasStrayKey || namesGitHubs || hasClosedPulls;
}
