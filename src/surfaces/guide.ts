// What a newcomer must know. The top help and the skill both teach it, from here.

/** Command lines, each with its job where that is not plain. A test holds each to the parser. */
export const JOBS: readonly (readonly [line: string, job?: string])[] = [
  ["status", "my issues and PRs, and reviews asked of me"],
  [`issue list --state all --search "login fails" --label bug --no-assignee`],
  ["issue list --sort comments --author bob --milestone v2 --since 7d"],
  ["issue view 7 9 --comments", "with linked PRs; or --last 3, --timeline"],
  [`issue view --search "login fails"`, "without a number; pr view too"],
  ["issue download 7 -O -", "print its attachment"],
  [`issue create -t Title -b Text --label bug --assignee @me --milestone v2`],
  [`issue edit 7 9 --add-label bug --add-assignee @me --state closed --comment Text`],
  [`issue edit 7 --check "write docs"`, "tick a task; or --append-body"],
  ["issue close 9 --duplicate-of 7"],
  ["pr list --state merged --fields checks,mergeable,changes,head"],
  ["pr view 42 --reviews", "with CI, blockers or release; --files, --commits"],
  ["pr view 42 --unresolved", "what reviewers want, and the replies since"],
  [`pr diff 42 --grep "drop|delete"`, "or --file a.ts, --stat; a long one is paged"],
  ["pr checks 42 --log-failed", "why CI fails"],
  ["run view --branch main --log-failed", "the same, and since which push"],
  ["pr create --head fix -t Title --reviewer bob --draft", "then pr ready 42"],
  ["pr review 42 --request-changes -b Text", "or --approve; --inline a.ts:9:Text"],
  ["pr wait 42 --for review"],
  ["pr merge 42 --squash --delete-branch --watch", "once CI passes"],
  ["repo file src/a.ts --ref v1"],
  ["commit create -b fix -m Text --replace src/a.ts --old x --new y --pr", "with no clone"],
  ["commit compare v1...main", "the commits since a tag"],
  ["release view", "the latest, with its assets"],
  ["release create v2 app.zip --generate-notes"],
];

/** What holds for every command. Backticks mark code in the skill, and the help drops them. */
export const NOTES: readonly string[] = [
  "The repository is the checkout's, or `-r owner/name`. Without a number, `pr` takes this branch's.",
  "Lists are newest first, with a count; `--limit 0` only counts. `--fields a,b` adds columns, `--only a,b` picks them.",
  "`--json` is typed data, `-q` a jq program on it, `--full` uncut. `--dry-run` shows a write unsent.",
  "Exit 0 means that it is so on the server: no need to check. On an error, run its `fix:` line.",
  "A wrong label, milestone or user is refused with the near ones, so try it without looking it up.",
];

/** Each noun with its verbs. Nouns that have the same verbs, or none, share a line. */
export function nounLines(nouns: readonly { name: string; verbs: string }[]): string[] {
  return [...Map.groupBy(nouns, ({ verbs }) => verbs)].map(([verbs, some]) =>
    some.map(({ name }) => name).join(", ") + (verbs && `: ${verbs}`)
  );
}

/** The jobs as shell lines that start with `lead`. */
export function jobLines(lead = ""): string[] {
  return JOBS.map(([line, job]) => `${lead}${line}${job ? ` # ${job}` : ""}`);
}
