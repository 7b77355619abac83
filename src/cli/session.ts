import {
  type ActionClass,
  again,
  type Api,
  AxiError,
  beforeDashes,
  type Context,
  type Host,
  invalid,
  type Login,
  type Program,
  type Repo,
  sameName,
  slot,
} from "../core/mod.ts";
import { type RepoSelector, resolveLogin, resolveRepo } from "../domain/targets/repository.ts";
import { type Surroundings, surroundingsOf } from "../domain/targets/surroundings.ts";
import { type Call, showing, type Style } from "../render/mod.ts";
import {
  type Config,
  createApi,
  type DataSupport,
  Reader,
  Runner,
  Server,
  Writer,
} from "../tea/mod.ts";
import type { Input } from "./input.ts";
import { readTextFile } from "./text_file.ts";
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
  #usedDefault = false;
  #connection: { api: Api; server: Server } | undefined;

  constructor(
    readonly host: Host,
    readonly input: Input,
    readonly config: () => Config,
    readonly data: DataSupport,
  ) {
    const { login, hostname, remote } = input.globals;
    this.#unnamed = { login, hostname, remote, place: remote ? undefined : host.repo };
    this.#selector = { ...this.#unnamed, place: input.place ?? this.#unnamed.place };
    this.runner = new Runner(host);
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
    const [one, two] = [here, named].map(({ owner, name }) => `${owner}/${name}`);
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
    return server ? [...server.warnings, ...server.renames()] : [];
  }

  /** Whether the call went to `origin` by default, in a checkout that also has an `upstream`. */
  get passedOverUpstream(): boolean {
    const { remote, place } = this.#selector;
    const origin = remote || place ? undefined : quietly(this.#located)?.origin;
    if (!origin?.isAssumed || origin.remote?.name !== "origin") return false;
    const remotes = this.#around().checkout?.remotes ?? [];
    return remotes.some(({ name, logins }) => name === "upstream" && logins.length > 0);
  }

  /** What suggested commands take from this call. A host's default repository is spelt out. */
  call(argv: readonly string[]): Call {
    const { owner, name } = this.#selector.place ?? {};
    return {
      argv: this.#usedDefault ? beforeDashes(argv, ["-r", `${owner}/${name}`]) : argv,
      scope: this.#scope(),
    };
  }

  /** The fewest of `-r` and `-l` with which another command would reach the same place. */
  #scope(): Record<string, string> {
    const { login: typed, hostname, remote, place } = this.#selector;
    if (!(typed ?? hostname ?? remote ?? place)) return {};
    const around = quietly(this.#around);
    const login = around && quietly(() => this.#login());
    if (!login) return {};
    const here = quietly(this.#located);
    const name = here && `${here.owner}/${here.name}`;
    const tries: RepoSelector[] = [{}, { place: here }, { login: login.name }];
    const enough = tries.find((selector) => {
      if (!here) return quietly(() => resolveLogin(selector, around))?.login === login;
      const found = quietly(() => resolveRepo(selector, around));
      return found?.login === login && sameName(`${found.owner}/${found.name}`, name ?? "");
    }) ?? { place: here, login: login.name };
    return {
      ...enough.place && name ? { "-r": name } : {},
      ...enough.login ? { "-l": enough.login } : {},
    };
  }

  context(style: Style, program: Program, action: ActionClass): Context {
    const { host, runner, config, input: { globals } } = this;
    const { place } = this.#selector;
    const api = (): Api => this.#connect().api;
    const needRepo = this.#needRepo.bind(this);
    const repo = (): Repo => {
      const { owner, name, origin } = needRepo();
      this.#usedDefault ||= origin.repo === "default";
      return api().repo(owner, name);
    };
    const around = this.#around;
    const pause = async (ms: number): Promise<void> => {
      await host.sleep(ms, runner.signal);
      if (runner.signal.aborted) throw new AxiError("UNKNOWN", "Interrupted");
      this.#connection?.server.reader.forget();
    };
    const context: Context = {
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
        return place ?? globals.remote ? context.repo : undefined;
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
      host,
      program,
      full: globals.full,
      uncut: globals.full || style.format === "json" || style.path !== undefined,
      dryRun: globals.dryRun,
      action,
      forbidWrites: (reason) => this.writesForbidden = reason,
      json: globals.json,
      readText: (path) => readTextFile(host, path),
      showing: (picks) => showing(picks, style),
      poll: (look, firstPauseMs) =>
        poll(look, globals.timeout ?? WAIT_SECONDS, host, pause, firstPauseMs),
      pause,
    };
    return context;
  }
}
