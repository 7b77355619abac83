import type { Command } from "../../core/mod.ts";
import { branchListVerb } from "../../domain/branches/list_verb.ts";

export default { ...branchListVerb, examples: ["repo branches --fields author"] } satisfies Command;
