import {
  AxiError,
  type ErrorCode,
  fullNameOf,
  type Hint,
  type Reply,
  type RepoName,
  type RequestWrite,
  sameName,
  type TeaCommand,
  unlessForbidden,
  type Write,
} from "../core/mod.ts";
import { asData, asFields, type Carrier, hasDamagedText } from "./carriers.ts";
import type { DataSupport } from "./compat/data_support.ts";
import { fitsOldTea, oldTeaRefusal, sendOnOldTea, tooOld } from "./compat/old_tea.ts";
import { type Exchange, exchange, type Request } from "./exchange.ts";
import {
  fromGateway,
  hasType,
  neverConnected,
  noAnswer,
  signInPage,
  teaRefusal,
  teaSaid,
} from "./failure.ts";
import { isSignInPage, succeeded } from "./reader.ts";
import { runTea } from "./run_tea.ts";
import { below, type Server } from "./server.ts";

type HttpWrite = RequestWrite<unknown>;

/** The seconds that a write is allowed: usually, and where it is a transfer. */
export interface Patience {
  usual: number;
  slow: number;
}

function failed(write: Write, cause: AxiError, ...help: Hint[]): AxiError {
  const message = `Could not ${write.what}: ${cause.message}`;
  return new AxiError(cause.code, message, [...cause.help, ...help], cause.failure);
}

function unknownOutcome(write: Write, why: string): AxiError {
  const message =
    `The request to ${write.what} was sent, and may or may not have been done: ${why}`;
  return new AxiError("OUTCOME_UNKNOWN", message, [write.check]);
}

