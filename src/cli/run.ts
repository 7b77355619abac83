import {
  type ActionClass,
  again,
  type Answer,
  asAxiError,
  AxiError,
  beforeDashes,
  type Face,
  flagsOf,
  type Host,
  invalid,
  isReadOnly,
  isYes,
  note,
  type Result,
  sameName,
  VERSION,
  type Write,
} from "../core/mod.ts";
import { oneLine } from "../render/escape.ts";
import type { Jq } from "../render/jq.ts";
import type { Format, Rendered, Style } from "../render/mod.ts";
import { parsePath } from "../render/select.ts";
import type { JqQuery } from "../render/showing.ts";
import { ghDialect } from "../surfaces/gh/names.ts";
import { type Config, DataSupport, readConfig } from "../tea/mod.ts";
import { type Line, type Split, splitArgv } from "./argv.ts";
import { type Carried, carry, typedScope } from "./carry.ts";
import { follow, type Route } from "./dispatch.ts";
import { Executor } from "./execute.ts";
import { inherit, optionsOf } from "./inherit.ts";
import { programOn } from "./inner.ts";
import { type Input, readInput, splitFor } from "./input.ts";
import { seemsToWantValue, takeGhNames } from "./json_fields.ts";
import { route } from "./route.ts";
import { Session } from "./session.ts";
import { readTextFile } from "./text_file.ts";
import { checkInput, redacted, withoutTokens } from "./tokens.ts";

/** What is known of a call so far, which is what an error can be told with. */
interface CallState {
  format: Format;
  /** With `-q` or `--json a,b`, a program takes stdout as a value. */
  wantsValue: boolean;
  /** The answer has errors among its rows. */
  hasErrors?: boolean;
  dryRun?: boolean;
  /** The flags that the call took from its host's options. */
  inherited: readonly string[];
  /** The repository and the login as they were typed, for a call that never resolves them. */
  typed?: Carried;
  action?: ActionClass;
  config?: Config;
  session?: Session;
  jq?: Jq;
}

const JQ_SECONDS = 30;

/** No request needs this code, so it is loaded while tea makes the first. */
const renderer = (): Promise<typeof import("../render/mod.ts")> => import("../render/mod.ts");

/** What the installed tea takes is found out once for each way of running it. */
const dataSupport = new WeakMap<Host["tea"], DataSupport>();

function isOn({ flags }: Split, key: string): boolean {
  return flags.get(key)?.values.includes("true") ?? false;
}

function styleOf({ argv, command, split }: Line, input: Input, now: number): Style {
  const { json, format, jq, full, page, dryRun, fields = [], only = [] } = input.globals;
  if (json && format && format !== "json") throw invalid(`--json and --format ${format} disagree`);
  const repeatable = (command.actionFor?.(input.own) ?? command.action) === "read";
  const hasLimit = split.flags.has("limit");
  if (page !== undefined && !repeatable) {
    throw invalid("--page is for reads: this call would write again");
  }
  if (page !== undefined && (full || hasLimit || json || format === "json" || jq !== undefined)) {
    throw invalid("--page does not go with --full, --limit, --json or -q, which print one page");
  }
  return {
    argv,

    format: json ? "json" : format ?? "toon",
    query: undefined,
    isRaw: false,
    dialect: ghDialect,
    table: command.fields,
    fields,
    only,
    full,
    isList: "limit" in input.own,
    countOnly: input.own.limit === 0,
    repeatable,
    rest: repeatable && flagsOf(command).page ? "page" : repeatable || dryRun ? "json" : "none",
    page,
    hasLimit,
    now,
  };
}

/** A plain path needs no jq. Any other program starts it at once, so that it loads while tea runs. */
async function queryOf({ globals }: Input, host: Host): Promise<JqQuery | undefined> {
  const { jq: text, timeout = JQ_SECONDS } = globals;
  if (text === undefined) return undefined;
  const steps = parsePath(text);
  if (steps) return { text, steps };
  return { text, jq: new (await import("../render/jq.ts")).Jq(text, timeout, host.signal) };
}

/** What a fork lacks is usually in its parent, and turning a part on would not bring it. */
function withUpstreamHint(error: AxiError, session: Session): AxiError {
  const { code, message, help, failure } = error;
  if (!(code === "NOT_FOUND" || failure?.isOff) || !session.passedOverUpstream) return error;
  const parent = again(["--remote", "upstream"], "for the parent repository");
  return new AxiError(code, message, [...failure?.isOff ? [] : help, parent], failure);
}

