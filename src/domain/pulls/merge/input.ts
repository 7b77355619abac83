import {
  AxiError,
  body,
  choice,
  fold,
  invalid,
  note,
  type Param,
  quoted,
  setting,
  single,
  text,
  toggle,
  type Values,
} from "../../../core/mod.ts";
import { MERGE_SETTINGS, MERGE_STYLES, type Repository } from "../../../gitea/repo.ts";

export type Method = keyof typeof MERGE_SETTINGS;

/** A branch's name would fit whatever the head is by now, so only a sha or HEAD will do. */
const headParam: Param<string | undefined> = {
  ...single("Only at this head", { type: "string" }, { label: "sha" }, (value, { name }) => {
    if (value.trim() === "HEAD") return "HEAD";
    if (/^[\da-f]{4,64}$/.test(fold(value))) return fold(value);
    throw invalid(
      `${name} must be a commit's sha, or 4 or more of its digits, not ${quoted(value)}`,
    );
  }),
  ref: "commit",
};

export const mergeFlags = {
  method: choice("By default the repository's", MERGE_STYLES, { aliases: ["style"] }),
  merge: toggle("--method merge", { short: "m" }),
  squash: toggle("--method squash", { short: "s" }),
  rebase: toggle("--method rebase"),
  rebaseMerge: toggle("--method rebase-merge", { hidden: true }),
  fastForwardOnly: toggle("--method fast-forward-only", { hidden: true, aliases: ["ff-only"] }),
  subject: text("Commit subject", { short: "t", aliases: ["title"] }),
  body: body("Commit body"),
  deleteBranch: setting("Delete the branch on the server", { short: "d" }),
  matchHeadCommit: headParam,
  watch: toggle("Wait for all checks to pass first"),
  ignoreChecks: toggle("Merge past a failed check"),
  auto: toggle("Let the server merge once it can"),
  disableAuto: toggle("Cancel --auto"),
  admin: toggle("Override the protection rule"),
};

export type MergeInput = Values<typeof mergeFlags>;

/** The method that was asked for, if any. It refuses flags that do not go together. */
export function askedMethod(input: MergeInput): Method | undefined {
  const { merge, squash, rebase, rebaseMerge, fastForwardOnly, method, disableAuto, ...rest } =
    input;
  const switches = [merge, squash, rebase, rebaseMerge, fastForwardOnly];
  const [shorthand, second] = MERGE_STYLES.filter((_, index) => switches[index]);
  if (second) throw invalid("Choose only one merge method: --merge, --squash, or --rebase");
  if (method && shorthand && method !== shorthand) {
    throw invalid("Choose either --method or a matching merge method shorthand, not both");
  }
  if (input.auto && (input.watch || input.admin)) {
    throw invalid(`Give --auto or --${input.watch ? "watch" : "admin"}, not both`);
  }
  if (disableAuto && (method || shorthand || Object.values(rest).some(Boolean))) {
    throw invalid("--disable-auto merges nothing, so it takes no other flag");
  }
  return method ?? shorthand;
}

/** Refuses the flags that can only be about one PR. */
export function checkFitsSeveral({ subject, body, matchHeadCommit, auto }: MergeInput): void {
  const flags = { subject, body, "match-head-commit": matchHeadCommit, auto };
  const flag = Object.entries(flags).find(([, value]) => value)?.[0];
  if (flag) throw invalid(`--${flag} is for one PR at a time`);
}

/** The methods that a repository allows, its default first. */
export function allowedMethods(repository: Repository): Method[] {
  const isDefault = (name: Method): number => Number(name === repository.default_merge_style);
  return MERGE_STYLES.filter((name) => repository[MERGE_SETTINGS[name]])
    .sort((a, b) => isDefault(b) - isDefault(a));
}

/** The method to send. Gitea would schedule one that is turned off, and then never merge. */
export function methodFor(input: MergeInput, repository: Repository): Method {
  const allowed = allowedMethods(repository);
  const method = askedMethod(input) ?? allowed[0] ?? "merge";
  if (!allowed.includes(method)) {
    throw new AxiError("CONFLICT", `${repository.full_name} does not allow the method ${method}`, [
      note(`Allowed: ${allowed.join(", ") || "none"}`),
    ]);
  }
  if ((input.subject || input.body) && ["rebase", "fast-forward-only"].includes(method)) {
    throw invalid(
      `The method ${method} makes no commit of its own, so it takes no --subject or --body`,
    );
  }
  return method;
}