/** tea's own commands print the server's words, without its status. */
const COMMAND_ERRORS: readonly [RegExp, ErrorCode][] = [
  [/assignee does not exist|user doesn't have access to repo/i, "VALIDATION_ERROR"],
  [/exceeds limit|\b413\b|too large/i, "VALIDATION_ERROR"],
  [
    /401|unauthorized|(invalid|read) username|token is required|authentication (required|failed)/i,
    "AUTH_REQUIRED",
  ],
  [/403|forbidden|permission|required scope|archived|user is blocked/i, "FORBIDDEN"],
  [/429|too many requests/i, "RATE_LIMITED"],
  [/already exists|would be overwritten/i, "CONFLICT"],
  [/404|not found/i, "NOT_FOUND"],
];

/** The route that answers a read as it does a write, so that no reply shows a redirect. */
const READ_IS_204 = /^collaborators\/[^/]+$/;

/** Sends writes, each at most once, and says of each failure whether it may have happened. */
export class Writer {
  constructor(readonly server: Server, readonly data: DataSupport, readonly patience: Patience) {}

  /** The `TEA_TOO_OLD` or `NOT_SUPPORTED` that one of these writes would meet. */
  async refusalOf(writes: readonly Write[]): Promise<AxiError | undefined> {
    for (const write of writes.filter((write) => "method" in write)) {
      if (!fitsOldTea(write) && !await this.data.ask(this.server.reader.runner)) {
        return tooOld(write);
      }
      const lack = write.lacking?.(await this.server.version());
      if (lack?.isKnown) {
        return failed(write, new AxiError("NOT_SUPPORTED", lack.message, write.help));
      }
    }
  }

  /** Resolves with the reply's JSON, which is null where there is none. */
  async send(write: Write): Promise<unknown> {
    try {
      if (!("method" in write)) return await this.#command(write, write);
      const reply = await this.#request(write);
      if (!hasDamagedText(write.body, reply)) return reply;
      const message =
        `The server did ${write.what}, but stored U+FFFD in place of some of its characters`;
      throw new AxiError("UNKNOWN", message, [write.check]);
    } finally {
      this.server.reader.forget();
    }
  }

  #seconds(write: Write): number {
    return write.slow ? this.patience.slow : this.patience.usual;
  }

  async #command(write: Write, { otherwise, ...run }: TeaCommand): Promise<string> {
    const { runner, login } = this.server.reader;
    // tea takes a slug for a path where such a folder exists. It passes over a third segment.
    const [, slug] = /^--repo=(.+)/.exec(run.args[0] ?? "") ?? [];
    const isPath = slug && runner.host.files.info(`${run.cwd ?? ""}/${slug}`)?.kind === "folder";
    const args = isPath ? [`--repo=${slug}/(slug)`, ...run.args.slice(1)] : run.args;
    const all = [...run.command, `--login=${login.name}`, ...args];
    const { exit, stdout } = await runTea(runner, all, this.#seconds(write), run);
    if (exit.code === 0) return stdout;
    if (otherwise?.when.test(stdout + exit.stderr)) {
      return await this.#command(write, { ...run, args: otherwise.args, env: otherwise.env });
    }
    // The first request of each such command is a GET.
    if (neverConnected(exit, "GET")) {
      // A check that is also a fix does the job without tea.
      const { code, message, help, failure } = noAnswer(exit, login);
      const fixes = "fix" in write.check && write.check.fix ? [write.check] : help;
      throw failed(write, new AxiError(code, message, fixes, failure));
    }
    const said = exit.stopped ? noAnswer(exit, login).message : teaSaid(exit);
    const refusal = ("command" in write ? write.refusal?.(said) : undefined) ?? oldTeaRefusal(said);
    if (refusal) throw failed(write, refusal);
    const code = COMMAND_ERRORS.find(([pattern]) => pattern.test(said.replace(/:\d+/g, "")))?.[1];
    if (exit.stopped || !code) throw unknownOutcome(write, said);
    throw failed(write, new AxiError(code, said, [], { said }), write.check);
  }

  /** Sends by `carrier`, or else by `-d`. Undefined means that tea lacks `-d`, and sent nothing. */
  async #carry(
    write: HttpWrite,
    repo: RepoName | undefined,
    carrier: Carrier,
  ): Promise<Exchange | undefined> {
    const { runner, login } = this.server.reader;
    const endpoint = below(repo, write.endpoint);
    const send = async ({ args = [], ...carried }: Omit<Request, "method">): Promise<Exchange> => {
      const output = write.output ? ["-o", write.output] : [];
      const request = { ...carried, method: write.method, args: [...args, ...output] };
      const once = (): Promise<Exchange> =>
        exchange(runner, login, request, { seconds: this.#seconds(write) });
      const first = await once();
      // A 401 did nothing, and another tea may have kept this one out of the keyring.
      return login.usesKeyring && first.reply?.status === 401 ? await once() : first;
    };
    const carried = carrier(endpoint, write);
    return await (carried ? send(carried) : this.data.attempt(() => send(asData(endpoint, write))));
  }

  /** Sends a body that needs `-d` through tea 0.12. */
  #withoutData(write: HttpWrite): Promise<unknown> {
    const run = async (command: TeaCommand): Promise<string> => {
      const now = await this.#currentName(write, write.repo!);
      const args = command.args.with(0, `--repo=${fullNameOf(now)}`);
      return await this.#command(write, { ...command, args });
    };
    return sendOnOldTea(write, (part, carrier) => this.#request(part, carrier), run);
  }

  /** The whole reply, or the error for not having one. */
  #replyOf(write: HttpWrite, { exit, reply }: Exchange): Reply {
    const { login } = this.server.reader;
    if (reply && exit.code === 0 && !fromGateway(reply.status)) return reply;
    const refusal = reply ? undefined : teaRefusal(exit, login);
    const cause = refusal ??
      (reply && exit.code === 0
        ? new AxiError("NETWORK_ERROR", `A gateway answered for the server: HTTP ${reply.status}`)
        : noAnswer(exit, login));
    if (refusal || neverConnected(exit, write.method)) throw failed(write, cause);
    if (write.method !== "GET") throw unknownOutcome(write, cause.message);
    throw failed(write, cause, write.check);
  }

  /**
   * The name to send to. tea follows a renamed repository's redirect as a GET, which does nothing.
   * Where the reply will show that, the name is looked up only then.
   */
  async #nameFor(write: HttpWrite, repo: RepoName): Promise<RepoName> {
    const showsLater = write.method === "GET" || !READ_IS_204.test(write.endpoint) &&
        (!write.expects.allows200 || (write.raw && write.endpoint));
    if (showsLater) return this.server.knownName(repo) ?? repo;
    return await this.#currentName(write, repo).catch((thrown: AxiError) => {
      throw failed(write, thrown);
    });
  }

  /** A token may lack the scope to ask. What the write expects then shows whether it was redirected. */
  #currentName(write: HttpWrite, repo: RepoName): Promise<RepoName> {
    const asking = this.server.currentName(repo);
    return write.raw ? asking : unlessForbidden(asking, repo);
  }

  async #wentToOldName(write: HttpWrite, repo: RepoName, reply: Reply): Promise<boolean> {
    if (write.method === "GET" || ![200, 404, 405].includes(reply.status)) return false;
    const mayBeDone = reply.status === 200 && write.expects.allows200;
    if (mayBeDone && hasType(reply, "json")) this.#jsonOf(write, reply);
    const current = await this.#currentName(write, repo).catch((thrown: AxiError) => {
      throw mayBeDone ? unknownOutcome(write, thrown.message) : failed(write, thrown);
    });
    return !sameName(fullNameOf(current), fullNameOf(repo));
  }

  async #request(write: HttpWrite, carrier: Carrier = asFields): Promise<unknown> {
    const { server } = this;
    const repo = write.repo && await this.#nameFor(write, write.repo);
    const confirmed = !write.repo || server.knownName(write.repo) !== undefined;
    const sent = await this.#carry(write, repo, carrier);
    if (!sent) return await this.#withoutData(write);
    const reply = this.#replyOf(write, sent);
    if (isSignInPage(reply, write.endpoint)) throw failed(write, signInPage(server.reader.login));
    if (repo && !confirmed && await this.#wentToOldName(write, repo, reply)) {
      return await this.#request(write, carrier);
    }
    if (!write.expects.allows200 && reply.status === 200) {
      throw unknownOutcome(write, "it was answered like a read, as happens after a redirect");
    }
    const archived = repo && write.endpoint && reply.status === 500 && await server.archived(repo);
    if (archived) throw failed(write, archived);
    if (!succeeded(reply)) {
      const cause = await server.explain(repo, write.endpoint, reply, write)
        .catch((thrown: AxiError) => thrown);
      throw failed(write, cause, ...reply.status >= 500 ? [write.check] : []);
    }
    return write.raw ? reply : this.#jsonOf(write, reply);
  }

  #jsonOf(write: HttpWrite, reply: Reply): unknown {
    if (!reply.body.length) return null;
    try {
      return this.server.json(write.repo, reply);
    } catch (thrown) {
      throw unknownOutcome(write, (thrown as Error).message);
    }
  }
}
