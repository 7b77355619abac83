import {
  AxiError,
  type Context,
  each,
  hasStatus,
  hint,
  type Outcome,
  plan,
  row,
  slot,
} from "../../../core/mod.ts";
import { counting } from "../../../gitea/comment.ts";
import { blockers } from "../../../gitea/dependency.ts";
import { editIssue, getIssue, type Issue } from "../../../gitea/issue.ts";
import { reference } from "../../../gitea/timeline.ts";
import { commentBeside } from "../../comments/commenting.ts";
import { issueFields } from "../../issues/fields.ts";

const ATTEMPTS = 6;

interface Change {
  numbers: readonly number[];
  state: Issue["state"];
  comment: string | undefined;
  warnings?: readonly string[];
}

/** Closes or reopens. A parent that is closed along with its sub-issues waits for them. */
export function changeState(
  { repo, pause }: Context,
  { numbers, state, comment, warnings }: Change,
): Outcome {
  const verb = state === "open" ? "reopen" : "close";

  async function blockedBy(number: number, attempt: number): Promise<Outcome> {
    const open = (await blockers(repo, number)).filter((issue) => issue.state === "open")
      .map((issue) => reference(issue, repo.fullName));
    if (
      attempt < ATTEMPTS && open.every((child) => numbers.some((other) => child === `#${other}`))
    ) {
      await pause(100 * attempt);
      return await change(number, attempt + 1);
    }
    throw new AxiError(
      "CONFLICT",
      `#${number} cannot close while it is blocked by ${open.join(", ")}`,
      [hint(["issue", "subissue", "list", number], "to see them")],
    );
  }

  async function change(number: number, attempt = 1): Promise<Outcome> {
    const before = await getIssue(
      repo,
      number,
      verb,
      ...comment ? ["--comment", slot("text")] : [],
    );
    const isNeeded = before.state !== state;
    return plan(
      [
        isNeeded ? editIssue(repo, number, { state }, `${verb} #${number}`) : undefined,
        await commentBeside(repo, { noun: "issue", number }, comment, isNeeded),
      ],
      ([after, posted]) => {
        if (after && after.state !== state) {
          throw new AxiError("UNKNOWN", `Gitea left #${number} ${after.state}`);
        }
        return {
          block: "issue",
          data: row(issueFields, counting(after ?? before, posted), ["number", "state"], {
            also: { message: isNeeded ? undefined : `Already ${state}` },
          }),
          warnings,
        };
      },
      (error) => hasStatus(error, 412) ? blockedBy(number, attempt) : Promise.reject(error),
    );
  }

  return each("issues", numbers, change);
}
