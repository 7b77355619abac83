import {
  AxiError,
  type Command,
  command,
  type Context,
  type ItemReference,
  type Outcome,
  type Param,
} from "../../core/mod.ts";
import { attachmentsOf, reviewAttachments } from "../../gitea/items/attachment.ts";
import { listComments } from "../../gitea/items/comment.ts";
import type { Item } from "../../gitea/items/item_list.ts";
import {
  patternFlag,
  pickAssets,
  saveFiles,
  saveFlags,
  savingAction,
} from "../downloads/assets.ts";
import type { ItemKind } from "./query/query.ts";

/** Declares `issue download` or `pr download`. */
export function attachmentDownload<T>(
  kind: ItemKind,
  target: Param<T>,
  resolve: (context: Context, target: T) => Promise<Item>,
): Command {
  return command({
    summary: "Save the attachments, those of the comments too",
    scope: "repo",
    ...savingAction,
    args: { number: target },
    flags: { pattern: patternFlag, ...saveFlags },
    examples: [`${kind} download 42 --pattern "*.png" --dir /tmp`],
    async run({ number: given, pattern, ...where }, context): Promise<Outcome> {
      const { repo } = context;
      const item = await resolve(context, given);
      const [own, ...comments] = await Promise.all([
        attachmentsOf(repo, item),
        item.comments ? listComments(repo, item.number) : [],
        kind === "pr" ? reviewAttachments(repo, item.number) : [],
      ]);
      const only = (given as ItemReference | undefined)?.comment;
      const assets = [
        ...only ? [] : own,
        ...comments.flat().flatMap(({ id, assets }) => (only ?? id) === id ? assets ?? [] : []),
      ];
      const holder = `${only ? `The comment ${only} of ` : ""}#${item.number}`;
      if (!assets.length) throw new AxiError("NOT_FOUND", `${holder} has no attachments`);
      const picked = pickAssets(holder.replace("The", "the"), assets, pattern);
      return await saveFiles(context, picked, where, { number: item.number });
    },
  });
}
