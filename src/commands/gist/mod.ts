import { fix, type Noun, slot, unsupportedVerb } from "../../core/mod.ts";

const gist = unsupportedVerb(
  "gist",
  "The server has no gists: keep the files in a repository",
  fix(["repo", "create", slot("name"), "--private"]),
);

export default {
  summary: "Not supported",
  unsupported: true,
  verbs: { "": () => Promise.resolve({ default: gist }) },
} satisfies Noun;
