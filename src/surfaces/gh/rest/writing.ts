import {
  type Answer,
  asAxiError,
  AxiError,
  checkValues,
  type Context,
  each,
  invalid,
  type Json,
  note,
  type Outcome,
  type Params,
  shellWord,
  type Values,
  type VerbContext,
} from "../../../core/mod.ts";
import { withServerRefs } from "../../../domain/targets/server_refs.ts";
import { adapted, type Habit } from "../adapt.ts";
import { habitOf } from "../habits/mod.ts";
import { asDocument, type RestCall, type Wire } from "./route.ts";

// GitHub's writes that Gitea lacks or misreads are planned by our verbs, so that every guard holds.

/** A body's value as text. Null is an empty one. */
export function textValue(value: Json | undefined, name: string): string | undefined {
  if (value !== null && typeof value === "object") throw invalid(`${name} must be one value`);
  return value === undefined ? value : String(value ?? "");
}

/** A body's list of names, each of them whole. Null is an empty list. */
export function namesIn(body: Wire, key: string): string[] | undefined {
  if (body[key] === undefined) return undefined;
  return [body[key] ?? []].flat().map((one) => {
    const name = textValue((one as Wire)?.name ?? one, `Each of ${key}`)!.trim();
    if (!name) throw invalid(`${key} has an empty name`);
    return name;
  });
}

/** Hands values to the parameters that check them. Nothing is split, and no file is read. */
export async function inputOf<P extends Params>(
  params: P,
  given: Readonly<Record<string, unknown>>,
  context: Context,
): Promise<Values<P>> {
  const entries = Object.entries(params).map(async ([name, param]) => {
    const value = given[name] ?? (given[name] === null && param.mayBeEmpty ? "" : []);
    const isMany = param.schema.type === "array" || !given[name];
    const values = (isMany ? [value].flat() : [value]).map((one) => textValue(one as Json, name)!);
    checkValues({ ...param, file: undefined }, name, values);
    const readText = (text: string): Promise<string> => Promise.resolve(text);
    const source = { name, now: context.host.now(), full: false, readText };
    return [name, await param.read(values, source)];
  });
  const values = Object.fromEntries(await Promise.all(entries));
  return await withServerRefs(params, values, context) as Values<P>;
}

type Step = Outcome | Promise<Outcome>;

/** `gh api` has none of the flags with which a verb suggests that it be called again. */
function forApi(thrown: unknown): never {
  const { code, message, help, failure } = asAxiError(thrown);
  const told = help.map((one) =>
    one.kind === "again" && one.words.length
      ? note(
        `tea-axi's own verb takes ${[...one.words.map(shellWord), one.why ?? ""].join(" ").trim()}`,
      )
      : one
  );
  throw thrown instanceof AxiError ? new AxiError(code, message, told, failure) : thrown;
}

/** Carries out all of a plan, and goes on with `then`. A dry run ends at the writes that it withholds. */
export async function andThen(
  context: Context,
  step: Step,
  then: (answer: Answer) => Step,
  hasWritten = false,
): Promise<Outcome> {
  const outcome = await Promise.resolve(step).catch(forApi);
  const hasWrites = hasWritten || ("writes" in outcome && outcome.writes.some(Boolean));
  const chained = <A extends unknown[]>(next: (...args: A) => Step) => (...args: A): Step =>
    andThen(context, Promise.resolve().then(() => next(...args)), then, hasWrites);
  if ("writes" in outcome) {
    const { judge, refused } = outcome;
    return { ...outcome, judge: chained(judge), refused: refused && chained(refused) };
  }
  if ("jobs" in outcome) {
    return { ...outcome, jobs: outcome.jobs.map((job) => ({ ...job, run: chained(job.run) })) };
  }
  if (hasWritten && context.dryRun) return outcome;
  outcome.warnings?.forEach(context.api.warn);
  return await then(outcome);
}

/** Carries out several plans, one after the other. A dry run shows the writes of all. */
export function inTurn(context: Context, steps: readonly (() => Step)[], last: () => Step): Step {
  if (context.dryRun && steps.length) return each("steps", [...steps.keys()], (at) => steps[at]());
  const [first, ...rest] = steps;
  return first ? andThen(context, first(), () => inTurn(context, rest, last)) : last();
}

/** Carries out a plan, and then gives GitHub's reply. */
export function replying(
  { context }: Pick<RestCall, "context">,
  step: Step,
  reply: (answer: Answer) => unknown,
): Promise<Outcome> {
  return andThen(context, step, async (answer) => asDocument(await reply(answer)));
}

/** What one of our verbs plans for these values of its parameters, or of those of a habit of gh's. */
export async function planOf(
  context: VerbContext,
  name: string,
  given: Readonly<Record<string, unknown>>,
  habit?: Habit,
): Promise<Outcome> {
  const [noun, ...words] = name.split(" ");
  const { verbs } = (await context.program.nouns[noun]()).default;
  const ours = (await verbs[words.join(" ")]()).default;
  const verb = habit ? adapted(ours, habit) : ours;
  return await verb.run(await inputOf({ ...verb.args, ...verb.flags }, given, context), context);
}

/** The same, with gh's habit of that verb. */
export async function planAsGh(
  context: VerbContext,
  name: string,
  given: Readonly<Record<string, unknown>>,
): Promise<Outcome> {
  return await planOf(context, name, given, await habitOf(name.split(" ")));
}

/** Has a verb do a route's write, and then reads what GitHub would answer with. */
export function through(
  call: RestCall,
  name: string,
  given: Readonly<Record<string, unknown>>,
  reply: (answer: Answer) => unknown,
): Promise<Outcome> {
  return replying(call, planOf(call.context, name, given), reply);
}
