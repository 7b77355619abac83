import { type Param, shown, texts, unsupportedFlag, type Value } from "../../core/mod.ts";
import type { Asset } from "../../gitea/release.ts";

/** Names with sizes in JSON, and one line of names elsewhere. */
export function attachmentsValue(assets: readonly Asset[] | null | undefined): Value {
  const files = (assets ?? []).map(({ name, size }) => ({ name, size }));
  return shown(files, files.map(({ name }) => name).join(", ") || undefined);
}

/** gh's flag for files that go with a new item or comment. */
export const attachFlag: Param<undefined> = unsupportedFlag(
  texts(""),
  "tea cannot send the form with which the server takes an attachment",
  "Put a short text in the body, or commit the file and link to it",
);
