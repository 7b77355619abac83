import type { Command } from "../../core/mod.ts";
import { commitListVerb } from "../../domain/commits/list_verb.ts";

export default {
  ...commitListVerb,
  examples: ["repo commits --path src/main.ts --since 7d"],
} satisfies Command;
