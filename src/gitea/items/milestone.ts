import {
  at,
  created,
  differences,
  findByName,
  firstOf,
  hint,
  invalid,
  note,
  quoted,
  type Repo,
  type RequestWrite,
  sameName,
  unknownName,
  updated,
  type Write,
} from "../../core/mod.ts";
import { removal } from "../removal.ts";
import { dayOf } from "./due.ts";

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

/** A milestone that has this title. Of several, an open one. */
export async function findMilestone(repo: Repo, title: string): Promise<Milestone | undefined> {
  const { open = [], closed = [] } = Object.groupBy(await allMilestones(repo), (one) => one.state);
  return findByName(title, [...open, ...closed], (one) => one.title);
}

/**
 * The milestones of that title, which Gitea lets several share, or else the one of that id. A title
 * that none has exactly stands for all its letter cases.
 */
export async function milestonesNamed(
  repo: Repo,
  title: string,
  isSame: (a: string, b: string) => boolean = Object.is,
): Promise<Milestone[]> {
  const all = await allMilestones(repo);
  const first = findByName(title, all, (milestone) => milestone.title);
  const fits = first?.title === title ? isSame : sameName;
  const found = all.filter((milestone) =>
    first ? fits(milestone.title, first.title) : String(milestone.id) === title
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

const CHECK = hint(["milestone", "list", "--state", "all"], "to check");

type MilestoneBody = Partial<Pick<Milestone, "title" | "description" | "state" | "due_on">>;

/** Makes a milestone. The server's zone may put its due date on another day, so that is not checked. */
export function createMilestone(repo: Repo, body: MilestoneBody): RequestWrite<Milestone> {
  return repo.write("POST", at`milestones`, body, {
    what: `create the milestone ${body.title}`,
    check: CHECK,
    expects: created({ ...body, due_on: undefined }),
    standIn: { ...body, id: 0 },
    twins: {
      earlier: async (made) =>
        firstOf(await allMilestones(repo), made, ({ title }) => sameName(title, made.title)),
      undo: (made) => deleteMilestone(repo, made),
    },
  });
}

/** Gitea 1.25 removes the due date where `due_on` is left out. The id 0 is a dry run's stand-in. */
export function editMilestone(
  repo: Repo,
  { id, title }: Milestone,
  body: MilestoneBody,
  verb = "edit",
): Write<Milestone> {
  const byDay = <T extends MilestoneBody>(one: T): T => ({
    ...one,
    due_on: dayOf(one.due_on) ?? null,
  });
  return repo.write("PATCH", at`milestones/${id || "NEW"}`, body, {
    what: `${verb} the milestone ${title}`,
    check: CHECK,
    expects: updated((after) => differences(byDay(after), byDay(body))),
  });
}

export function deleteMilestone(repo: Repo, { id, title }: Milestone): Write {
  return removal(repo, at`milestones/${id}`, `delete the milestone ${title}`, CHECK);
}
