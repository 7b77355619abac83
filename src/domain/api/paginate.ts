import {
  type Client,
  type Document,
  type Endpoint,
  invalid,
  isList,
  isRecord,
  type Json,
  PAGE_SIZE,
  type RequestOptions,
  withQuery,
} from "../../core/mod.ts";
import { jsonDocument, replyDocument, replyJson } from "./reply.ts";

/** An endpoint without the page and its size. */
export function withoutPaging(endpoint: Endpoint): Endpoint {
  const rest = endpoint.replace(/(?<=[?&])(page|limit|per_page)=[^&]*&?/g, "");
  return rest.replace(/[?&]$/, "") as Endpoint;
}

/** Every page as one document: one array, or the first page's object with its one list filled. */
export async function allPages(
  client: Client,
  endpoint: Endpoint,
  options: RequestOptions,
  full: boolean,
): Promise<Document> {
  if (/[?&]page=(?!1(&|$))/.test(endpoint)) {
    throw invalid("--paginate reads every page, so the endpoint cannot name one");
  }
  const unpaged = withoutPaging(endpoint);
  // This is also the pager's first request, so the two share a spawn.
  const reply = await client.raw(withQuery(unpaged, { limit: PAGE_SIZE }), options);
  const first = replyJson(reply);
  if (isList(first)) {
    // Some endpoints, such as a timeline, give the length of the page as their total.
    const isCounted = Number(reply.headers.get("x-total-count")) > first.length;
    const traits = { tryWhole: true, endsAt: isCounted ? undefined : "empty page" } as const;
    return jsonDocument((await client.list<Json>(unpaged, { ...options, ...traits })).items, full);
  }

  const record = isRecord(first) ? first as Record<string, Json> : {};
  const lists = Object.keys(record).filter((key) => isList(record[key]));
  const isPaged = reply.headers.has("x-total-count") || "total_count" in record;
  if (!isPaged || lists.length !== 1) return replyDocument(reply, full);
  const [within] = lists;
  const { items } = await client.list<Json>(unpaged, { ...options, within, tryWhole: true });
  const truncated = "truncated" in record ? { truncated: false } : {};
  return jsonDocument({ ...record, ...truncated, [within]: items }, full);
}
