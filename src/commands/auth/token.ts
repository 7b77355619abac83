import { hint, slot, unsupportedVerb } from "../../core/mod.ts";

export default unsupportedVerb(
  "auth token",
  "Tokens stay with tea",
  hint(["api", slot("endpoint")], "for a request with the token"),
);
