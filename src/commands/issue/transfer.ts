import { fix, note, slot, unsupportedVerb } from "../../core/mod.ts";

export default unsupportedVerb(
  "issue transfer 42 --to-repo owner/name",
  "The server cannot transfer an issue",
  fix([
    "issue",
    "create",
    "-r",
    slot("owner/name"),
    "--title",
    slot("title"),
    "--body",
    slot("body"),
  ]),
  note("Then close this one with a --comment that names the new one"),
);
