import {
  AxiError,
  body,
  command,
  hint,
  invalid,
  limit,
  plan,
  prefetch,
  pullTarget,
  type Repo,
  shown,
  single,
  slot,
  text,
  type Values,
  type Write,
} from "../../core/mod.ts";
import { commentId, type CommentReference, idOn } from "../../domain/comments/flags.ts";
import { lineNumber, placed } from "../../domain/reviews/remarks.ts";
import { listThreads, type ReviewThread, threadData } from "../../domain/reviews/thread.ts";
import { pullNumber } from "../../domain/targets/pull.ts";
import { getPull } from "../../gitea/pulls/pull.ts";
import { readDiff } from "../../gitea/pulls/pull_diff.ts";
import { lineOf, markThread, type Remark } from "../../gitea/pulls/review.ts";
import { remarkWrite, replyWrite } from "../../gitea/pulls/review_reply.ts";

const askFlags = {
  path: text("File to comment on", { label: "path" }),
  line: single(
    "Its line; negative if removed",
    { type: "integer" },
    { label: "n" },
    (value, { name }) => lineNumber(value, name),
  ),
  body: body(),
  replyTo: commentId("Answer this thread"),
  resolve: commentId("Resolve this thread"),
  unresolve: commentId("Open this thread again"),
};

type Asked = Values<typeof askFlags>;

const lists = ({ path, line, body, replyTo, resolve, unresolve }: Asked): boolean =>
  [path, line, body, replyTo, resolve, unresolve].every((value) => value === undefined);

function check({ path, line, body, replyTo, resolve, unresolve }: Asked): void {
  if (resolve && unresolve) throw invalid("Give --resolve or --unresolve, not both");
  const places = [path, line].filter((value) => value !== undefined).length;
  if (replyTo && places) throw invalid("Give --reply-to, or --path with --line, not both");
  if ((resolve ?? unresolve) && !replyTo && !places && body === undefined) return;
  if (!replyTo && places < 2) {
    throw invalid("A review comment needs --path with --line, or --reply-to");
  }
  if (!body?.trim()) throw invalid("--body or --body-file is required");
}

async function threadOf(
  repo: Repo,
  number: number,
  comment: CommentReference,
): Promise<ReviewThread> {
  const id = idOn(number, comment);
  const thread = (await listThreads(repo, number))
    .find(({ first, replies }) => [first, ...replies].some((comment) => comment.id === id));
  if (thread) return thread;
  throw new AxiError("NOT_FOUND", `#${number} has no review comment ${id}`, [
    hint(["pr", "review-comment", number], "for the ids"),
  ]);
}

/** The comment to make, and its write. */
async function commenting(
  repo: Repo,
  number: number,
  { path = "", line = 0, body, replyTo }: Asked,
): Promise<{ remark?: Remark; write?: Write }> {
  if (body === undefined) return {};
  if (!replyTo) {
    const remark = placed({ path, line, body }, await readDiff(repo, number), number);
    return { remark, write: await remarkWrite(repo, await getPull(repo, number), remark) };
  }
  prefetch(repo.api.version());
  const { first } = await threadOf(repo, number, replyTo);
  const write = await replyWrite(repo, await getPull(repo, number), first, body);
  return { remark: { path: first.path, line: lineOf(first), body }, write };
}

export default command({
  summary: "List a PR's review threads, or add to one",
  scope: "repo",
  action: "read",
  actions: ["read", "remote_mutation"],
  actionFor: (input) => lists(input) ? "read" : "remote_mutation",
  args: { number: pullTarget() },
  flags: { ...askFlags, limit: limit(100) },
  examples: [
    'pr review-comment 42 --reply-to 310 --body "Fixed"',
    'pr review-comment 42 --path src/login.ts --line 12 --body "This can be null"',
    "pr review-comment 42",
  ],
  async run({ number: target, limit, ...asked }, context) {
    if (!lists(asked)) check(asked);
    const { repo } = context;
    const number = await pullNumber(context, target);
    if (lists(asked)) {
      const threads = await listThreads(repo, number);
      const words = ["--reply-to", slot("id"), "--body", slot("text")];
      const reply = ["pr", "review-comment", number, ...words];
      const hints = [threads.some(({ resolved }) => !resolved) && hint(reply, "to answer")];
      const rows = threads.slice(0, limit).map(threadData);
      return { block: "threads", rows, total: threads.length, hints };
    }
    const [marked, resolves] = [asked.resolve ?? asked.unresolve, asked.resolve !== undefined];
    const [, { remark, write }, thread] = await Promise.all([
      getPull(repo, number),
      commenting(repo, number, asked),
      marked ? threadOf(repo, number, marked) : undefined,
    ]);
    const isSo = thread?.resolved === resolves;
    const mark = thread && !isSo
      ? markThread(repo, number, thread.first, resolves ? "resolve" : "unresolve")
      : undefined;
    const data = {
      number,
      status: "ok",
      path: remark && shown(remark.path, undefined),
      line: remark && shown(remark.line, undefined),
      resolved: thread && shown(resolves, resolves ? "yes" : "no"),
      already: !remark && isSo || undefined,
    };
    return plan([write, mark], () => ({ block: "review_comment", data }));
  },
});
