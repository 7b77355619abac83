import {
  type Client,
  type Document,
  type Endpoint,
  invalid,
  isList,
  isRecord,
  type Json,
  type ReadOptions,
  withQuery,
} from "../../core/mod.ts";
import { jsonDocument, replyDocument, replyJson } from "./reply.ts";

/** Every page as one document: one array, or the first page's object with its one list filled. */
export async function allPages(
  client: Client,
  endpoint: Endpoint,
  options: ReadOptions,
  full: boolean,
): Promise<Document> {
  if (/[?&]page=(?!1(&|$))/.test(endpoint)) {
    throw invalid("--paginate reads every page, so the endpoint cannot name one");
  }
  const unpaged = endpoint.replace(/(?<=[?&])(page|limit|per_page)=[^&]*&?/g, "")
    .replace(/[?&]$/, "") as Endpoint;
  // The same request as the list's first, so that they share a spawn.
  const reply = await client.raw(withQuery(unpaged, { limit: 50, page: 1 }), options);
  const first = replyJson(reply);
  if (isList(first)) return jsonDocument((await client.list<Json>(unpaged, options)).items, full);

  const record = isRecord(first) ? first as Record<string, Json> : {};
  const lists = Object.keys(record).filter((key) => isList(record[key]));
  const isPaged = reply.headers.has("x-total-count") || "total_count" in record;
  if (!isPaged || lists.length !== 1) return replyDocument(reply, full, true);
  const [within] = lists;
  const { items } = await client.list<Json>(unpaged, { ...options, within });
  const truncated = "truncated" in record ? { truncated: false } : {};
  return jsonDocument({ ...record, ...truncated, [within]: items }, full);
}
