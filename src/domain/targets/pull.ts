import {
  again,
  AxiError,
  type Batch,
  type Context,
  each,
  type HeadReference,
  type Hint,
  hint,
  invalid,
  mayBeLocal,
  parseHead,
  type PullTarget,
  quoted,
  type Repo,
  retarget,
  slot,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { isHead } from "../../git/ref_name.ts";
import {
  getPull,
  headName,
  isFromDefaultBranch,
  isFromFork,
  isFromHead,
  isPushedForReview,
  listPulls,
  type Pull,
  recentPulls,
  stateOf,
} from "../../gitea/pulls/pull.ts";
import { hadCommit, headSha } from "../../gitea/pulls/pull_head.ts";
import { currentBranch, noBranchCause, type ServerBranch } from "./branch.ts";
import { checkedOutPull } from "./checked_out.ts";
import { createHint } from "./create_hint.ts";
import { localCommit, remoteOf } from "./remote.ts";

// The one answer to "which PR is meant?". It never guesses: doubt is an error with the candidates.

/** A branch's last PR is looked for among this many closed ones. */
const CLOSED_READ = 450;

/** How to recognise the PR of a branch. */
interface Search {
  /** What the caller typed, if anything. */
  given: string | number | undefined;
  /** Follows "from" in a message. */
  description: string;
  /** How surely a PR is the one, from 0 for not at all. Only the open PRs that fit best count. */
  fit(pull: Pull): number | Promise<number>;
  /** The branch's name, which another repository's PR may share. */
  branch: string | undefined;
  /** The commit of the checkout, where the search is for its PR. */
  local?: string;
}

async function searchOfHead(context: Context, { label }: HeadReference): Promise<Search> {
  const typed = String(label);
  const head = parseHead(
    mayBeLocal(typed) ? await (await import("./ref.ts")).serverBranch(context, typed) : typed,
  );

  return {
    given: label,
    description: `branch ${quoted(typed)}`,
    fit: (pull) => Number(isFromHead(pull, head)),
    branch: head.branch,
  };
}

/** Undefined where the working folder is no checkout of this call's repository. */
async function searchOfCheckout(
  context: Context,
  given?: Search["given"],
): Promise<Search | undefined> {
  const local = await localCommit(context);
  const isHere = (pull: Pull): boolean => pull.head.sha === local;
  const current = await currentBranch(context);
  if (!current) {
    if (!local) return undefined;
    return {
      given,
      description: `commit ${shortSha(local)}`,
      // HEAD is often at the trunk's last commit, which a PR from the trunk shares.
      fit: (pull) => Number(isHere(pull) && (isFromFork(pull) || !isFromDefaultBranch(pull))),
      branch: undefined,
      local,
    };
  }
  const { checkout, branch, pushedAs, tracked } = current;
  const isFrom = async ({ head }: Pull, places: readonly ServerBranch[]): Promise<boolean> => {
    const remotes = places.filter((one) => one.pushedAs === head.label).map((one) => one.remote);
    return Boolean(await remoteOf(context, remotes, head.repo));
  };
  const elsewhere = [
    ...tracked ? [tracked] : [],
    ...checkout.remotes.map((remote) => ({ ...current, remote, pushedAs: branch })),
  ];
  return {
    given,
    description: `branch ${quoted(branch)}`,
    branch: pushedAs,
    local,
    async fit(pull): Promise<number> {
      if (await isFrom(pull, [current])) return isHere(pull) ? 2 : Number(!current.isOnlyNamesake);
      // A branch often tracks the one that it was cut from, so any other head needs the same commit.
      return Number(
        isHere(pull) && !isFromDefaultBranch(pull) &&
          (isPushedForReview(pull) || await isFrom(pull, elsewhere)),
      );
    },
  };
}

/** Only a PR with the branch's name or the checkout's commit can fit. */
function mayFit({ branch, local }: Search, { head }: Pull): boolean {
  return head.label === branch || head.sha === local;
}

function candidates({ given }: Search, pulls: readonly Pull[]): Hint[] {
  return pulls.slice(0, 5).map((pull) => {
    const about = `${stateOf(pull)}, ${
      headName(pull)
    } into ${pull.base.label}, by ${pull.user.login}`;
    return retarget(given, pull.number, `if you mean #${pull.number} (${about})`);
  });
}

/** The open PRs that fit best, and those of any repository's branch of that name. */
async function openPulls(repo: Repo, search: Search): Promise<[Pull[], Pull[]]> {
  const keep = (pull: Pull): boolean => mayFit(search, pull);
  const { items } = await listPulls(repo, { state: "open" }, { keep });
  const fits = await Promise.all(items.map(search.fit));
  const best = Math.max(1, ...fits);
  return [
    items.filter((_, at) => fits[at] === best),
    items.filter(({ head }) => head.label === search.branch),
  ];
}

/** Settles whether a PR that has ended is what a branch still means, and what may be done to it. */
async function ended(
  context: Context,
  search: Search,
  [last, ...older]: readonly Pull[],
  mayBeClosed: boolean,
): Promise<Pull> {
  // A list's item does not say who merged it, and its head can lag behind the branch.
  const pull = await getPull(context.repo, last.number);
  const writes = ["remote_mutation", "destructive"].includes(context.action);
  const was = `#${pull.number} is ${stateOf(pull)}`;
  const end = await headSha(context.repo, pull);
  if (
    end !== pull.head.sha || search.local && !await hadCommit(context.repo, pull, search.local)
  ) {
    const message = `${was}, but ${pull.head.label} has later commits and no open PR`;
    throw new AxiError(writes ? "CONFLICT" : "NOT_FOUND", message, [
      createHint(headName(pull), pull.base.label, "to open one"),
      ...candidates(search, [pull]),
    ]);
  }
  const doubt = older.length
    ? `Several PRs that have ended are from ${search.description}`
    : search.given === undefined && !mayBeClosed &&
      `${was}, and no open PR is from ${search.description}`;
  if (doubt) {
    context.forbidWrites(
      invalid(`${doubt}, so give a number`, ...candidates(search, [pull, ...older])),
    );
  }
  return pull;
}

async function find(context: Context, search: Search, mayBeClosed: boolean): Promise<Pull> {
  const { repo } = context;
  const [open, namesakes] = await openPulls(repo, search);
  if (open.length === 1) return open[0];
  if (open.length) {
    const message = `Several open PRs are from ${search.description}, so give a number`;
    throw invalid(message, ...candidates(search, open));
  }
  const keep = (pull: Pull): boolean =>
    mayFit(search, pull) && !(search.given === undefined && isFromDefaultBranch(pull));
  const { pulls, isCut } = await recentPulls(repo, "closed", CLOSED_READ, { keep });
  const fits = await Promise.all(pulls.map(search.fit));
  const closed = pulls.filter((_, at) => fits[at]).sort((a, b) => b.number - a.number);
  if (closed.length) return await ended(context, search, closed, mayBeClosed);

  const listing = isCut && search.branch
    ? hint(["pr", "list", "--state", "all", "--head", search.branch], "for old ones")
    : hint(["pr", "list"], "to see the open ones");
  const message = `No ${isCut ? "open or recent " : ""}pull request is from ${search.description}`;
  throw new AxiError(
    "NOT_FOUND",
    message,
    namesakes.length ? candidates(search, namesakes) : [listing],
  );
}

/**
 * The PR that a target names. A branch means its open PR, or else its last if nothing was committed
 * since. Without a target, a call may write to an open PR only, unless it `mayBeClosed`.
 */
export async function resolvePull(
  context: Context,
  target: PullTarget,
  { mayBeClosed = false } = {},
): Promise<Pull> {
  if (target && "number" in target) return await getPull(context.repo, target.number);
  if (target && !isHead(String(target.label))) {
    return await find(context, await searchOfHead(context, target), mayBeClosed);
  }
  const search = await searchOfCheckout(context, target?.label);
  if (!search) {
    const cause = await noBranchCause(context);
    throw target
      ? invalid(`HEAD names no branch: ${cause}`)
      : invalid(`Missing PR number: ${cause}`, again([slot("number")]));
  }
  const recorded = await checkedOutPull(context);
  if (!recorded) return await find(context, search, mayBeClosed);
  return recorded.state === "open"
    ? recorded
    : await ended(context, search, [recorded], mayBeClosed);
}

/** The PR's number, without a request where it was typed. */
export async function pullNumber(context: Context, target: PullTarget): Promise<number> {
  return (target && "number" in target ? target : await resolvePull(context, target)).number;
}

/** Does `run` for every target, or with none for the PR of the checkout. */
export function eachPull<O>(
  targets: readonly NonNullable<PullTarget>[],
  run: (target: PullTarget) => Promise<O>,
): Batch<O> | Promise<O> {
  return targets.length ? each("pull_requests", targets, run) : run(undefined);
}

/** The open PRs of the checkout, newest first. */
export async function currentPulls(context: Context): Promise<Pull[]> {
  const search = await searchOfCheckout(context);
  const recorded = search && await checkedOutPull(context);
  if (recorded) return recorded.state === "open" ? [recorded] : [];
  return search ? (await openPulls(context.repo, search))[0] : [];
}

/** The newest of them, for an answer that has room for one. A warning names the others. */
export async function currentPull(context: Context): Promise<Pull | undefined> {
  const [newest, ...others] = await currentPulls(context);
  const named = others.map(({ number, base }) => `#${number} into ${base.label}`).join(", ");
  if (named) context.api.warn(`This branch has other open PRs too: ${named}`);
  return newest;
}
