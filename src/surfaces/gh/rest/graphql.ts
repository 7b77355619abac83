import {
  type Answer,
  AxiError,
  type Context,
  fold,
  type Outcome,
  quoted,
  type Repo,
  sameName,
} from "../../../core/mod.ts";
import { listThreads } from "../../../domain/reviews/thread.ts";
import { getOrg } from "../../../gitea/org.ts";
import { getPull } from "../../../gitea/pulls/pull.ts";
import { getAccount, getMe } from "../../../gitea/user.ts";
import { aboutRepo } from "../adapt.ts";
import { warnOfTrailers } from "../habits/items/pulls.ts";
import { AS_SUB_ISSUES } from "../json/items.ts";
import { mergeState } from "../json/pulls.ts";
import type { ShapeCall } from "../json/shape.ts";
import { accountNode, itemAt, itemNode, repositoryNode } from "./graphql_nodes.ts";
import { type ThreadNode, threadNode } from "./graphql_parts.ts";
import {
  connectionTo,
  type GraphArgs,
  type GraphNode,
  graphQuery,
  notServed,
  textArg,
} from "./graphql_query.ts";
import { searched } from "./item_reads.ts";
import { orNotFound, type Wire } from "./route.ts";
import { inTurn, planAsGh, planOf } from "./writing.ts";

async function searchNode(
  { query, type, ...paging }: GraphArgs,
  call: ShapeCall,
): Promise<GraphNode> {
  if (type !== "ISSUE") throw notServed(`a search of the type ${type}`);
  const { items, total = items.length } = await searched(call.context, { q: String(query) });
  const nodes = items.map((one) => itemNode(one, call));
  return { ...connectionTo(nodes, paging), issueCount: total };
}

const NODE_KINDS = { I: "issue", PR: "PR", PRRT: "review thread" };

/** The repository and the numbers in the id of a node of this kind. */
function placeOf(
  { api }: Context,
  id: unknown,
  kind: keyof typeof NODE_KINDS,
): [Repo, ...number[]] {
  const [, prefix, encoded] = /^(\w+?)_((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2,3})?)$/
    .exec(String(id)) ?? [];
  const [, owner, name, number, first] =
    /^([\w.-]+)\/([\w.-]+)\/(\d+)(?:\/(\d+))?$/.exec(prefix === kind ? atob(encoded) : "") ?? [];
  const unknown = `${quoted(String(id))} is the id of no ${NODE_KINDS[kind]}`;
  return [api.repo(orNotFound(owner, unknown), name), +number, +first];
}

async function threadOfId(
  context: Context,
  id: unknown,
): Promise<[ThreadNode, Repo, number, number]> {
  const [repo, number, first] = placeOf(context, id, "PRRT");
  const thread = (await listThreads(repo, number)).find((one) => one.first.id === first);
  const unknown = `${quoted(String(id))} is the id of no review thread`;
  return [threadNode(repo, number, orNotFound(thread, unknown)), repo, number, first];
}

async function nodeOfId(id: string, call: ShapeCall): Promise<GraphNode> {
  const [kind] = id.split("_");
  if (kind === "PRRT") return (await threadOfId(call.context, id))[0];
  if (kind !== "I" && kind !== "PR") {
    throw notServed(`the node ${quoted(id)}, which is no issue, PR or review thread,`);
  }
  const [repo, number] = placeOf(call.context, id, kind);
  return await itemAt(repo, number, call);
}

