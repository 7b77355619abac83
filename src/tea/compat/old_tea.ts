import {
  at,
  AxiError,
  type Body,
  type Endpoint,
  hasStatus,
  isRecord,
  type RequestWrite,
  type TeaCommand,
  updated,
} from "../../core/mod.ts";
import {
  asFields,
  asRawFields,
  type Carried,
  type Carrier,
  hasDamagedText,
  risksDamage,
} from "../carriers.ts";
import { FULL_TEA, INSTALL_TEA } from "../install.ts";
import { below } from "../server.ts";
import { asQuery } from "./query.ts";

// Sends the bodies that tea 0.12 cannot take as fields. This ends with tea 0.15, which has `api -d`.

type HttpWrite = RequestWrite<unknown>;

/** Well below the 8 KB that proxies commonly allow a URL. */
const SHORT_URL_CHARS = 4000;
const REPAIR_ATTEMPTS = 12;
/** Half of what Windows allows a command line, where quoting can double a text. */
const COMMAND_CHARS = 15_000;

/** The texts that can follow the rest of a write, with the route that edits each. */
const EDITABLE_TEXTS: readonly [
  RegExp,
  key: string,
  (reply: { id: number; number: number }) => Endpoint,
][] = [
  [/^issues(\/\d+)?$/, "body", ({ number }) => at`issues/${number}`],
  [/^pulls(\/\d+)?$/, "body", ({ number }) => at`pulls/${number}`],
  [/^issues\/\d+$/, "title", ({ number }) => at`issues/${number}`],
  [/^pulls\/\d+$/, "title", ({ number }) => at`pulls/${number}`],
  [/^issues\/(\d+\/comments|comments\/\d+)$/, "body", ({ id }) => at`issues/comments/${id}`],
  [/^releases(\/\d+)?$/, "body", ({ id }) => at`releases/${id}`],
  [/^milestones(\/\d+)?$/, "description", ({ id }) => at`milestones/${id}`],
];

/** Without a carrier, the writer chooses one. */
type Send = (write: HttpWrite, carrier?: Carrier) => Promise<unknown>;

/** Runs a command of tea for a write, and gives what it prints. */
type Run = (command: TeaCommand) => Promise<string>;

/** A write whose text can follow in an edit of its own. */
interface Split {
  key: string;
  text: string;
  /** Whether stdin is sure to bring the text unchanged. */
  isSafe: boolean;
  rest: HttpWrite;
  editAt: (typeof EDITABLE_TEXTS)[number][2];
}

const fieldsOrQuery: Carrier = (endpoint, write) =>
  asFields(endpoint, write) ?? asQuery(endpoint, write);

function carried(carrier: Carrier, write: HttpWrite): Carried | undefined {
  return carrier(below(write.repo, write.endpoint), write);
}

function splitText(write: HttpWrite): Split | undefined {
  const textAt = (key: string): unknown => isRecord(write.body) && write.body[key];
  const [, key, editAt] =
    EDITABLE_TEXTS.find(([route, key]) =>
      route.test(write.endpoint) && typeof textAt(key) === "string"
    ) ?? [];
  if (!key || !editAt) return undefined;
  const text = textAt(key) as string;
  const rest = { ...write, body: { ...write.body, [key]: undefined } as Body };
  if (!carried(fieldsOrQuery, rest)) return undefined;
  return { key, text, isSafe: !risksDamage({ text }), rest, editAt };
}

/** Whether tea 0.12 has any way to send a write. */
export function fitsOldTea(write: HttpWrite): boolean {
  if (carried(asFields, write) || typeof write.onOldTea === "object") return true;
  if (write.onOldTea) return false;
  if (write.byCommand && fitsCommand(write.byCommand)) return true;
  return Boolean(carried(asQuery, write) ?? splitText(write)?.isSafe);
}

/** The error for a write that tea 0.12 cannot send. */
export function tooOld(write: HttpWrite, lacks = "send this body unchanged"): AxiError {
  const what = typeof write.onOldTea === "string" ? write.onOldTea : lacks;
  const message = `Could not ${write.what}: this tea cannot ${what} (tea ${FULL_TEA} can)`;
  return new AxiError("TEA_TOO_OLD", message, INSTALL_TEA);
}

/** tea 0.12 looks for a tag on the first page of releases only. */
export function oldTeaRefusal(said: string): AxiError | undefined {
  if (!/^release tag does not exist/i.test(said)) return undefined;
  const message = `this tea finds only the newest releases (tea ${FULL_TEA} finds all)`;
  return new AxiError("TEA_TOO_OLD", message, INSTALL_TEA);
}

/** Where the answer to a write's first request is lost, names the parts that were to follow it. */
function namingUnsent(first: Promise<unknown>, parts: readonly string[]): Promise<unknown> {
  return first.catch((thrown: AxiError) => {
    if (thrown.code !== "OUTCOME_UNKNOWN") throw thrown;
    const message = `${thrown.message}. Not tried: send its ${parts.join(", ")}`;
    throw new AxiError(thrown.code, message, thrown.help);
  });
}

