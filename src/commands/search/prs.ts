import { itemSearch } from "../../domain/items/query/search_verb.ts";

export default itemSearch("pr", [
  "search prs cache --state merged",
  "search prs --all --review-requested @me --state open",
]);