/** Answers `gh api graphql`. */
export async function graphql(body: Wire, call: ShapeCall): Promise<Outcome> {
  const [{ context }, { isMutation, from }] = [call, graphQuery(body, !!call.input?.paginate)];
  const answer = async (root: GraphNode): Promise<Answer> => ({
    json: { data: await from(root) },
    brief: {},
  });
  if (!isMutation) {
    return await answer({
      viewer: async () => accountNode(await getMe(context.api), call, true),
      user: async ({ login }: GraphArgs) =>
        accountNode(await getAccount(context.api, textArg(login, "login")), call),
      async organization({ login }: GraphArgs): Promise<GraphNode> {
        const { username } = await getOrg(context.api, textArg(login, "login"));
        const account = accountNode(await getAccount(context.api, username), call);
        return { ...account, __typename: "Organization" };
      },
      search: (args: GraphArgs) => searchNode(args, call),
      node: ({ id }: GraphArgs) => nodeOfId(textArg(id, "id"), call),
      repository: ({ owner, name }: GraphArgs) =>
        repositoryNode(context.api.repo(textArg(owner, "owner"), textArg(name, "name")), call),
    });
  }
  const asked: (() => Promise<Outcome>)[] = [];
  async function changed(id: unknown, flag: string, body?: unknown): Promise<ThreadNode> {
    const [thread, repo, number, first] = await threadOfId(context, id);
    asked.push(() =>
      planOf(aboutRepo(context, repo), "pr review-comment", { number, [flag]: first, body })
    );
    return thread;
  }
  const resolving = (flag: string) => async ({ input = {} }: { input?: GraphArgs }) => (
    { clientMutationId: null, thread: await changed(input.threadId, flag) }
  );
  const linking = (verb: string, key: string) => async ({ input = {} }: { input?: GraphArgs }) => {
    const [[repo, parent], [home, child]] = ["issueId", `${key}Id`]
      .map((name) => placeOf(context, textArg(input[name], name), "I"));
    if (!sameName(repo.fullName, home.fullName)) throw notServed("a link between repositories");
    if (key === "subIssue") context.api.warn(AS_SUB_ISSUES);
    const given = { parent, child, children: child };
    asked.push(() => planOf(aboutRepo(context, repo), `issue subissue ${verb}`, given));
    const [issue, other] = await Promise.all([parent, child].map((at) => itemAt(repo, at, call)));
    return { clientMutationId: null, issue, [key]: other };
  };
  async function scheduling({ input = {} }: { input?: GraphArgs }): Promise<GraphNode> {
    const [repo, number] = placeOf(context, textArg(input.pullRequestId, "pullRequestId"), "PR");
    if (input.authorEmail) throw notServed("the input authorEmail");
    asked.push(async () => {
      const pull = await getPull(repo, number);
      // The verb would merge at once what has nothing to wait for.
      const state = fold(await mergeState(pull, repo));
      if (state !== "blocked" && state !== "behind") {
        throw new AxiError("CONFLICT", `Pull request is in ${state} status`);
      }
      if (input.mergeMethod === "SQUASH") await warnOfTrailers(pull, repo);
      return await planAsGh(aboutRepo(context, repo), "pr merge", {
        ...{ numbers: number, auto: true, method: fold(String(input.mergeMethod ?? "merge")) },
        ...{ subject: input.commitHeadline, body: input.commitBody || undefined },
        matchHeadCommit: input.expectedHeadOid,
      });
    });
    return { clientMutationId: null, pullRequest: await itemAt(repo, number, call) };
  }
  const mutations = {
    enablePullRequestAutoMerge: scheduling,
    addSubIssue: linking("add", "subIssue"),
    removeSubIssue: linking("remove", "subIssue"),
    addBlockedBy: linking("add", "blockingIssue"),
    removeBlockedBy: linking("remove", "blockingIssue"),
    addPullRequestReviewThreadReply: async ({ input = {} }: { input?: GraphArgs }) => ({
      clientMutationId: null,
      comment: (await changed(input.pullRequestReviewThreadId, "replyTo", input.body)).all.at(-1),
    }),
    resolveReviewThread: resolving("resolve"),
    unresolveReviewThread: resolving("unresolve"),
  };
  // The first pass only notes the writes, so a field that is not served fails before any of them.
  await from(mutations);
  return await inTurn(context, asked, () => answer(mutations));
}
