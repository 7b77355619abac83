import {
  type ActionClass,
  again,
  type Api,
  AxiError,
  type CallOptions,
  fullNameOf,
  type Host,
  interrupted,
  invalid,
  type Login,
  type Program,
  type Repo,
  sameName,
  slot,
  type TeaCall,
  type VerbContext,
} from "../core/mod.ts";
import { type RepoSelector, resolveLogin, resolveRepo } from "../domain/targets/repository.ts";
import { type Surroundings, surroundingsOf } from "../domain/targets/surroundings.ts";
import type { Style } from "../render/mod.ts";
import { showing } from "../render/showing.ts";
import {
  type Config,
  createApi,
  type DataSupport,
  Reader,
  Runner,
  Server,
  Writer,
} from "../tea/mod.ts";
import type { Carried } from "./carry.ts";
import { checkReach } from "./confine.ts";
import type { Input } from "./input.ts";
import { readFileBytes, readTextFile } from "./text_file.ts";
import { checkFile, EXPOSED, tokenScanner } from "./tokens.ts";
import { poll } from "./waiting.ts";

const REQUEST_SECONDS = 30;
const WAIT_SECONDS = 600;

type Located = NonNullable<ReturnType<typeof resolveRepo>>;

function once<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => (made ??= [make()])[0];
}

function quietly<T>(resolve: () => T): T | undefined {
  try {
    return resolve();
  } catch (thrown) {
    if (thrown instanceof AxiError) return undefined;
    throw thrown;
  }
}

/** One call's dealings with tea. The config, the login and the repository are found on first use. */
export class Session {
  readonly runner: Runner;
  readonly #selector: RepoSelector;
  /** The selector without what `--repo` and the arguments name. */
  readonly #unnamed: RepoSelector;
  /** Why this call must not write. */
  writesForbidden: AxiError | undefined;
  /** Whether the repository is the one of the host's options, since the call names none. */
  readonly #inherits: boolean;
  #usedInherited = false;
  #metToken = false;
  #connection: { api: Api; server: Server } | undefined;

