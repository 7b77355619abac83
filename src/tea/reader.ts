import {
  at,
  AxiError,
  type Endpoint,
  type Login,
  type Reply,
  type Sink,
  textOf,
} from "../core/mod.ts";
import { type Exchange, exchange } from "./exchange.ts";
import {
  fromGateway,
  gaveUpWaiting,
  hasType,
  keyringError,
  noAnswer,
  signInPage,
  teaRefusal,
} from "./failure.ts";
import type { Budget, Runner } from "./runner.ts";

/** The pauses before the second and the third attempt. */
const PAUSES_MS = [150, 450];

export function succeeded({ status }: Reply): boolean {
  return status >= 200 && status < 300;
}

/**
 * The API serves no HTML but rendered markup and, from Gitea 1.26 on, a repository's small file
 * that begins like a page. A header tells such a file.
 */
export function isSignInPage(reply: Reply, endpoint: Endpoint): boolean {
  return reply.status < 400 && hasType(reply, "text/html") && !/^mark(down|up)\b/.test(endpoint) &&
    !reply.headers.has("x-gitea-object-type");
}

/** A reply's JSON. An empty body is null. */
export function jsonOf(reply: Reply): unknown {
  if (reply.status === 204) return null;
  try {
    return JSON.parse(textOf(reply.body));
  } catch {
    const said = `The reply is not the JSON that the API sends (HTTP ${reply.status})`;
    throw new AxiError("NETWORK_ERROR", said, [], { said });
  }
}

/** How long to wait before another attempt, or undefined where none would help. */
function pauseAfter({ exit, reply }: Exchange, usual: number | undefined): number | undefined {
  if (usual === undefined || exit.stopped || gaveUpWaiting(exit)) return undefined;
  if (exit.code !== 0 || !reply) return /x509:|no such host/.test(exit.stderr) ? undefined : usual;
  if (reply.status !== 429 && reply.status !== 500 && !fromGateway(reply.status)) return undefined;
  return Math.max(usual, 1000 * Number(reply.headers.get("retry-after")) || 0);
}

/** Sends GETs as one login, with retries, and remembers their replies. */
export class Reader {
  readonly #replies = new Map<string, Promise<Reply>>();

  /** For a login in the keyring: the read which shows that tea has its token. */
  #signedIn: Promise<void> | undefined;

  /** How far the server's clock is ahead of ours. */
  #skew = 0;
  /** How many requests it has sent. */
  sent = 0;

  constructor(readonly runner: Runner, readonly login: Login, readonly seconds: number) {}

  /** The time on the server's clock, to about a second. */
  now(): number {
    return this.runner.host.now() + this.#skew;
  }

  /** A whole reply of any status. Equal reads share it. */
  read(endpoint: Endpoint, headers?: Readonly<Record<string, string>>): Promise<Reply> {
    const key = `${endpoint} ${JSON.stringify(headers)}`;
    const reply = this.#replies.get(key) ?? this.fresh(endpoint, headers);
    this.#replies.set(key, reply);
    return reply;
  }

  /** Like `read`, but never remembered. `sink` is asked for anew at each attempt. */
  async fresh(
    endpoint: Endpoint,
    headers?: Readonly<Record<string, string>>,
    sink?: () => Sink,
  ): Promise<Reply> {
    if (!this.login.usesKeyring) return await this.#send(endpoint, headers, sink);
    // A server that has passwords turned off ignores `NO_TOKEN_USER`, so it is asked beside the read.
    this.#signedIn ??= this.#send(at`user`).then(({ status }) => {
      if (status === 401) throw keyringError(this.login);
    });
    return (await Promise.all([this.#send(endpoint, headers, sink), this.#signedIn]))[0];
  }

  async #send(
    endpoint: Endpoint,
    headers?: Readonly<Record<string, string>>,
    sink?: () => Sink,
  ): Promise<Reply> {
    const { runner, login } = this;
    const budget: Budget = { seconds: this.seconds };
    for (let attempt = 0;; attempt++) {
      const request = { method: "GET", endpoint, headers } as const;
      this.sent++;
      const { exit, reply } = await exchange(runner, login, request, budget, sink?.());
      const refusal = reply ? undefined : teaRefusal(exit, login);
      if (refusal) throw refusal;
      const usual = PAUSES_MS[attempt];
      // Teas side by side can lock each other out of the keyring, so they try again apart.
      const pause = login.usesKeyring && reply?.status === 401
        ? usual && usual * (0.5 + 2 * Math.random())
        : pauseAfter({ exit, reply }, usual);
      if (pause !== undefined && Date.now() + pause + 250 < (budget.endsAt ?? 0)) {
        await runner.host.sleep(pause, runner.signal);
        continue;
      }
      if (exit.code !== 0 || !reply) throw noAnswer(exit, login);
      if (isSignInPage(reply, endpoint)) throw signInPage(login);
      this.#skew = Date.parse(reply.headers.get("date") ?? "") - runner.host.now() || this.#skew;
      return reply;
    }
  }

  /** Whether any read so far, or under way, has succeeded below this endpoint. */
  async anyBelow(endpoint: string): Promise<boolean> {
    const below = [...this.#replies].filter(([key]) =>
      key.startsWith(endpoint) && "/ ".includes(key[endpoint.length])
    );
    const replies = await Promise.allSettled(below.map(([, reply]) => reply));
    return replies.some((reply) => reply.status === "fulfilled" && succeeded(reply.value));
  }

  forget(): void {
    this.#replies.clear();
  }
}
