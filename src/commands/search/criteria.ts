import {
  type Api,
  fold,
  invalid,
  note,
  quoted,
  type Repo,
  sameName,
  splitNames,
} from "../../core/mod.ts";
import { labelNames } from "../../gitea/item.ts";
import { pickLabels } from "../../gitea/label.ts";
import { pickMilestone } from "../../gitea/milestone.ts";
import { matcher } from "../../gitea/search.ts";
import { allOf, type Test, WITHOUT } from "../../gitea/sifting.ts";
import { getAccount, isMe } from "../../gitea/user.ts";
import { oneOf, type SearchQuery } from "./query.ts";

export type Noun = "issue" | "pr";

/** What the flags and the qualifiers of an issue or PR search ask for. */
export interface Criteria {
  state?: string;
  label: readonly string[];
  /** The values of `label:`, in each of which a comma means "or". */
  anyLabel: readonly string[];
  author?: string;
  assignee?: string;
  mentions?: string;
  reviewRequested?: string;
  milestone?: string;
  owner?: string;
  match?: string;
  draft?: boolean;
  /** What must be empty. */
  no: readonly string[];
}

export const QUALIFIERS = "is state label author assignee mentions milestone no in repo owner"
  .split(" ");

const STATES = { issue: ["open", "closed"], pr: ["open", "closed", "merged"] };

function among(key: string, values: readonly string[], valid: readonly string[]): string[] {
  const bad = values.find((value) => !valid.includes(fold(value)));
  if (bad === undefined) return values.map(fold);
  throw invalid(`${quoted(`${key}:${bad}`)} does not fit here`, note(`Valid: ${valid.join(", ")}`));
}

/** Joins the flags and the query's qualifiers. */
export function criteriaOf(
  noun: Noun,
  flags: Omit<Criteria, "no" | "anyLabel">,
  { of }: SearchQuery,
): Criteria {
  const is = among("is", of("is"), [noun, ...STATES[noun], ...noun === "pr" ? ["draft"] : []]);
  const states = [...is, ...among("state", of("state"), STATES[noun])]
    .filter((value) => STATES[noun].includes(value));
  const isMerged = [flags.state, ...states].includes("merged");
  return {
    // A merged PR is also closed.
    state: oneOf(
      "state",
      ...[flags.state, ...states].filter((one) => !isMerged || one !== "closed"),
    ),
    label: flags.label,
    anyLabel: of("label"),
    author: oneOf("author", flags.author, ...of("author")),
    assignee: oneOf("assignee", flags.assignee, ...of("assignee")),
    mentions: oneOf("mention", flags.mentions, ...of("mentions")),
    reviewRequested: oneOf("reviewer", flags.reviewRequested, ...of("review-requested")),
    milestone: oneOf("milestone", flags.milestone, ...of("milestone")),
    owner: oneOf("owner", flags.owner, ...of("owner")),
    match: oneOf("match", flags.match, ...among("in", of("in"), ["title", "body"])),
    draft: is.includes("draft") || flags.draft,
    no: among("no", of("no"), ["label", "assignee", "milestone"]),
  };
}

/** Gitea takes several labels as "any", and drops those that it does not know. */
async function labelTest(
  values: readonly string[],
  choices: readonly string[],
  repo: Repo | undefined,
): Promise<Test> {
  if (repo) await pickLabels(repo, [...values, ...choices], () => []);
  return (issue) => {
    const has = (name: string): boolean => labelNames(issue).some((own) => sameName(own, name));
    return splitNames(values, has).every(has) &&
      choices.every((choice) => splitNames([choice], has).some(has));
  };
}

async function milestoneTest(title: string, repo: Repo | undefined): Promise<Test> {
  if (repo) await pickMilestone(repo, title);
  return ({ milestone }) => sameName(milestone?.title ?? "", title);
}

async function userTest(api: Api, role: "author" | "assignee", name: string): Promise<Test> {
  const { id } = await getAccount(api, name, role);
  return (issue) =>
    (role === "author" ? [issue.user] : issue.assignees ?? []).some((one) => one.id === id);
}

/** The criteria that Gitea cannot be trusted with, or has no filter for. */
export async function keeper(
  { state, label, anyLabel, author, assignee, milestone, match, draft, no }: Criteria,
  terms: readonly string[],
  api: Api,
  repo: Repo | undefined,
): Promise<Test | undefined> {
  // Across repositories Gitea filters by the caller only.
  const isLocal = (name: string | undefined): name is string => !repo && !!name && !isMe(name);
  const tests = await Promise.all<Test | Promise<Test> | false>([
    state === "merged" && ((issue) => issue.pull_request?.merged === true),
    draft !== undefined && ((issue) => issue.pull_request?.draft === draft),
    label.length + anyLabel.length > 0 && labelTest(label, anyLabel, repo),
    milestone !== undefined && milestoneTest(milestone, repo),
    isLocal(author) && userTest(api, "author", author),
    isLocal(assignee) && userTest(api, "assignee", assignee),
    no.includes("label") && WITHOUT.label,
    no.includes("assignee") && WITHOUT.assignee,
    no.includes("milestone") && WITHOUT.milestone,
    ...terms.map(matcher).map((has): Test | false =>
      match !== undefined && ((issue) => has(match === "title" ? issue.title : issue.body))
    ),
  ]);
  return allOf(tests);
}
