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
  directives?: unknown[];
  typeCondition?: Syntax;
  variableDefinitions?: { variable: Syntax; defaultValue?: ValueNode }[];
  selectionSet?: { selections: Syntax[] };
}

export type GraphArgs = Record<string, unknown>;

/** An object of the schema. A field is a value, or a function of its arguments. */
export type GraphNode = Readonly<Record<string, unknown>>;

/** The types that a fragment may name and that are no object's own. */
const INTERFACES = /^(Node|Actor|Comment|Assignable|Closable|Labelable|UniformResourceLocatable)$/;

export function notServed(what: string): AxiError {
  const message = `The server has no GraphQL, and ${what} is not served in its place`;
  const served = "Only a repository, its issues and PRs, their search and review threads are";
  return new AxiError("NOT_SUPPORTED", message, [
    note(`${served}. For the rest use --json of gh pr, gh issue or gh repo`),
  ]);
}

/** A list as GraphQL pages it. With `isWhole`, all pages are one. */
export function connectionTo(
  all: readonly unknown[],
  args: GraphArgs,
  isWhole?: boolean,
): GraphNode {
  const { first, last, after, ...others } = args;
  if (Object.keys(others).length) throw notServed(`the argument ${Object.keys(others)[0]}`);
  const from = last ? Math.max(0, all.length - Number(last)) : Number(after || 0);
  const nodes = all.slice(from, first && !isWhole ? from + Number(first) : undefined);
  const end = from + nodes.length;
  const pageInfo = { hasNextPage: end < all.length, endCursor: String(end) };
  return { nodes, edges: nodes.map((node) => ({ node })), pageInfo, totalCount: all.length };
}

/** Parses a request, in whose body each field other than `query` is a variable. */
export function graphQuery(
  { query, variables, ...fields }: Wire,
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

  async function selected(value: unknown, { selectionSet }: Syntax): Promise<Json> {
    if (!selectionSet || value === null) return value as Json;
    const result: Wire = {};
    for (const one of selectionSet.selections) {
      if (one.directives?.length) throw notServed("a directive");
      if (one.kind !== "Field") {
        const isNamed = ({ name }: Syntax): boolean => name?.value === one.name.value;
        const fragment = one.selectionSet
          ? one
          : definitions.find((it) => it !== main && isNamed(it));
        if (!fragment) throw invalid("The query names a fragment that it lacks");
        const [type, wanted] = [
          (value as GraphNode).__typename,
          fragment.typeCondition?.name.value,
        ];
        const fits = !type || !wanted || type === wanted || INTERFACES.test(wanted);
        if (fits) Object.assign(result, await selected(value, fragment));
        continue;
      }
      const field = own(value as GraphNode, one.name.value);
      if (field === undefined) throw notServed(`the field ${one.name.value}`);
      const args = one.arguments?.map((
        it,
      ) => [it.name.value, valueFromASTUntyped(it.value, values)]);
      const found = typeof field === "function"
        ? await field(Object.fromEntries(args ?? []))
        : field;
      result[(one.alias ?? one.name).value] = await (isList(found)
        ? Promise.all(found.map((item) =>
          selected(item, one)
        ))
        : selected(found, one));
    }
    return result;
  }
  return { isMutation: main.operation === "mutation", from: (root) => selected(root, main) };
}
