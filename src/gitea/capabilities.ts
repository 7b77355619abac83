import {
  type Api,
  AxiError,
  hasStatus,
  type Hint,
  quoted,
  releaseName,
  type RequestOptions,
  type ServerKind,
  serverName,
  type ServerVersion,
} from "../core/mod.ts";

/** Something that only some servers do, with the first release of each kind that does it. */
export interface CapabilityEntry extends Partial<Record<ServerKind, number>> {
  /** Follows "cannot" in a message. */
  to: string;
  /** Taken as so on a server whose version cannot be read, because that is the safe side. */
  assumed?: true;
}

/** The oldest and the newest release that the table describes. Others count as the nearest one. */
const KNOWN_RELEASES: Readonly<Record<ServerKind, { oldest: number; newest: number }>> = {
  gitea: { oldest: 25, newest: 28 },
  forgejo: { oldest: 15, newest: 17 },
};

/** What each server can do. Gitea 1.26 is 26. A kind that is left out never does it. */
export const CAPABILITIES = {
  // Issues and comments
  versionedBody: { to: "refuse an edit of a body that has changed meanwhile", gitea: 26 },
  assigneeRoutes: { to: "add or remove a single assignee", gitea: 27 },
  lockIssue: { to: "lock or unlock a conversation", gitea: 25 },
  sortedIssues: { to: "sort a list of issues", forgejo: 15 },
  quotedPhrases: { to: "take a quoted phrase in a search", forgejo: 15 },
  forgejoFolder: { to: "read templates and workflows from .forgejo", forgejo: 15 },
  projects: { to: "read or change projects", gitea: 28 },

  // Pull requests
  defaultTargetBranch: { to: "have a default base branch for PRs", gitea: 26 },
  defaultUpdateStyle: { to: "have a default style for updating a branch", gitea: 27 },
  reviewersOnCreate: { to: "request reviews while it opens a PR", gitea: 25 },
  pullsByHead: { to: "filter PRs by their head branch", forgejo: 15 },
  snakeCaseMergeKeys: { to: "take the keys of a merge in snake case", gitea: 26 },
  warningFails: { to: "count a warning as a failed check", gitea: 26, forgejo: 15, assumed: true },
  scopedWorkflows: { to: "require an owner's workflows for a merge", gitea: 27 },
  codeOwnerReviews: { to: "block a merge until the code owners have reviewed", gitea: 28 },
  compareDiff: { to: "give the diff between two commits", gitea: 27 },
  patchWithoutSha: { to: "apply a patch that names no sha", gitea: 25 },

  // Reviews
  resolveThreads: { to: "resolve or unresolve a review thread", gitea: 26 },
  commentReplies: { to: "reply to a review comment by its id", gitea: 27 },
  reviewReplies: { to: "add a comment to a submitted review", forgejo: 15 },
  blamedPositions: { to: "number a review comment's line in the blamed commit", forgejo: 15 },

  // Actions
  runJobs: { to: "list a run's jobs", gitea: 25, forgejo: 16 },
  jobLogs: { to: "give a job's log", gitea: 25, forgejo: 16 },
  jobById: { to: "find a job without its run", gitea: 25 },
  artifacts: { to: "give a run's artifacts", gitea: 25, forgejo: 16 },
  deleteRun: { to: "delete a run", gitea: 25, forgejo: 16 },
  rerun: { to: "rerun a run", gitea: 26 },
  cancelRun: { to: "cancel a run", gitea: 28, forgejo: 16 },
  approveRun: { to: "approve a run", gitea: 28 },
  runAttempts: { to: "give an earlier attempt of a run", gitea: 27 },
  runsOfWorkflow: { to: "filter runs by workflow", gitea: 27, forgejo: 15 },
  dispatchedRun: { to: "name the run that a dispatch starts", gitea: 26, forgejo: 15 },
  emptyInputs: { to: "take an empty input in place of its default", gitea: 25 },
  workflowList: { to: "list workflows", gitea: 25 },
  switchWorkflow: { to: "enable or disable a workflow", gitea: 25 },
  settingDescriptions: { to: "keep a description of a secret or a variable", gitea: 25 },

  // Repositories and accounts
  mergeUpstream: { to: "merge a parent's branch into its fork", gitea: 25 },
  rulePriority: { to: "put a protection rule before others", gitea: 25 },
  commitDates: { to: "filter commits by date", gitea: 25 },
  tagMessage: { to: "give the tag of a new release a message", gitea: 25 },
  progressHooks: { to: "post the events status, workflow_run and workflow_job", gitea: 25 },
  runResultHooks: { to: "post the events action_run_*", forgejo: 15 },
  tokenInfo: { to: "tell a token's scopes", gitea: 27 },
} as const satisfies Record<string, CapabilityEntry>;

