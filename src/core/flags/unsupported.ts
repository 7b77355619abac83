import type { Command } from "../command.ts";
import { AxiError } from "../error.ts";
import { type Hint, note } from "../hint.ts";
import type { Param } from "./param.ts";

/** A verb of gh that Gitea has nothing for. Whatever follows it, it says what to use. */
export function unsupportedVerb(example: string, message: string, ...help: Hint[]): Command {
  const run = (): never => {
    throw new AxiError("NOT_SUPPORTED", message, help);
  };
  const examples = [example];
  return { summary: message, scope: "none", action: "read", examples, run, unsupported: true };
}

/** A flag of gh that Gitea has nothing for. It is refused before any request. */
export function unsupportedFlag<T>(
  base: Param<T>,
  message: string,
  instead: string,
): Param<undefined> {
  return {
    ...base,
    hidden: true,
    read(values) {
      if (values.length) throw new AxiError("NOT_SUPPORTED", message, [note(instead)]);
      return undefined;
    },
  };
}