  constructor(
    readonly host: Host,
    readonly input: Input,
    readonly config: () => Config,
    readonly data: DataSupport,
  ) {
    const { login, hostname, remote } = input.globals;
    const { repo: place, remote: inherited } = remote ? {} as CallOptions : host.options ?? {};
    this.#unnamed = { login, hostname, remote: remote ?? inherited, place };
    this.#inherits = !input.place && Boolean(place ?? inherited);
    this.#selector = { ...this.#unnamed, place: input.place ?? this.#unnamed.place };
    this.runner = new Runner({ ...host, tea: (call) => host.tea(this.#watched(call)) });
  }

  /** A run of tea whose replies are searched for tokens, whether or not the answer shows them. */
  #watched(call: TeaCall): TeaCall {
    const scan = tokenScanner(this.config().tokens);
    const onStdout = (chunk: Uint8Array): void => {
      this.#metToken ||= scan(chunk);
      call.onStdout(chunk);
    };
    return { ...call, onStdout };
  }

  readonly #around = once((): Surroundings => surroundingsOf(this.host, this.config().logins));

  readonly #located = once(() => {
    const located = resolveRepo(this.#selector, this.#around());
    const { place, hasBareTarget, globals } = this.input;
    if (located && place && hasBareTarget && !globals.repo) this.#checkBareTargets(located);
    if (located && !place && this.#selector.place) located.origin.repo = "default";
    return located;
  });

  /** A bare number is the checkout's, even beside the URL of another repository's item. */
  #checkBareTargets(named: Located): void {
    const here = quietly(() => resolveRepo(this.#unnamed, this.#around()));
    if (!here) return;
    const [one, two] = [here, named].map(fullNameOf);
    if (sameName(one, two) && here.login.url === named.login.url) return;
    throw invalid(
      `One call is about one repository, but this names ${two}, and a bare target means ${one}`,
      again(["-r", two], "if all are there"),
    );
  }

  #login(): Login {
    return quietly(this.#located)?.login ?? resolveLogin(this.#selector, this.#around()).login;
  }

  #connect(): { api: Api; server: Server } {
    if (this.#connection) return this.#connection;
    const seconds = this.input.globals.timeout ?? REQUEST_SECONDS;
    const server = new Server(new Reader(this.runner, this.#login(), seconds));
    return this.#connection = { api: createApi(server, this.data), server };
  }

  #needRepo(): Located {
    const located = this.#located();
    if (located) return located;
    // A missing login is the first thing to mend.
    this.#login();
    throw invalid(
      "Could not determine repository — pass --repo <owner/name> or run inside a git checkout",
      again(["-r", slot("owner/name")]),
    );
  }

  get writer(): Writer {
    const { timeout } = this.input.globals;
    const patience = { usual: timeout ?? REQUEST_SECONDS, slow: timeout ?? WAIT_SECONDS };
    return new Writer(this.#connect().server, this.data, patience);
  }

  /** What could not be seen, and the repositories that were found under a new name. */
  get warnings(): string[] {
    const server = this.#connection?.server;
    return server
      ? [...server.warnings, ...server.renames(), ...this.#metToken ? [EXPOSED] : []]
      : [];
  }

  /** Whether the call went to `origin` by default, in a checkout that also has an `upstream`. */
  get passedOverUpstream(): boolean {
    const { remote, place } = this.#selector;
    const origin = remote || place ? undefined : quietly(this.#located)?.origin;
    if (!origin?.isAssumed || origin.remote?.name !== "origin") return false;
    const remotes = this.#around().checkout?.remotes ?? [];
    return remotes.some(({ name, logins }) => name === "upstream" && logins.length > 0);
  }

  /** `-r` with the repository of the host's options, where the call went there. */
  inheritedRepo(): string[] {
    const here = this.#usedInherited ? quietly(this.#located) : undefined;
    if (!here) return [];
    const { login, hostname } = this.#selector;
    return ["-r", fullNameOf(here), ...login ?? hostname ? [] : this.scope().login ?? []];
  }

  /** The fewest of `-r` and `-l` with which another command would reach the same place. */
  scope(): Carried {
    const { login: typed, hostname, remote, place } = this.#selector;
    if (!(typed ?? hostname ?? remote ?? place)) return {};
    const around = quietly(this.#around);
    const login = around && quietly(() => this.#login());
    if (!login) return {};
    const here = quietly(this.#located);
    const name = here && fullNameOf(here);
    const tries: RepoSelector[] = [{}, { place: here }, { login: login.name }];
    const enough = tries.find((selector) => {
      if (!here) return quietly(() => resolveLogin(selector, around))?.login === login;
      const found = quietly(() => resolveRepo(selector, around));
      return found?.login === login && sameName(fullNameOf(found), fullNameOf(here));
    }) ?? { place: here, login: login.name };
    return {
      repo: enough.place && name ? ["-r", name] : undefined,
      login: enough.login ? ["-l", enough.login] : undefined,
    };
  }

  context(style: Style, program: Program, action: ActionClass): VerbContext {
    const { host, runner, config, input: { globals } } = this;
    const { place, remote } = this.#selector;
    const api = (): Api => this.#connect().api;
    const needRepo = this.#needRepo.bind(this);
    const repo = (): Repo => {
      const { owner, name } = needRepo();
      this.#usedInherited = this.#inherits;
      return api().repo(owner, name);
    };
    const around = this.#around;
    const pause = async (ms: number): Promise<void> => {
      await host.sleep(ms, runner.signal);
      if (runner.signal.aborted) throw interrupted();
      this.#connection?.server.reader.forget();
    };
    const context: VerbContext = {
      get api() {
        return api();
      },
      get repo() {
        return repo();
      },
      get origin() {
        return needRepo().origin;
      },
      findRepo: () => this.#located() && context.repo,
      get namedRepo() {
        return place ?? remote ? context.repo : undefined;
      },
      get logins() {
        return config().logins;
      },
      get configPath() {
        return config().path;
      },
      get checkout() {
        return around().checkout;
      },
      inheritsRepo: this.#inherits,
      host: {
        ...host,
        checkPath: (path) => checkReach(host, path),
        checkUpload: (path) => checkFile(host, path, config().tokens),
      },
      program,
      full: globals.full,
      uncut: globals.full || style.format === "json" || style.query !== undefined,
      dryRun: globals.dryRun,
      action,
      forbidWrites: (reason) => this.writesForbidden = reason,
      json: globals.json,
      readText: (path) => readTextFile(host, path),
      readBytes: (path) => readFileBytes(host, path),
      showing: (picks) => showing(picks, style),
      poll: (look, firstPauseMs) =>
        poll(look, globals.timeout ?? WAIT_SECONDS, host, pause, firstPauseMs),
      pause,
    };
    return context;
  }
}
