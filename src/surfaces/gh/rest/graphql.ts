import { type Answer, type Context, type Outcome, quoted, type Repo } from "../../../core/mod.ts";
import { listThreads } from "../../../domain/reviews/thread.ts";
import type { Item } from "../../../gitea/items/item_list.ts";
import { getOrg } from "../../../gitea/org.ts";
import { getAccount, getMe } from "../../../gitea/user.ts";
import { aboutRepo } from "../adapt.ts";
import { AS_SUB_ISSUES } from "../json/items.ts";
import type { ShapeCall } from "../json/shape.ts";
import { accountNode, itemNode, repositoryNode } from "./graphql_nodes.ts";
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
import { issueOfId } from "./item_writes.ts";
import { orNotFound, type Wire } from "./route.ts";
import { inTurn, planOf } from "./writing.ts";

async function searchNode(
  { query, type, ...paging }: GraphArgs,
  call: ShapeCall,
): Promise<GraphNode> {
  if (type !== "ISSUE") throw notServed(`a search of the type ${type}`);
  const { items, total = items.length } = await searched(call.context, { q: String(query) });
  const nodes = items.map((one) => itemNode(one, call));
  return { ...connectionTo(nodes, paging), issueCount: total };
}

async function threadOfId(
  { api }: Context,
  id: unknown,
): Promise<[ThreadNode, Repo, number, number]> {
  if (!String(id).startsWith("PRRT_")) {
    throw notServed(`the node ${quoted(String(id))}, which is no review thread,`);
  }
  const encoded = /^PRRT_((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2,3})?)$/.exec(String(id))?.[1];
  const [, owner, name, number, first] =
    /^([\w.-]+)\/([\w.-]+)\/(\d+)\/(\d+)$/.exec(atob(encoded ?? "")) ?? [];
  const unknown = `${quoted(String(id))} is the id of no review thread`;
  const repo = api.repo(orNotFound(owner, unknown), name);
  const thread = (await listThreads(repo, +number)).find((one) => one.first.id === +first);
  return [threadNode(repo, +number, orNotFound(thread, unknown)), repo, +number, +first];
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
      node: async ({ id }: GraphArgs) => (await threadOfId(context, id))[0],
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
  /** An id does not tell its repository, so both issues are looked for in that of the call. */
  const linking = (verb: string, key: string) => async ({ input = {} }: { input?: GraphArgs }) => {
    const find = (name: string): Promise<Item> =>
      issueOfId(context.repo, textArg(input[name], name));
    const [parent, child] = await Promise.all([find("issueId"), find(`${key}Id`)]);
    if (key === "subIssue") context.api.warn(AS_SUB_ISSUES);
    const given = { parent: parent.number, child: child.number, children: child.number };
    asked.push(() => planOf(context, `issue subissue ${verb}`, given));
    return { clientMutationId: null, issue: itemNode(parent, call), [key]: itemNode(child, call) };
  };
  const mutations = {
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