export type Capability = keyof typeof CAPABILITIES;

/** Undefined where the answer depends on a version that cannot be read. */
export function supports(
  { kind, release }: ServerVersion,
  capability: Capability,
): boolean | undefined {
  const since = (CAPABILITIES[capability] as CapabilityEntry)[kind];
  const { oldest } = KNOWN_RELEASES[kind];
  if (since === undefined || since <= oldest) return since !== undefined;
  return release === undefined ? undefined : release >= since;
}

/**
 * Chooses between a server's own way and a workaround. It costs one request in a call, so ask only
 * where no reply shows the answer, and beside other reads. A server whose version cannot be read
 * gets the workaround, and the answer says so.
 */
export async function can(api: Api, capability: Capability): Promise<boolean> {
  const server = await api.version();
  const known = supports(server, capability);
  if (known !== undefined) return known;
  const oldest = releaseName(server.kind, KNOWN_RELEASES[server.kind].oldest);
  api.warn(`The server's version ${quoted(server.text)} is unknown, so it is treated as ${oldest}`);
  return "assumed" in CAPABILITIES[capability];
}

/** `Gitea 1.25.5 cannot rerun a run: that needs Gitea 1.26`. */
export function describeLack(server: ServerVersion, capability: Capability): string {
  const entry: CapabilityEntry = CAPABILITIES[capability];
  const lack = `${serverName(server)} cannot ${entry.to}`;
  const since = entry[server.kind];
  if (since === undefined) return `${lack} through its API`;
  if (supports(server, capability)) {
    return `${lack}, although ${releaseName(server.kind, since)} can`;
  }
  return `${lack}: that needs ${releaseName(server.kind, since)}`;
}

/**
 * For `lacking` in a request's options. The request is simply sent, which costs no look at the
 * version, and a server without the route is then named, with the release that has it.
 */
export function needs(capability: Capability): RequestOptions["lacking"] {
  return (server) => ({
    isKnown: supports(server, capability) === false,
    message: describeLack(server, capability),
  });
}

/** Whether a request failed because the server has no such route. */
export function isLacking(thrown: unknown): thrown is AxiError {
  return hasStatus(thrown, 404, 405) && thrown.code === "NOT_SUPPORTED" && !thrown.failure?.isOff;
}

/** Reads a part that an answer can do without. A server that lacks it gives undefined, and a warning. */
export async function ifSupported<T>(api: Api, read: Promise<T>): Promise<T | undefined> {
  try {
    return await read;
  } catch (thrown) {
    if (!isLacking(thrown)) throw thrown;
    api.warn(thrown.message);
    return undefined;
  }
}

/** Throws `NOT_SUPPORTED` where the server is known to lack it, for what it would silently drop. */
export async function demand(api: Api, capability: Capability, ...help: Hint[]): Promise<void> {
  const server = await api.version();
  if (supports(server, capability) === false) {
    throw new AxiError("NOT_SUPPORTED", describeLack(server, capability), help);
  }
}
