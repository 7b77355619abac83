import {
  type ActionClass,
  AxiError,
  body,
  firstOf,
  hint,
  invalid,
  type ItemReference,
  type Outcome,
  plan,
  prefetch,
  type Repo,
  toggle,
  type Twins,
  type Values,
  type Write,
} from "../../core/mod.ts";
import {
  type Comment,
  deleteComment,
  editComment,
  isSurelyMine,
  listComments,
  myComments,
  postComment,
} from "../../gitea/items/comment.ts";
import type { ItemRef } from "../../gitea/items/item.ts";
import { attachFlag } from "../items/attachments.ts";
import { commentId, idOn } from "./flags.ts";

export const commentingFlags = {
  body: body(),
  attach: attachFlag,
  edit: commentId("Replace this comment"),
  editLast: toggle("Replace your latest comment"),
  delete: commentId("Delete this comment"),
  deleteLast: toggle("Delete your latest comment", { hidden: true }),
  createIfNone: toggle("With --edit-last, post if you have none", { hidden: true }),
};

type CommentingInput = Values<typeof commentingFlags>;

const deletes = (input: CommentingInput): boolean => input.delete !== undefined || input.deleteLast;

/** The action classes of `comment`, to spread into its declaration. */
export const commentingAction = {
  action: "remote_mutation",
  actions: ["remote_mutation", "destructive"],
  actionFor: (input: CommentingInput): ActionClass =>
    deletes(input) ? "destructive" : "remote_mutation",
} as const;

/** Refuses flags that do not go together. It makes no request, so it comes first. */
export function checkCommenting(input: CommentingInput, target: object | undefined): void {
  const { comment } = (target ?? {}) as Partial<ItemReference>;
  if (comment && (input.editLast || input.deleteLast)) {
    const flag = input.editLast ? "--edit" : "--delete";
    throw invalid(`The URL names a comment, which may not be your last. Use ${flag} ${comment}`);
  }
  if ([input.edit, input.editLast, input.delete, input.deleteLast].filter(Boolean).length > 1) {
    throw invalid("Give only one of --edit, --edit-last, --delete and --delete-last");
  }
  if (input.createIfNone && !input.editLast) throw invalid("--create-if-none needs --edit-last");
  if (deletes(input)) {
    if (input.body !== undefined) throw invalid("--delete takes no body");
  } else if (input.body === undefined) throw invalid("--body or --body-file is required");
  else if (!input.body.trim()) throw invalid("A comment must not be empty");
}

/** The comment that the flags name. Gitea would act on an id from any issue of the repository. */
async function chosen(
  repo: Repo,
  { noun, number }: ItemRef,
  input: CommentingInput,
): Promise<Comment | undefined> {
  const id = idOn(number, input.edit ?? input.delete);
  if (id === undefined && !input.editLast && !input.deleteLast) return undefined;
  const comment = id === undefined
    ? (await myComments(repo, number)).at(-1)
    : (await listComments(repo, number)).find((one) => one.id === id);
  if (comment && id === undefined && !await isSurelyMine(repo, comment)) {
    throw new AxiError(
      "FORBIDDEN",
      `Comment ${comment.id} has your name, but may be another's that a migration imported: the token lacks the scope read:repository, which would tell`,
      [hint([noun, "view", number, "--comments"], "for the id to give to --edit or --delete")],
    );
  }
  if (comment) return comment;
  if (input.createIfNone) return undefined;
  const message = id === undefined
    ? `You have no comment on #${number}`
    : `#${number} has no comment ${id}`;
  throw new AxiError("NOT_FOUND", message, [
    hint([noun, "view", number, "--comments"], "for the ids"),
  ]);
}

/**
 * Posts, edits or deletes a comment, after `checkCommenting`. `exists` is the caller's own read of
 * the ref, which runs beside these.
 */
export async function commenting(
  repo: Repo,
  ref: ItemRef,
  input: CommentingInput,
  exists: Promise<unknown>,
  answer: (comment: Comment, did: "posted" | "edited" | "deleted") => Outcome,
): Promise<Outcome> {
  const choosing = chosen(repo, ref, input);
  prefetch(choosing);
  await exists;
  const old = await choosing;
  const text = input.body ?? "";
  // Where the text stays the same, Gitea's reply has no author.
  const edit = (comment: Comment): Outcome =>
    plan(
      [editComment(repo, ref, comment, text)],
      () => answer({ ...comment, body: text }, "edited"),
    );
  if (old) {
    return deletes(input)
      ? plan([deleteComment(repo, ref, old)], () => answer(old, "deleted"))
      : edit(old);
  }
  const twins: Twins<Comment> = {
    earlier: async (made) => firstOf(await myComments(repo, ref.number), made, () => true),
    undo: (made) => deleteComment(repo, ref, made),
  };
  return plan(
    [{ ...postComment(repo, ref, text), twins: input.createIfNone ? twins : undefined }],
    ([made], twinned) => twinned && made.body !== text ? edit(made) : answer(made, "posted"),
  );
}

/** The write of `--comment`. Beside no change, it is left out where it is the caller's latest. */
export async function commentBeside(
  repo: Repo,
  ref: ItemRef,
  body: string | undefined,
  isChange: boolean,
): Promise<Write<Comment> | undefined> {
  if (!body) return undefined;
  const last = isChange ? undefined : (await myComments(repo, ref.number)).at(-1);
  const isRepeat = last?.body === body && await isSurelyMine(repo, last);
  return isRepeat ? undefined : postComment(repo, ref, body);
}
