import {
  type ActionClass,
  again,
  type Answer,
  asAxiError,
  AxiError,
  type Command,
  type Face,
  type Host,
  isReadOnly,
  note,
  type Result,
  sameName,
  VERSION,
} from "../core/mod.ts";
import { withServerRefs } from "../domain/targets/server_refs.ts";
import type { Rendered, Style } from "../render/mod.ts";
import { type Config, DataSupport, readConfig } from "../tea/mod.ts";
import { isOn, type Line, type Split } from "./argv.ts";
import { type CallState, carriedBy, repeated } from "./call_state.ts";
import { carry, typedScope } from "./carry.ts";
import type { Route } from "./dispatch.ts";
import { Executor } from "./execute.ts";
import { inherit, optionsOf } from "./inherit.ts";
import { programOn } from "./inner.ts";
import { readInput, splitFor } from "./input.ts";
import { takeGhNames } from "./json_fields.ts";
import { route } from "./route.ts";
import { Session } from "./session.ts";
import { formatOf, queryOf, styleOf } from "./style.ts";
import { readTextFile } from "./text_file.ts";
import { checkInput } from "./tokens.ts";

/** No request needs this code, so it is loaded while tea makes the first. */
export const renderer = (): Promise<typeof import("../render/mod.ts")> =>
  import("../render/mod.ts");

const querying = (): Promise<typeof import("../render/query.ts")> => import("../render/query.ts");

const misspelt = (): Promise<typeof import("./misspelt.ts")> => import("./misspelt.ts");

/** What the installed tea takes is found out once for each way of running it. */
const dataSupport = new WeakMap<Host["tea"], DataSupport>();

/** What a fork lacks is usually in its parent, and turning a part on would not bring it. */
function withUpstreamHint(error: AxiError, session: Session): AxiError {
  const { code, message, help, failure } = error;
  if (!(code === "NOT_FOUND" || failure?.isOff) || !session.passedOverUpstream) return error;
  const parent = again(["--remote", "upstream"], "for the parent repository");
  return new AxiError(code, message, [...failure?.isOff ? [] : help, parent], failure);
}

/** Notes what is needed to tell an error in the caller's format, before any flag is checked. */
function noteFormat(
  known: CallState,
  split: Split,
  command: Command | undefined,
  host: Host,
): void {
  if (!command?.unsupported) {
    known.wantsValue = split.flags.has("jq") || split.jsonFields !== undefined;
  }
  known.split = split;
  known.format = formatOf(split);
  known.dryRun = host.options?.dryRun || isOn(split, "dryRun");
  known.typed = typedScope(split);
}

/** The version, or the help of as much of a command as the line names. */
async function helpOrVersion(argv: readonly string[], found: Route, split: Split): Promise<string> {
  const { words, noun, command, rest } = found;
  const wantsVersion = isOn(split, "version");
  if (command && words.length) {
    (await misspelt()).checkAsked(argv, { words, command, rest }, wantsVersion);
  }
  if (wantsVersion) return `${VERSION}\n`;
  if (!isOn(split, "help") && rest.length) throw await (await misspelt()).missingVerb(words, rest);
  return await (await import("../surfaces/help.ts")).helpText(words, noun, command);
}

/** Refuses an unknown flag, and a `-l` that was meant as gh's `--label`. */
async function checkSpelling(line: Line, config: () => Config): Promise<void> {
  if (line.split.unknown.length) throw await (await misspelt()).unknownFlag(line);
  const isLogin = (given: string): boolean =>
    config().logins.some(({ name }) => sameName(name, given));
  if (line.split.flags.get("login")?.values.every(isLogin) ?? true) return;
  const slip = (await misspelt()).labelForLogin(line, config().logins);
  if (slip) throw slip;
}

function checkAllowed(words: readonly string[], action: ActionClass, host: Host): void {
  if (action === "read" || !isReadOnly(host)) return;
  const why = isReadOnly({ env: host.env }) ? "TEA_AXI_READ_ONLY is set" : "Its caller made it so";
  throw new AxiError("FORBIDDEN", `${words.join(" ")} is ${action}, and tea-axi is read-only`, [
    note(`${why}; only reads are allowed`),
  ]);
}

