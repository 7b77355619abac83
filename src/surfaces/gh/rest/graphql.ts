// Gitea has no GraphQL. Scripts need it for one thing that REST lacks, a PR's review threads, so
// that much is served, and any other field is refused.
import { parse, valueFromASTUntyped, type ValueNode } from "@0no-co/graphql.web";

/** A node of a parsed query. The library's own types need the package `graphql` to tell them apart. */
interface Syntax {
  kind: string;
  name: { value: string };
  alias?: { value: string };
  operation?: string;
  arguments?: { name: { value: string }; value: ValueNode }[];
  directives?: unknown[];
  variableDefinitions?: { variable: Syntax; defaultValue?: ValueNode }[];
  selectionSet?: { selections: Syntax[] };
}

type DocumentNode = { definitions: Syntax[] };
import {
  AxiError,
  invalid,
  isList,
  type Json,
  note,
  own,
  quoted,
  type Repo,
  type VerbContext,
  wholeNumber,
} from "../../../core/mod.ts";
import { listThreads, type ReviewThread } from "../../../domain/reviews/thread.ts";
import { type Comment, listComments } from "../../../gitea/items/comment.ts";
import { getPull } from "../../../gitea/pulls/pull.ts";
import { type InlineComment, isGiven, lineOf, listReviews } from "../../../gitea/pulls/review.ts";
import { getMe, type User } from "../../../gitea/user.ts";
import { runVerb } from "../inner_call.ts";
import { pullShape, reviewState } from "../json/pulls.ts";
import { association, type ShapeCall, utc } from "../json/shape.ts";
import type { Wire } from "./route.ts";

type Args = Record<string, unknown>;

/** An object of the schema. A field is a value, or a function of its arguments. */
type GraphNode = Readonly<Record<string, unknown>>;

function notServed(what: string): AxiError {
  return new AxiError(
    "NOT_SUPPORTED",
    `Gitea has no GraphQL, and ${what} is not served in its place`,
    [
      note(
        "Only a PR's state, comments, reviews and review threads are. For the rest use --json of gh pr, gh issue or gh repo",
      ),
    ],
  );
}

function connection(
  read: () => readonly GraphNode[] | Promise<readonly GraphNode[]>,
  isWhole: boolean,
): unknown {
  return async ({ first, last, after, ...others }: Args): Promise<GraphNode> => {
    if (Object.keys(others).length) throw notServed(`the argument ${Object.keys(others)[0]}`);
    const all = await read();
    const from = last ? Math.max(0, all.length - Number(last)) : Number(after || 0);
    const nodes = all.slice(from, first && !isWhole ? from + Number(first) : undefined);
    const end = from + nodes.length;
    const pageInfo = { hasNextPage: end < all.length, endCursor: String(end) };
    return { nodes, edges: nodes.map((node) => ({ node })), pageInfo, totalCount: all.length };
  };
}

/** What comments, reviews and inline comments have alike. */
function written(
  repo: Repo,
  one: Pick<Comment, "id" | "body" | "html_url"> & { user: User | null },
  time: string,
): GraphNode {
  return {
    id: String(one.id),
    databaseId: one.id,
    author: { __typename: "User", login: one.user?.login ?? "ghost" },
    authorAssociation: () => association(repo, one.user),
    body: one.body,
    bodyText: one.body,
    url: one.html_url,
    createdAt: utc(time),
    updatedAt: utc("updated_at" in one ? String(one.updated_at) : time),
  };
}

function placeInDiff(comment: InlineComment): GraphNode {
  const line = Math.abs(lineOf(comment));
  return { path: comment.path, line, originalLine: line, startLine: null, originalStartLine: null };
}

function threadNode(
  repo: Repo,
  number: number,
  thread: ReviewThread,
): GraphNode & { all: GraphNode[] } {
  const { first, replies, resolved, stale } = thread;
  const all = [first, ...replies].map((comment) => ({
    ...written(repo, comment, comment.created_at),
    ...placeInDiff(comment),
    diffHunk: comment.diff_hunk,
    outdated: stale,
    replyTo: comment === first ? null : { id: String(first.id), databaseId: first.id },
  }));
  return {
    ...placeInDiff(first),
    // A mutation is given only this, so it says where the thread is.
    id: `PRRT_${btoa(`${repo.fullName}/${number}/${first.id}`).replaceAll("=", "")}`,
    isResolved: resolved,
    isCollapsed: resolved,
    isOutdated: stale,
    resolvedBy: first.resolver && { login: first.resolver.login },
    diffSide: lineOf(first) < 0 ? "LEFT" : "RIGHT",
    startDiffSide: null,
    comments: connection(() => all, false),
    all,
  };
}

const PULL_KEYS =
  "id number title body url state isDraft author baseRefName headRefName headRefOid mergeable mergeStateStatus reviewDecision createdAt updatedAt mergedAt";

async function pullNode(repo: Repo, number: number, call: ShapeCall): Promise<GraphNode> {
  const pull = await getPull(repo, number);
  const isWhole = Boolean(call.input.paginate);
  const scalar = (key: string) => async (): Promise<Json> => {
    const value = await pullShape[key](pull, call);
    return key === "reviewDecision" ? value || null : value;
  };
  return {
    ...Object.fromEntries(PULL_KEYS.split(" ").map((key) => [key, scalar(key)])),
    merged: pull.merged,
    comments: connection(
      async () =>
        (await listComments(repo, number)).map((one) => written(repo, one, one.created_at)),
      isWhole,
    ),
    reviews: connection(async () =>
      (await listReviews(repo, number)).filter(isGiven).map((one) => (
        {
          ...written(repo, one, one.submitted_at),
          state: reviewState(one),
          submittedAt: utc(one.submitted_at),
        }
      )), isWhole),
    reviewThreads: connection(
      async () => (await listThreads(repo, number)).map((one) => threadNode(repo, number, one)),
      isWhole,
    ),
  };
}

