import { itemSearch } from "../../domain/items/query/search_verb.ts";

export default itemSearch("issue", [
  'search issues "login timeout"',
  "search issues --all --assignee @me --state open",
]);
