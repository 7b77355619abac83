import { type Param, single, type Spelling, word } from "./param.ts";

// Every parameter that names a branch, a tag or a commit is one of these.

/** The name of a branch or a tag as it was typed, without `refs/heads/` or `refs/tags/`. */
export function bareRef(typed: string, kind: "heads" | "tags"): string {
  return typed.trim().replace(new RegExp(`^refs/${kind}/`), "");
}

/** Whether the server may be unable to read a ref as it is meant. It can read most. */
export function mayBeLocal(typed: string): boolean {
  return /HEAD|[/~^@]|\w:/.test(typed);
}

type Named = Param<string | undefined>;

/** Anything that names a commit. A full name stays, since it tells a tag from a branch. */
export function refFlag(help: string, spelling: Spelling = {}): Named {
  return { ...word(help, { label: "ref", ...spelling }), ref: "commit" };
}

/** A branch that exists, by its bare name. */
export function branchFlag(help: string, spelling: Spelling = {}): Named {
  const read = (value: string): string => bareRef(value, "heads");
  return {
    ...single(help, { type: "string" }, { label: "branch", ...spelling }, read),
    ref: "branch",
  };
}

/** A tag, by its bare name. */
export function tagFlag(help: string, spelling: Spelling = {}): Named {
  const read = (value: string): string => bareRef(value, "tags");
  return single(help, { type: "string" }, { label: "tag", ...spelling }, read);
}
