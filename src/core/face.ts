import type { Answer } from "./answer.ts";
import type { Command, VerbContext } from "./command.ts";

/** A verb that another front has already found and adapted, and its way of printing the answer. */
export interface Face {
  words: string[];
  command: Command;
  /** The command line without `words`. */
  rest: string[];
  present?(answer: Answer, context: VerbContext, input: Record<string, unknown>): Promise<Answer>;
}
