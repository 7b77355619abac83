import type { Answer } from "./answer.ts";
import type { ActionClass, Command, Registry } from "./command.ts";
import type { Context } from "./context.ts";
import type { AxiError } from "./error.ts";
import type { CallOptions, Host } from "./host.ts";
import type { Json } from "./json.ts";

/** All that one call gives. */
export interface Result {
  /** Only `gh …` ends with 4 or 8. */
  code: 0 | 1 | 2 | 4 | 8;
  stdout: string;
  /** For `--patch`: the bytes that `stdout` was decoded from, which need not be UTF-8. */
  bytes?: Uint8Array;
  /** Errors and warnings, where `-q` or `--json a,b` keeps `stdout` for a value. Otherwise empty. */
  stderr: string;
  /** The answer or the error, without its help, as data. */
  data: Json;
  help: string[];
  warnings: readonly string[];
  /** The class of this call, once its arguments were read. */
  action: ActionClass | undefined;
  /** A file that tea wrote. */
  file: string | undefined;
}

/** A verb that another front has already found and adapted, and its way of printing the answer. */
export interface Face {
  words: string[];
  command: Command;
  /** The command line without `words`. */
  rest: string[];
  present?(answer: Answer, context: Context, input: Record<string, unknown>): Promise<Answer>;
}

/** Who makes an inner call. */
export interface Caller extends Pick<Host, "signal" | "progress"> {
  /** Limits on top of the options that the call inherits. */
  limits?: Pick<CallOptions, "readOnly" | "roots">;
  stdin?: ReadableStream<Uint8Array>;
}

/** tea-axi itself, for a verb that runs other commands: the MCP server and the hook. */
export interface Program {
  /** Every noun. A verb cannot import the registry, which imports it. */
  nouns: Registry;
  /** What inner calls inherit: this call's global flags, over those that it inherited itself. */
  options: CallOptions;
  /** A call of its own, which shares no reply with this one and cannot read its stdin. */
  run(argv: readonly string[], caller: Caller): Promise<Result>;
  /** What a call gives that fails with this error. */
  fail(error: AxiError): Promise<Result>;
  /** Aborted when this call's caller gives up. That ends the inner calls too. */
  signal: AbortSignal;
}