function afterWrite(error: AxiError, done: readonly Write[]): AxiError {
  if (!done.length) return error;
  const message = `${error.message}, but the write happened: ${
    done.map(({ what }) => what).join("; ")
  }`;
  return new AxiError(error.code, message, error.help);
}

/** What the call's suggested commands take from it. Following one must not turn a trial into a write. */
function carriedBy({ session, typed, dryRun }: CallState): Carried {
  return { ...typed, ...session?.scope(), dryRun: dryRun ? ["--dry-run"] : undefined };
}

/** The command line with all that it inherited spelt out. */
function repeated(argv: readonly string[], { session, inherited }: CallState): string[] {
  return beforeDashes(argv, [...inherited, ...session?.inheritedRepo() ?? []]);
}

async function answerTo(
  argv: readonly string[],
  host: Host,
  known: CallState,
  face: Face | undefined,
): Promise<[Answer, Rendered]> {
  const { words, noun, command, rest }: Route = face ??
    await route(argv, (line) => run(line, host));
  const split = splitFor(rest, command, argv);
  known.wantsValue = command?.unsupported
    ? known.wantsValue
    : split.flags.has("jq") || split.jsonFields !== undefined;
  const typed = isOn(split, "json") || split.flags.get("format")?.values.includes("json");
  known.format = typed ? "json" : "toon";
  known.dryRun = host.options?.dryRun || split.flags.get("dryRun")?.values.some(isYes);
  known.typed = typedScope(split);
  const plain = (
    text: string,
  ): [Answer, Rendered] => [{ verbatim: text }, { stdout: text, data: null, help: [] }];
  if (command && words.length && (isOn(split, "version") || isOn(split, "help"))) {
    const { checkAsked } = await import("./misspelt.ts");
    checkAsked(argv, { words, command, rest }, isOn(split, "version"));
  }
  if (isOn(split, "version")) return plain(`${VERSION}\n`);
  if (isOn(split, "help") || !command) {
    if (!isOn(split, "help") && rest.length) {
      const { missingVerb } = await import("./misspelt.ts");
      throw await missingVerb(words, rest);
    }
    const { helpText } = await import("../surfaces/help.ts");
    return plain(await helpText(words, noun, command));
  }

  const now = host.now();
  const readText = (path: string): Promise<string> => readTextFile(host, path);
  const line = { argv, words, command, split: command.unsupported ? splitFor([], command) : split };
  const config = (): Config => known.config ??= readConfig(host);
  if (line.split.unknown.length) throw await (await import("./misspelt.ts")).unknownFlag(line);
  const isLogin = (given: string): boolean =>
    config().logins.some(({ name }) => sameName(name, given));
  if (line.split.flags.get("login")?.values.some((given) => !isLogin(given))) {
    const slip = (await import("./misspelt.ts")).labelForLogin(line, config().logins);
    if (slip) throw slip;
  }
  const projection = await takeGhNames(line);
  const input = await readInput(line, { now, readText });
  known.inherited = inherit(host.options ?? {}, command, input);
  const style = { ...styleOf(line, input, now), isRaw: face !== undefined };
  style.query = await queryOf(input, host);
  known.jq = style.query && "jq" in style.query ? style.query.jq : undefined;
  known.action = command.actionFor?.(input.own) ?? command.action;
  if (known.action !== "read" && isReadOnly(host)) {
    throw new AxiError(
      "FORBIDDEN",
      `${words.join(" ")} is ${known.action}, and tea-axi is read-only`,
      [
        note(
          `${
            isReadOnly({ env: host.env }) ? "TEA_AXI_READ_ONLY is set" : "Its caller made it so"
          }; only reads are allowed`,
        ),
      ],
    );
  }
  // Each write is checked as it is sent. This spares the writes that would come before it.
  if (known.action === "remote_mutation" && !["secret", "api"].includes(words[0])) {
    checkInput(input.own, config().tokens);
  }

  const data = dataSupport.get(host.tea) ?? new DataSupport();
  dataSupport.set(host.tea, data);
  const session = known.session = new Session(
    host,
    input,
    config,
    data,
  );
  const executor = new Executor(session);
  const program = programOn({ ...host, options: optionsOf(host.options ?? {}, input) }, run);
  const context = session.context(style, program, known.action);
  const execute = async (): Promise<Answer> =>
    executor.answer(await command.run(input.own, context));
  // A read need not wait until jq has accepted its program. Anything else must.
  if (known.action !== "read") await known.jq?.compiled;
  let answer: Answer;
  try {
    [answer] = await Promise.all([execute(), known.jq?.compiled, renderer()]);
  } catch (thrown) {
    const error = asAxiError(thrown);
    const mayRedirect = known.action !== "destructive" && !executor.done.length;
    throw mayRedirect ? withUpstreamHint(error, session) : error;
  }
  known.hasErrors = executor.hasFailedTarget;
  // Which targets failed, and which did not, is told whole.
  if (known.hasErrors) style.query = undefined;
  const rendered = async (): Promise<[Answer, Rendered]> => {
    const unseen = session.warnings;
    const hints = await carry(answer.hints ?? [], carriedBy(known));
    const whole = { ...answer, hints, warnings: [...answer.warnings ?? [], ...unseen] };
    const output = await (await renderer()).render(whole, {
      ...style,
      argv: repeated(argv, known),
      now: host.now(),
    });
    // A field's own request may turn out to be forbidden. Rendering again reuses every reply.
    return session.warnings.length > unseen.length ? await rendered() : [whole, output];
  };
  try {
    if (!known.hasErrors && !executor.hasWithheld) {
      answer = await face?.present?.(answer, context, input.own) ?? answer;
      answer = await projection?.project(answer, {
        context,
        input: input.own,
        query: style.query?.text,
      }) ?? answer;
    }
    return await rendered();
  } catch (thrown) {
    throw afterWrite(asAxiError(thrown), executor.done);
  }
}