/**
 * Sends the text on stdin: with the write where that is flat, and otherwise in an edit after it.
 * Where Gitea damages a character, the edit is repeated with padding that moves the text along.
 */
async function sendSplit(write: HttpWrite, split: Split, send: Send): Promise<unknown> {
  const { key, text, rest, editAt } = split;
  let hasText = carried(asRawFields, write) !== undefined;
  let reply = await (hasText ? send(write, asRawFields) : namingUnsent(send(rest), [key]));
  for (let shift = 0; shift < REPAIR_ATTEMPTS; shift++, hasText = true) {
    if (hasText && !hasDamagedText({ [key]: text }, reply)) break;
    reply = await send({
      ...write,
      method: "PATCH",
      endpoint: editAt(reply as Parameters<typeof editAt>[0]),
      // tea sorts the keys, and Gitea ignores this one.
      body: { _: hasText ? "x".repeat(shift) : undefined, [key]: text },
      what: `send its ${key}`,
      expects: updated({}),
    }, asRawFields).catch(({ code, message, failure }: AxiError) => {
      const done = `${message}. Done: ${write.what}, without the ${key}`;
      throw new AxiError(code, done, [write.check], failure);
    });
  }
  return reply;
}

function fitsCommand({ args }: TeaCommand): boolean {
  const line = args.join(" ");
  return line.length <= COMMAND_CHARS && !line.includes("\0") && !risksDamage({ line });
}

/** Has tea's own command make something, and reads that back. */
async function sendByCommand(write: HttpWrite, run: Run): Promise<unknown> {
  const { link, read, ...command } = write.byCommand!;
  const number = link.exec(await run(command))?.[1];
  if (!number) {
    const message = `tea was asked to ${write.what}, and did not say whether it did`;
    throw new AxiError("OUTCOME_UNKNOWN", message, [write.check]);
  }
  return await read(Number(number)).catch(({ code, message }: AxiError) => {
    throw new AxiError(code, `${message}. Done: ${write.what}, as #${number}`, [write.check]);
  });
}

/** Sends a write's texts as fields, and its lists after them. */
async function sendInSteps(write: HttpWrite, first: HttpWrite, send: Send): Promise<unknown> {
  const { lists, later, read } = write.inSteps!;
  if (!lists.length) return await send(first);
  const made = await namingUnsent(send(first), lists);
  const steps = later(made).filter((step) => step !== undefined) as HttpWrite[];
  try {
    for (let step; (step = steps.shift());) {
      // Only the labels' route refuses a mere author, where the whole write would drop them. The
      // check of that write names them.
      const mayDrop = step.endpoint.endsWith("/labels");
      await send(step).catch((thrown: AxiError) => {
        if (thrown.code !== "FORBIDDEN" || !mayDrop) throw thrown;
      });
    }
    return await read(made);
  } catch (thrown) {
    const { code, message } = thrown as AxiError;
    const untried = steps.length ? `. Not tried: ${steps.map(({ what }) => what).join("; ")}` : "";
    const said = `${message}. Done: ${write.what}${untried}`;
    if (code !== "VALIDATION_ERROR") throw new AxiError(code, said, [write.check]);
    // The verb handles this as it does the single request, which then fails half-way with 500.
    throw new AxiError("UNKNOWN", said, [write.check], { status: 500, said });
  }
}

/** Sends a write so that a text goes in the URL only where another way would lose something. */
export async function sendOnOldTea(write: HttpWrite, send: Send, run: Run): Promise<unknown> {
  if (typeof write.onOldTea === "object") return await run(write.onOldTea).then(() => null);
  if (!fitsOldTea(write)) throw tooOld(write);
  const { byCommand, inSteps, ...plain } = write;
  const first = inSteps && { ...plain, body: inSteps.first };
  const isFlat = first && carried(asFields, first);
  if (isFlat && !inSteps.lists.length) return await send(first);
  if (byCommand && fitsCommand(byCommand)) return await sendByCommand(write, run);
  if (isFlat) return await sendInSteps(write, first, send);
  const split = splitText(write);
  const length = carried(asQuery, write)?.endpoint.length ?? Infinity;
  // Webhooks and mail get only the first text of a new thing, and only there do mentions count.
  const room = write.method === "PATCH"
    ? 0
    : /\B@\w/.test(split?.text ?? "")
    ? Number.MAX_VALUE
    : SHORT_URL_CHARS;
  if (split?.isSafe && length > room) return await sendSplit(write, split, send);
  try {
    return await send(write, asQuery);
  } catch (thrown) {
    if (!hasStatus(thrown, 414, 431)) throw thrown;
    if (first && carried(asRawFields, first)) return await sendInSteps(write, first, send);
    if (split) return await sendSplit(write, split, send);
    throw tooOld(write, "send this body except in a URL, which the server refused as too long");
  }
}
