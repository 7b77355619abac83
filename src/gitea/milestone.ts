import {
  at,
  checkedByJudge,
  findByName,
  hint,
  invalid,
  note,
  quoted,
  type Repo,
  unknownName,
  type Write,
} from "../core/mod.ts";

export interface Milestone {
  id: number;
  title: string;
  description: string;
  state: "open" | "closed";
  open_issues: number;
  closed_issues: number;
  due_on: string | null;
  created_at: string;
  updated_at: string | null;
  closed_at: string | null;
}

export function allMilestones(repo: Repo): Promise<Milestone[]> {
  return repo.whole(at`milestones?state=all`);
}

/** The milestones of that title, which Gitea lets several share, or else the one of that id. */
export async function milestonesNamed(repo: Repo, title: string): Promise<Milestone[]> {
  const all = await allMilestones(repo);
  const first = findByName(title, all, (milestone) => milestone.title);
  const found = all.filter((milestone) =>
    first ? milestone.title === first.title : String(milestone.id) === title
  );
  if (found.length) return found;
  throw unknownName("milestone", title, all.map((milestone) => milestone.title));
}

/** The milestone of that title. Of several that share it, the one in the state `prefer`. */
export async function pickMilestone(
  repo: Repo,
  title: string,
  prefer: Milestone["state"] | "neither" = "open",
): Promise<Milestone> {
  const named = await milestonesNamed(repo, title);
  const preferred = named.filter(({ state }) => state === prefer);
  const [found, other] = preferred.length ? preferred : named;
  if (!other) return found;
  const ids = named.map(({ id, state }) => `${id} (${state})`).join(", ");
  throw invalid(
    `${named.length} milestones are called ${quoted(found.title)}`,
    note(`Give its id in place of the title: ${ids}`),
  );
}

export const MILESTONE_CHECK = hint(["milestone", "list", "--state", "all"], "to check");

type MilestoneBody = Partial<Pick<Milestone, "title" | "description" | "state" | "due_on">>;

/** Gitea 1.25 removes the due date where `due_on` is left out. */
export function editMilestone(
  repo: Repo,
  milestone: Milestone,
  body: MilestoneBody,
  verb = "edit",
): Write<Milestone> {
  const what = `${verb} the milestone ${milestone.title}`;
  return repo.write("PATCH", at`milestones/${milestone.id}`, body, {
    what,
    check: MILESTONE_CHECK,
    expects: checkedByJudge,
  });
}
