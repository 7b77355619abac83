import { parse, valueFromASTUntyped, type ValueNode } from "@0no-co/graphql.web";
import { AxiError, invalid, isList, type Json, note, own } from "../../../core/mod.ts";
import type { Wire } from "./route.ts";

/** A node of a parsed query. The library's own types need the package `graphql` to tell them apart. */
interface Syntax {
  kind: string;
  name: { value: string };
  alias?: { value: string };
  operation?: string;
  arguments?: { name: { value: string }; value: ValueNode }[];
  directives?: Syntax[];
  typeCondition?: Syntax;
  variableDefinitions?: { variable: Syntax; defaultValue?: ValueNode }[];
  selectionSet?: { selections: Syntax[] };
}

export type GraphArgs = Record<string, unknown>;

/** An object of the schema. A field is a value, or a function of its arguments. */
export type GraphNode = Readonly<Record<string, unknown>>;

/** The types that a fragment may name and that are no object's own. */
const INTERFACES =
  /^(Node|Actor|Comment|RepositoryOwner|GitObject|RequirableByPullRequest|[A-Z]\w+able)$/;

export function notServed(what: string): AxiError {
  const message = `The server has no GraphQL, and ${what} is not served in its place`;
  const help = /project|discussion|issueType|issueField/i.test(what)
    ? "Its API has no projects, discussions, or types and fields of issues. Use labels or milestones"
    : "Only accounts, repositories, their issues, PRs and commits, and review threads are. For the rest use --json of gh pr, gh issue or gh repo";
  return new AxiError("NOT_SUPPORTED", message, [note(help)]);
}

export function textArg(value: unknown, name: string): string {
  if (value === undefined) throw invalid(`The query gives no value for the argument ${name}`);
  return String(value);
}

/** A list as GraphQL pages it. */
export function connectionTo(all: readonly unknown[], args: GraphArgs): GraphNode {
  const { first, last, after, before, ...others } = args;
  if (Object.keys(others).length) throw notServed(`the argument ${Object.keys(others)[0]}`);
  // A node's cursor is its place in the list, counted from 1.
  const [start, stop] = [Number(after || 0), before ? Number(before) - 1 : all.length];
  const from = last ? Math.max(start, stop - Number(last)) : start;
  const nodes = all.slice(from, Math.min(stop, from + Number(first ?? Infinity)));
  const edges = nodes.map((node, at) => ({ node, cursor: String(from + at + 1) }));
  const pageInfo = {
    ...{ hasPreviousPage: from > 0, hasNextPage: from + nodes.length < all.length },
    ...{ startCursor: edges[0]?.cursor ?? null, endCursor: edges.at(-1)?.cursor ?? null },
  };
  return { nodes, edges, pageInfo, totalCount: all.length };
}

/**
 * Parses a request, in whose body each field other than `query` is a variable. With `paginates`,
 * the list that takes a cursor is given whole.
 */
export function graphQuery(
  { query, variables, ...fields }: Wire,
  paginates: boolean,
): { isMutation: boolean; from(root: GraphNode): Promise<Json> } {
  let definitions: Syntax[];
  try {
    definitions = parse(String(query ?? "")).definitions as unknown as Syntax[];
  } catch (thrown) {
    throw invalid(`The query is no GraphQL: ${(thrown as Error).message}`);
  }
  const [main, second] = definitions.filter(({ kind }) => kind === "OperationDefinition");
  if (!main || second) throw invalid("The query must have one operation");
  const defaults = (main.variableDefinitions ?? []).flatMap(({ variable, defaultValue }) =>
    defaultValue ? [[variable.name.value, valueFromASTUntyped(defaultValue)]] : []
  );
  const values = { ...Object.fromEntries(defaults), ...fields, ...variables as GraphArgs };

  /** An argument that is null, or a variable that was not given, is left out. */
  function argsOf({ arguments: given = [] }: Syntax): GraphArgs {
    const isWhole = paginates && given.some(({ name }) => name.value === "after");
    return Object.fromEntries(
      given.map((it) => [it.name.value, valueFromASTUntyped(it.value, values)])
        .filter(([name, value]) => (value ?? null) !== null && !(isWhole && name === "first")),
    );
  }

  function isIncluded(directive: Syntax): boolean {
    const { value: name } = directive.name;
    if (name !== "include" && name !== "skip") throw notServed(`the directive @${name}`);
    return (String(argsOf(directive).if) === "true") === (name === "include");
  }

  /** The fields that are asked of an object of this type, with those of the fragments that fit it. */
  function fieldsIn({ selectionSet }: Syntax, type: unknown, within: Syntax[] = []): Syntax[] {
    const asked = selectionSet?.selections.filter((one) =>
      (one.directives ?? []).every(isIncluded)
    );
    return (asked ?? []).flatMap((one) => {
      if (one.kind === "Field") return one;
      const isNamed = (it: Syntax): boolean => it !== main && it.name?.value === one.name.value;
      const fragment = one.selectionSet ? one : definitions.find(isNamed);
      if (!fragment) throw invalid("The query names a fragment that it lacks");
      if (within.includes(fragment)) throw invalid("A fragment of the query names itself");
      const wanted = fragment.typeCondition?.name.value;
      const fits = !type || !wanted || type === wanted || INTERFACES.test(wanted);
      return fits ? fieldsIn(fragment, type, [...within, fragment]) : [];
    });
  }

  /** A field that is asked for in several places has what all of them select. */
  async function selected(value: unknown, places: readonly Syntax[]): Promise<Json> {
    if (!places[0].selectionSet || value === null) return value as Json;
    if (isList(value)) return await Promise.all(value.map((item) => selected(item, places)));
    const asked = places.flatMap((one) => fieldsIn(one, (value as GraphNode).__typename));
    const result: Wire = {};
    for (const [key, same] of Map.groupBy(asked, ({ alias, name }) => (alias ?? name).value)) {
      const field = own(value as GraphNode, same[0].name.value);
      if (field === undefined) throw notServed(`the field ${same[0].name.value}`);
      const found = typeof field === "function" ? await field(argsOf(same[0])) : field;
      result[key] = await selected(found, same);
    }
    return result;
  }
  return { isMutation: main.operation === "mutation", from: (root) => selected(root, [main]) };
}
