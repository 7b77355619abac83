import { branchListVerb } from "../../domain/branches/list_verb.ts";

export default branchListVerb;
