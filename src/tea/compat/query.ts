import { type Endpoint, isList, isRecord, type Query, withQuery } from "../../core/mod.ts";
import { type Carried, entriesOf, isScalar, type Payload } from "../carriers.ts";

const QUERY_CHARS = 100_000;

/** Gitea binds a query by its Go field names, which here differ from the JSON keys. */
const QUERY_KEYS: readonly [endpoint: RegExp, keys: Readonly<Record<string, string>>][] = [
  [/^repos\/[^/]+\/[^/]+\/contents\//, {
    branch: "branch_name",
    new_branch: "new_branch_name",
    content: "content_base64",
  }],
  [/\/pulls\/\d+\/merge$/, {
    Do: "do",
    MergeTitleField: "merge_title_field",
    MergeMessageField: "merge_message_field",
  }],
  [/^repos\/[^/]+\/[^/]+$/, {
    allow_merge_commits: "allow_merge",
    allow_squash_merge: "allow_squash",
    allow_rebase_explicit: "allow_rebase_merge",
    allow_fast_forward_only_merge: "allow_fast_forward_only",
  }],
  [/\/diffpatch$/, { branch: "branch_name", new_branch: "new_branch_name" }],
  [/\/releases(\/\d+)?$/, {
    name: "title",
    body: "note",
    target_commitish: "target",
    draft: "is_draft",
    prerelease: "is_prerelease",
  }],
];

/** A query stores a date as the year 1. */
const DATE_KEYS = ["due_date", "due_on"];

function queryPairs(key: string, value: unknown): [string, Query[string]][] | undefined {
  if (DATE_KEYS.includes(key)) return undefined;
  if (isScalar(value)) return [[key, value]];
  if (isList(value)) return value.length && value.every(isScalar) ? [[key, value]] : undefined;
  if (!isRecord(value) || !Object.values(value).every(isScalar)) return undefined;
  return Object.entries(value).map(([inner, text]) => [`${key}[${inner}]`, String(text)]);
}

/** A body as a form in the URL, until tea 0.15. Proxies log it, so no secret goes this way. */
export function asQuery(
  endpoint: Endpoint,
  { body, secrets, headers }: Payload,
): Carried | undefined {
  if (body === undefined || isList(body) || secrets?.length) return undefined;
  const renamed = QUERY_KEYS.find(([pattern]) => pattern.test(endpoint))?.[1] ?? {};
  const pairs = entriesOf(body).map(([key, value]) => queryPairs(renamed[key] ?? key, value));
  if (pairs.includes(undefined)) return undefined;
  const full = withQuery(endpoint, Object.fromEntries(pairs.flatMap((some) => some ?? [])));
  if (full.length > QUERY_CHARS) return undefined;
  return {
    endpoint: full,
    headers: { ...headers, "Content-Type": "application/x-www-form-urlencoded" },
  };
}
