import {
  choice,
  fold,
  invalid,
  names,
  sameName,
  setting,
  splitNames,
  toggle,
  type Values,
  word,
} from "../../core/mod.ts";
import { type Repository, visibilityOf } from "../../gitea/repo.ts";

export const repoFilterFlags = {
  visibility: choice("Only these", ["public", "private", "internal"]),
  archived: setting("Only archived ones; =false for the others"),
  noArchived: toggle("Leave out archived ones", { hidden: true }),
  fork: toggle("Only forks"),
  source: toggle("Leave out forks"),
  language: word("Main language"),
  topic: names("With all these topics"),
};

type Test = (repo: Repository) => boolean;

/** One test for each filter that was given. */
export function repoTests(filters: Values<typeof repoFilterFlags>): Test[] {
  const { visibility, archived, noArchived, fork, source, language, topic } = filters;
  if (fork && source) throw invalid("Give --fork or --source, not both");
  if (archived && noArchived) throw invalid("Give --archived or --no-archived, not both");
  const tests: (Test | false)[] = [
    visibility !== undefined && ((repo) => visibilityOf(repo) === visibility),
    archived !== undefined && ((repo) => repo.archived === archived),
    noArchived && ((repo) => !repo.archived),
    (fork || source) && ((repo) => repo.fork === fork),
    language !== undefined && ((repo) => sameName(repo.language, language)),
    ...splitNames(topic).map((name): Test => (repo) => repo.topics?.includes(fold(name)) ?? false),
  ];
  return tests.filter((test) => test !== false);
}

export function passing(tests: readonly Test[]): Test | undefined {
  return tests.length ? (repo) => tests.every((test) => test(repo)) : undefined;
}

export const REPO_COLUMNS = ["full_name", "description", "visibility", "updated"] as const;
