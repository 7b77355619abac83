import {
  AxiError,
  charCount,
  invalid,
  names,
  note,
  type Repo,
  single,
  word,
} from "../../core/mod.ts";
import type { Metadata } from "../../gitea/item.ts";
import { checkScopes, type Label, pickLabels } from "../../gitea/label.ts";
import { type Milestone, pickMilestone } from "../../gitea/milestone.ts";
import { pickAssignees } from "../../gitea/user.ts";

/** What a new issue or PR is filed under. */
export interface Filing {
  labels: Label[];
  assignees: string[];
  milestone: Milestone | undefined;
}

export const NEEDS_WRITE_ACCESS = note("Labels, assignees and milestones need write access");

const WIDEST_TITLE = 255;

/** `--title`. Gitea 1.25 cuts a long one without saying so, and counts most beyond Latin-1 twice. */
export const titleFlag = single(
  "Title",
  { type: "string" },
  { short: "t", label: "text" },
  (value, { name }) => {
    const title = value.trim();
    const wide = title.match(/[^\p{Cc} -\xff\u3000\p{M}\p{Cf}]/gu)?.length ?? 0;
    if (charCount(title) + wide <= WIDEST_TITLE) return title;
    const twice = wide ? `, where ${wide} of its own count twice` : "";
    throw invalid(
      `${name} has ${charCount(title)} characters, and Gitea keeps ${WIDEST_TITLE}${twice}`,
      note("Move the rest to --body"),
    );
  },
);

export const filingFlags = {
  label: names("Labels"),
  assignee: names("Assignees, or @me", { short: "a", label: "login" }),
  milestone: word("Milestone", { short: "m", label: "title" }),
};

/** Looks up every name, side by side. An unknown one is an error. */
export async function pickFiling(
  repo: Repo,
  given: { label: readonly string[]; assignee: readonly string[]; milestone: string | undefined },
): Promise<Filing> {
  if (given.label.length || given.assignee.length) repo.api.expectList();
  const [labels, assignees, milestone] = await Promise.all([
    pickLabels(repo, given.label),
    pickAssignees(repo, given.assignee),
    given.milestone === undefined ? undefined : pickMilestone(repo, given.milestone),
  ]);
  checkScopes(labels);
  return { labels, assignees, milestone };
}

/** The part of a request that files a new issue or PR. */
export function filingBody({ labels, assignees, milestone }: Filing): {
  labels?: number[];
  assignees?: string[];
  milestone?: number;
} {
  return {
    labels: labels.length ? labels.map(({ id }) => id) : undefined,
    assignees: assignees.length ? assignees : undefined,
    milestone: milestone?.id,
  };
}

/** Gitea answers 201 and drops all three for a user without write access. `done` is what it did do. */
export function checkFiling(wanted: Filing, got: Metadata, done: string): void {
  const dropped = [
    ...wanted.labels.filter(({ id }) => !got.labels?.some((label) => label.id === id))
      .map(({ name }) => `label ${name}`),
    ...wanted.assignees.filter((name) => !got.assignees?.some(({ login }) => login === name))
      .map((name) => `assignee ${name}`),
    ...wanted.milestone && wanted.milestone.id !== got.milestone?.id
      ? [`milestone ${wanted.milestone.title}`]
      : [],
  ];
  if (!dropped.length) return;
  throw new AxiError("FORBIDDEN", `${done}, but Gitea dropped: ${dropped.join(", ")}`, [
    NEEDS_WRITE_ACCESS,
  ]);
}