function threadOfId(
  { api }: VerbContext,
  id: unknown,
): { argv: string[]; first: string; read(): Promise<ReturnType<typeof threadNode>> } {
  const encoded = /^PRRT_([\w+/]{4}(?:[\w+/]{4})*(?:[\w+/]{2,3})?)$/.exec(String(id))?.[1]
    .replaceAll("_", "/");
  const [, owner, name, number, first] =
    /^([\w.-]+)\/([\w.-]+)\/(\d+)\/(\d+)$/.exec(atob(encoded ?? "")) ?? [];
  const unknown = new AxiError("NOT_FOUND", `${quoted(String(id))} is the id of no review thread`);
  if (!first) throw unknown;
  const repo = api.repo(owner, name);
  return {
    argv: ["pr", "review-comment", number, "--repo", repo.fullName],
    first,
    async read(): Promise<ReturnType<typeof threadNode>> {
      const thread = (await listThreads(repo, +number)).find((one) => one.first.id === +first);
      if (!thread) throw unknown;
      return threadNode(repo, +number, thread);
    },
  };
}

/** With `isTrial` nothing is written, and the thread as it is stands in for the result. */
function mutations(context: VerbContext, isTrial: boolean): GraphNode {
  async function change(
    id: unknown,
    flags: (first: string) => string[],
  ): Promise<ReturnType<typeof threadNode>> {
    const { argv, first, read } = threadOfId(context, id);
    if (isTrial) return await read();
    await runVerb(context, [...argv, ...flags(first)]);
    await context.pause(0);
    return await read();
  }
  return {
    async addPullRequestReviewThreadReply({ input }: { input: Args }): Promise<GraphNode> {
      const flags = (
        first: string,
      ): string[] => ["--reply-to", first, `--body=${input.body ?? ""}`];
      return {
        clientMutationId: null,
        comment: (await change(input.pullRequestReviewThreadId, flags)).all.at(-1),
      };
    },
    resolveReviewThread: async ({ input }: { input: Args }) => (
      {
        clientMutationId: null,
        thread: await change(input.threadId, (first) => ["--resolve", first]),
      }
    ),
  };
}

async function selected(
  value: unknown,
  selections: readonly Syntax[] | undefined,
  document: DocumentNode,
  variables: Args,
): Promise<Json> {
  if (!selections || value === null) return value as Json;
  if (isList(value)) {
    return await Promise.all(value.map((one) => selected(one, selections, document, variables)));
  }
  const [node, result] = [value as GraphNode, {} as Wire];
  for (const one of selections) {
    if (one.directives?.length) throw notServed("a directive");
    if (one.kind !== "Field") {
      const fragment = one.kind === "InlineFragment"
        ? one
        : document.definitions.find((found) =>
          found.kind === "FragmentDefinition" && found.name.value === one.name.value
        );
      if (!fragment?.selectionSet) {
        throw invalid("The query names a fragment that it lacks");
      }
      Object.assign(
        result,
        await selected(node, fragment.selectionSet.selections, document, variables),
      );
      continue;
    }
    const field = own(node, one.name.value);
    if (field === undefined) throw notServed(`the field ${one.name.value}`);
    const args = one.arguments?.map((
      { name, value },
    ) => [name.value, valueFromASTUntyped(value, variables)]);
    const found = typeof field === "function" ? await field(Object.fromEntries(args ?? [])) : field;
    result[(one.alias ?? one.name).value] = await selected(
      found,
      one.selectionSet?.selections,
      document,
      variables,
    );
  }
  return result;
}

/** Answers `gh api graphql`. Each field of the body other than `query` is a variable. */
export async function graphql(
  { query, variables, ...fields }: Wire,
  call: ShapeCall,
): Promise<Json> {
  const { context } = call;
  let document: DocumentNode;
  try {
    document = parse(String(query ?? "")) as unknown as DocumentNode;
  } catch (thrown) {
    throw invalid(`The query is no GraphQL: ${(thrown as Error).message}`);
  }
  const operations = document.definitions.filter((one) => one.kind === "OperationDefinition");
  if (operations.length !== 1) throw invalid("The query must have one operation");
  const [{ operation, selectionSet, variableDefinitions = [] }] = operations;
  const defaults = variableDefinitions.flatMap(({ variable, defaultValue }) =>
    defaultValue ? [[variable.name.value, valueFromASTUntyped(defaultValue)]] : []
  );
  const values = { ...Object.fromEntries(defaults), ...fields, ...variables as Args };
  const from = (root: GraphNode): Promise<Json> =>
    selected(root, selectionSet!.selections, document, values);
  if (operation === "mutation") {
    // A field that is not served must fail before anything is written.
    await from(mutations(context, true));
    return { data: await from(mutations(context, false)) };
  }
  const data = await from({
    viewer: async () => ({ login: (await getMe(context.api)).login }),
    node: ({ id }: Args) => threadOfId(context, id).read(),
    repository: ({ owner, name }: Args) => ({
      pullRequest: ({ number }: Args) =>
        pullNode(
          context.api.repo(String(owner), String(name)),
          wholeNumber(String(number), "number"),
          call,
        ),
    }),
  });
  return { data };
}
