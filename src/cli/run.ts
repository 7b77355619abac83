import {
  type ActionClass,
  again,
  type Answer,
  asAxiError,
  AxiError,
  type Command,
  fieldName,
  type Host,
  invalid,
  isReadOnly,
  isYes,
  note,
  type Result,
  retype,
  VERSION,
  type Write,
} from "../core/mod.ts";
import { oneLine } from "../render/escape.ts";
import {
  type Format,
  parsePath,
  render,
  type Rendered,
  renderError,
  type Style,
} from "../render/mod.ts";
import { type Config, DataSupport, readConfig } from "../tea/mod.ts";
import type { Split } from "./argv.ts";
import { route } from "./dispatch.ts";
import { Executor } from "./execute.ts";
import { programOn } from "./inner.ts";
import { type Input, readInput, splitFor } from "./input.ts";
import { seemsToWantValue } from "./json_fields.ts";
import { redacted, withoutTokens } from "./redact.ts";
import { Session } from "./session.ts";
import { readTextFile } from "./text_file.ts";

/** What is known of a call so far, which is what an error can be told with. */
interface CallState {
  format: Format;
  /** With `-q` or `--json a,b`, a program takes stdout as a value. */
  wantsValue: boolean;
  /** The answer has errors among its rows. */
  hasErrors?: boolean;
  dryRun?: boolean;
  action?: ActionClass;
  config?: Config;
  session?: Session;
}

/** What the installed tea takes is found out once for each way of running it. */
const dataSupport = new WeakMap<Host["tea"], DataSupport>();

function isOn({ flags }: Split, key: string): boolean {
  return flags.get(key)?.values.includes("true") ?? false;
}

function styleOf(argv: readonly string[], command: Command, input: Input, now: number): Style {
  const { json, format, jq, full, fields = [], only = [] } = input.globals;
  if (json && format && format !== "json") throw invalid(`--json and --format ${format} disagree`);
  return {
    argv,
    scope: {},
    format: json ? "json" : format ?? "toon",
    path: jq === undefined ? undefined : { text: jq, steps: parsePath(jq) },
    table: command.fields,
    fields,
    only,
    full,
    countOnly: input.own.limit === 0,
    repeatable: (command.actionFor?.(input.own) ?? command.action) === "read",
    now,
  };
}

/** gh's `-l` is a label, and ours a login. */
function withLabelHint(error: AxiError, argv: readonly string[], command: Command): AxiError {
  const isLogin = /^(no login named|--login takes one)/.test(error.message);
  if (!isLogin || !command.flags?.label) return error;
  if (!argv.includes("-l")) return error;
  const meant = retype(argv.map((word) => word === "-l" ? "--label" : word));
  return new AxiError(error.code, `${error.message} (-l is --login)`, [meant, ...error.help]);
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

async function answerTo(
  argv: readonly string[],
  host: Host,
  known: CallState,
): Promise<[Answer, Rendered]> {
  const { words, noun, command, rest } = await route(argv);
  const split = splitFor(rest, command, argv);
  known.wantsValue = command?.unsupported
    ? known.wantsValue
    : split.flags.has("jq") || split.jsonFields !== undefined;
  const typed = isOn(split, "json") || split.flags.get("format")?.values.includes("json");
  known.format = typed ? "json" : "toon";
  known.dryRun = split.flags.get("dryRun")?.values.some(isYes);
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
  const input = await readInput(line, { now, readText }).catch((thrown) => {
    throw withLabelHint(asAxiError(thrown), argv, command);
  });
  const keys = split.jsonFields &&
    new Map(split.jsonFields.map((key) => [fieldName(command.fields ?? {}, key) ?? key, key]));
  const style = { ...styleOf(argv, command, input, now), keys, dryRun: known.dryRun };
  known.action = command.actionFor?.(input.own) ?? command.action;
  if (known.action !== "read" && isReadOnly(host)) {
    throw new AxiError(
      "FORBIDDEN",
      `${words.join(" ")} is ${known.action}, and tea-axi is read-only`,
      [
        note("TEA_AXI_READ_ONLY is set; only reads are allowed"),
      ],
    );
  }

  const data = dataSupport.get(host.tea) ?? new DataSupport();
  dataSupport.set(host.tea, data);
  const session = known.session = new Session(
    host,
    input,
    () => known.config ??= readConfig(host),
    data,
  );
  const executor = new Executor(session);
  let answer: Answer;
  try {
    answer = await executor.answer(
      await command.run(input.own, session.context(style, programOn(host, run), known.action)),
    );
  } catch (thrown) {
    const error = withLabelHint(asAxiError(thrown), argv, command);
    const mayRedirect = known.action !== "destructive" && !executor.done.length;
    throw mayRedirect ? withUpstreamHint(error, session) : error;
  }
  known.hasErrors = executor.hasFailedTarget;
  // Which targets failed, and which did not, is told whole.
  if (known.hasErrors) Object.assign(style, { path: undefined, keys: undefined });
  const rendered = async (): Promise<[Answer, Rendered]> => {
    const unseen = session.warnings;
    const whole = { ...answer, warnings: [...answer.warnings ?? [], ...unseen] };
    const output = await render(style.keys ? { ...whole, warnings: [] } : whole, {
      ...style,
      ...session.call(argv),
      now: host.now(),
    });
    // A field's own request may turn out to be forbidden. Rendering again reuses every reply.
    return session.warnings.length > unseen.length ? await rendered() : [whole, output];
  };
  try {
    return await rendered();
  } catch (thrown) {
    throw afterWrite(asAxiError(thrown), executor.done);
  }
}

/** Runs one command line. It never throws, and leaves nothing running. */
export async function run(argv: readonly string[], host: Host): Promise<Result> {
  const known: CallState = {
    format: argv.includes("--json") ? "json" : "toon",
    wantsValue: seemsToWantValue(argv),
  };
  const result = (code: Result["code"], rendered: Rendered, answer?: Answer): Result => {
    const tokens = known.config?.tokens ?? [];
    const { stdout, ...rest } = redacted(rendered, tokens);
    const warnings = (answer?.warnings ?? []).map((text) => withoutTokens(text, tokens));
    const streams = !known.wantsValue
      ? { stdout, stderr: "" }
      : !answer || known.hasErrors
      ? { stdout: "", stderr: stdout }
      : { stdout, stderr: warnings.map((text) => `warning: ${oneLine(text)}\n`).join("") };
    return { code, ...streams, ...rest, warnings, action: known.action, file: answer?.file };
  };
  try {
    const [answer, rendered] = await answerTo(argv, host, known);
    return result(answer.failed ? 1 : 0, rendered, answer);
  } catch (thrown) {
    const error = asAxiError(thrown);
    const call = known.session?.call(argv) ?? { argv, scope: {} };
    return result(
      error.code === "VALIDATION_ERROR" ? 2 : 1,
      renderError(error, known.format, { ...call, dryRun: known.dryRun }),
    );
  } finally {
    await known.session?.runner.close();
  }
}