/** As much of a command as the words name. */
async function find(argv: readonly string[]): Promise<Route> {
  const found = await follow(argv);
  return "rest" in found ? found : { words: found.words, rest: [...argv] };
}

/** Runs one command line. It never throws, and leaves nothing running. */
export async function run(argv: readonly string[], host: Host, face?: Face): Promise<Result> {
  if (argv[0] === "gh" && !face) {
    const { runAsGh } = await import("../surfaces/gh/face.ts");
    return await runAsGh(argv.slice(1), host, { find, split: splitArgv, run });
  }
  const known: CallState = {
    format: argv.includes("--json") ? "json" : "toon",
    wantsValue: seemsToWantValue(argv),
    inherited: [],
  };
  const result = (code: Result["code"], rendered: Rendered, answer?: Answer): Result => {
    const tokens = known.config?.tokens ?? [];
    const { stdout, ...rest } = redacted(rendered, tokens);
    const warnings = (answer?.warnings ?? []).map((text) => withoutTokens(text, tokens));
    // The server's own JSON has no place for a warning either.
    const isBare = known.wantsValue || (known.format === "json" && answer && "json" in answer);
    const streams = known.wantsValue && (!answer || known.hasErrors)
      ? { stdout: "", stderr: stdout }
      : {
        stdout,
        stderr: isBare ? warnings.map((text) => `warning: ${oneLine(text)}\n`).join("") : "",
      };
    return { code, ...streams, ...rest, warnings, action: known.action, file: answer?.file };
  };
  try {
    const [answer, rendered] = await answerTo(argv, host, known, face);
    return result(answer.failed ? 1 : 0, rendered, answer);
  } catch (thrown) {
    const { code, message, help } = asAxiError(thrown);
    const isRead = known.action === "read";
    const more = !face && ["NOT_SUPPORTED", "NOT_FOUND"].includes(code) && argv[0] === "api"
      ? (await import("../surfaces/gh/rest/api.ts")).helpForRoute(
        message,
        isRead,
        repeated(argv, known),
      )
      : [];
    // A value that is asked of one of GitHub's routes is given, since only the gh face has it.
    if (more[0]?.kind === "retype" && known.wantsValue) {
      const served = await run(["gh", ...argv], {
        ...host,
        options: { ...host.options, readOnly: true },
      });
      if (!served.code) return served;
    }
    const error = new AxiError(code, message, await carry([...more, ...help], carriedBy(known)));
    return result(
      code === "VALIDATION_ERROR" ? 2 : 1,
      (await renderer()).renderError(error, known.format, { argv: repeated(argv, known) }),
    );
  } finally {
    await Promise.all([known.session?.runner.close(), known.jq?.close()]);
  }
}
