import {
  type Answer,
  type Data,
  type Entity,
  type Row,
  toggle,
  Unseen,
} from "../../../../core/mod.ts";
import type { FaceCall, Habit } from "../../adapt.ts";
import { cellsOf, type Derived, type GhRow, squeezed, table } from "../../print.ts";
import { PULL_COLUMNS } from "./view.ts";

export const issueLines: NonNullable<Habit["print"]> = table("number state title labels updatedAt");

/** The sections of `issue status` and `pr status`: key, heading, and the line for none. */
function status(noun: string, sections: string[][], lines: NonNullable<Habit["print"]>): Habit {
  return {
    async print(answer, call): Promise<string> {
      const parts = await Promise.all(sections.map(async ([key, heading, none]) => {
        const part = ((answer as Entity).data as Data)[key];
        if (part instanceof Unseen) throw part.refusal;
        const rows = [part].flat() as Row[];
        const text = await lines({ block: key, rows, total: rows.length }, call) as string;
        return `${heading}\n${(text || `${none}\n`).replace(/^(?=.)/gm, "  ")}\n`;
      }));
      return `\nRelevant ${noun} in ${call.context.repo.fullName}\n\n${parts.join("")}`;
    },
  };
}

const REVIEW_MARKS: Readonly<Record<string, string>> = {
  APPROVED: "✓ Approved",
  CHANGES_REQUESTED: "+ Changes requested",
  REVIEW_REQUIRED: "- Review required",
  UNKNOWN: "! Review status unknown",
};

const CONFLICT_MARKS: Readonly<Record<string, string>> = {
  MERGEABLE: "✓ No merge conflicts",
  CONFLICTING: "× Merge conflicts",
  UNKNOWN: "! Merge conflict status unknown",
};

function pullDetail(pull: GhRow): string {
  const states = (pull.statusCheckRollup as GhRow[]).map((one) =>
    String(one.state ?? one.conclusion)
  );
  const failing = states.filter((state) => /FAILURE|ERROR|CANCELLED/.test(state)).length;
  const isPending = states.some((state) => /^$|PENDING/.test(state));
  const unfailed = isPending ? "- Checks pending" : "✓ Checks passing";
  const checks = failing ? `× ${failing}/${states.length} checks failing` : unfailed;
  const marks = [REVIEW_MARKS[String(pull.reviewDecision)], CONFLICT_MARKS[String(pull.mergeable)]];
  return [states.length && checks, ...marks].filter(Boolean).join(" ");
}

async function pullSummaries(answer: Answer, call: FaceCall): Promise<string> {
  const keys = `reviewDecision statusCheckRollup${call.input.conflictStatus ? " mergeable" : ""}`;
  const derived: Derived = { ...PULL_COLUMNS, detail: [keys, pullDetail] };
  return (await cellsOf(answer, call, "number title head detail", derived))
    .map((pr) =>
      `#${pr.number}  ${squeezed(pr.title)} [${pr.head}]\n${pr.detail && `${pr.detail}\n`}`
    ).join("");
}

export const issueStatus: Habit = status("issues", [
  ["assigned", "Issues assigned to you", "There are no issues assigned to you"],
  ["mentioned", "Issues mentioning you", "There are no issues mentioning you"],
  ["created_by", "Issues opened by you", "There are no issues opened by you"],
], issueLines);

export const pullStatus: Habit = {
  flags: { conflictStatus: toggle("", { short: "c" }) },
  ...status("pull requests", [
    [
      "current_branch",
      "Current branch",
      "There is no pull request associated with the current branch",
    ],
    ["created_by", "Created by you", "You have no open pull requests"],
    ["needs_review", "Requesting a code review from you", "You have no pull requests to review"],
  ], pullSummaries),
};