/** The answer with its hints and warnings, and what is printed of it. */
async function rendered(
  answer: Answer,
  style: Style,
  known: CallState,
  session: Session,
): Promise<[Answer, Rendered]> {
  const unseen = session.warnings;
  const warnings = [...answer.warnings ?? [], ...unseen];
  if (style.query && !style.isRaw) warnings.push(...(await querying()).unseenRows(answer, style));
  const hints = await carry(answer.hints ?? [], carriedBy(known));
  const whole = { ...answer, hints, warnings };
  const shown = { ...style, argv: repeated(style.argv, known), now: session.host.now() };
  const output = await (await renderer()).render(whole, shown);
  // A field's own request may turn out to be forbidden. Rendering again reuses every reply.
  const isComplete = session.warnings.length === unseen.length;
  return isComplete ? [whole, output] : await rendered(answer, style, known, session);
}

/** Takes a command line through its verb. `run` is for the calls that a verb or a hint makes. */
export async function answerTo(
  argv: readonly string[],
  host: Host,
  known: CallState,
  { face, run }: { face?: Face; run(argv: readonly string[], host: Host): Promise<Result> },
): Promise<[Answer, Rendered]> {
  const found: Route = face ?? await route(argv, (line) => run(line, host));
  const { words, command } = found;
  const split = splitFor(found.rest, command, argv);
  noteFormat(known, split, command, host);
  if (!command || isOn(split, "help") || isOn(split, "version")) {
    const text = await helpOrVersion(argv, found, split);
    return [{ verbatim: text }, { stdout: text, data: null, help: [] }];
  }

  const now = host.now();
  const line = { argv, words, command, split: command.unsupported ? splitFor([], command) : split };
  const config = (): Config => known.config ??= readConfig(host);
  await checkSpelling(line, config);
  const projection = await takeGhNames(line);
  const input = await readInput(line, { now, readText: (path) => readTextFile(host, path) });
  known.inherited = inherit(host.options ?? {}, command, input);
  const style = { ...styleOf(line, input, now), isRaw: face !== undefined };
  style.query = await queryOf(input, host);
  known.jq = style.query && "jq" in style.query ? style.query.jq : undefined;
  const action = known.action = command.actionFor?.(input.own) ?? command.action;
  checkAllowed(words, action, host);
  // Each write is checked as it is sent. This spares the writes that would come before it.
  if (action === "remote_mutation" && !["secret", "api"].includes(words[0])) {
    checkInput(input.own, config().tokens);
  }

  const data = dataSupport.get(host.tea) ?? new DataSupport();
  dataSupport.set(host.tea, data);
  const session = known.session = new Session(host, input, config, data);
  const executor = new Executor(session);
  const program = programOn({ ...host, options: optionsOf(host.options ?? {}, input) }, run);
  const context = session.context(style, program, action);
  const execute = async (): Promise<Answer> =>
    executor.answer(
      await command.run(
        await withServerRefs({ ...command.args, ...command.flags }, input.own, context),
        context,
      ),
    );
  // A read need not wait until jq has accepted its program. Anything else must.
  if (action !== "read") await known.jq?.compiled;
  let answer: Answer;
  try {
    [answer] = await Promise.all([
      execute(),
      known.jq?.compiled,
      renderer(),
      style.query && querying(),
    ]);
  } catch (thrown) {
    const error = asAxiError(thrown);
    const mayRedirect = action !== "destructive" && !executor.done.length;
    throw mayRedirect ? withUpstreamHint(error, session) : error;
  }
  known.hasErrors = executor.hasFailedTarget;
  // Which targets failed, and which did not, is told whole.
  if (known.hasErrors) style.query = undefined;
  try {
    if (!known.hasErrors && !executor.hasWithheld) {
      answer = await face?.present?.(answer, context, input.own) ?? answer;
      const asked = { context, input: input.own, query: style.query?.text };
      answer = await projection?.project(answer, asked) ?? answer;
      if (!face && words[0] === "api" && action === "read" && asked.query && "json" in answer) {
        const { withGitHubsValues } = await import("../surfaces/gh/own_face.ts");
        answer = withGitHubsValues(answer, asked.query, split.positionals.at(-1) ?? "");
      }
    }
    return await rendered(answer, style, known, session);
  } catch (thrown) {
    throw executor.afterAnswer(asAxiError(thrown));
  }
}
