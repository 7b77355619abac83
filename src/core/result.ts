import type { ActionClass } from "./action.ts";
import type { CallOptions, Host } from "./host.ts";
import type { Json } from "./text/json.ts";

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

/** Who makes an inner call. */
export interface Caller extends Pick<Host, "signal" | "progress"> {
  /** Limits on top of the options that the call inherits. */
  limits?: Pick<CallOptions, "readOnly" | "roots">;
  stdin?: ReadableStream<Uint8Array>;
}
